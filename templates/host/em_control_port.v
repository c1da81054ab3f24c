// The AXI4-Lite control port of a Vitis kernel with the ap_ctrl_hs protocol.
//
//   0x0000  bit 0 start (set by the host, held until the run ends), 1 done and 3 ready (both cleared by a read),
//           2 idle, 7 auto-restart, 9 interrupt
//   0x0004  bit 0 global interrupt enable
//   0x0008  interrupt enable: bit 0 done, 1 ready
//   0x000C  interrupt status, in the same order; writing a 1 toggles the bit
//   0x0010  ARGUMENT_WORDS read/write words of arguments_o
//   0x8000  RESULT_WORDS read-only words of results_i
//
// Other addresses read as zero and ignore writes. A run begins in the cycle after the start bit is written while idle
// or, with auto-restart, in the cycle after done_i. Every output is a constant or comes from a register.
module em_control_port #(
  parameter integer ARGUMENT_WORDS = 1,  // 32-bit words that the host writes.
  parameter integer RESULT_WORDS   = 1   // 32-bit words that the host only reads.
) (
  input  wire                         clk_i,
  input  wire                         reset_i,         // Synchronous; zeroes the arguments and the flags.

  // Writes, one at a time. The address and the data are accepted together, a cycle after both are offered.
  input  wire                         s_axi_awvalid_i,
  output wire                         s_axi_awready_o,
  input  wire [15:0]                  s_axi_awaddr_i,  // In bytes; the two low bits are ignored.
  input  wire                         s_axi_wvalid_i,
  output wire                         s_axi_wready_o,
  input  wire [31:0]                  s_axi_wdata_i,
  input  wire [3:0]                   s_axi_wstrb_i,   // A bit for each byte to write.

  // The response to a write, from the cycle after it is accepted until the host takes it.
  output reg                          s_axi_bvalid_o,
  input  wire                         s_axi_bready_i,
  output wire [1:0]                   s_axi_bresp_o,   // Always OKAY.

  // Reads, one at a time.
  input  wire                         s_axi_arvalid_i,
  output reg                          s_axi_arready_o,
  input  wire [15:0]                  s_axi_araddr_i,  // In bytes; the two low bits are ignored.

  // The word read, from four cycles after its address is accepted until the host takes it.
  output reg                          s_axi_rvalid_o,
  input  wire                         s_axi_rready_i,
  output reg  [31:0]                  s_axi_rdata_o,
  output wire [1:0]                   s_axi_rresp_o,   // Always OKAY.

  output reg                          interrupt_o,     // A level: rises two cycles after done_i, if enabled.

  output reg                          start_o,         // A one-cycle pulse that begins a run.
  input  wire                         done_i,          // A one-cycle pulse that ends it.
  output reg  [32*ARGUMENT_WORDS-1:0] arguments_o,     // Word 0 lowest. Shows a write at once, even during a run.
  input  wire [32*RESULT_WORDS-1:0]   results_i        // Word 0 lowest. Each word is sampled when it is read.
);
  // Addresses, in words.
  localparam [13:0] CONTROL          = 14'd0;
  localparam [13:0] GLOBAL_ENABLE    = 14'd1;
  localparam [13:0] INTERRUPT_ENABLE = 14'd2;
  localparam [13:0] INTERRUPT_STATUS = 14'd3;
  localparam [13:0] FIRST_ARGUMENT   = 14'd4;

  if (ARGUMENT_WORDS < 1 || ARGUMENT_WORDS > 8188) begin : g_bad_arguments ARGUMENT_WORDS_must_be_1_to_8188 stop (); end
  if (RESULT_WORDS < 1 || RESULT_WORDS > 8192) begin : g_bad_results RESULT_WORDS_must_be_1_to_8192 stop (); end

  wire unused_byte_offsets = &{s_axi_awaddr_i[1:0], s_axi_araddr_i[1:0]};
  assign s_axi_bresp_o = 2'b00;
  assign s_axi_rresp_o = 2'b00;

  // A write is captured once its address and data are both offered, then accepted and applied in the next cycle.
  reg        write_q;
  reg [13:0] write_word_q;
  reg [31:0] write_data_q;
  reg [3:0]  write_strobes_q;
  assign s_axi_awready_o = write_q;
  assign s_axi_wready_o  = write_q;

  always @(posedge clk_i) begin
    write_word_q    <= s_axi_awaddr_i[15:2];
    write_data_q    <= s_axi_wdata_i;
    write_strobes_q <= s_axi_wstrb_i;
    write_q         <= !reset_i && s_axi_awvalid_i && s_axi_wvalid_i && !write_q && !s_axi_bvalid_o;
    s_axi_bvalid_o  <= !reset_i && (write_q || (s_axi_bvalid_o && !s_axi_bready_i));
  end

  integer word, lane;
  always @(posedge clk_i) begin
    if (reset_i) begin
      for (word = 0; word < ARGUMENT_WORDS; word = word + 1) arguments_o[32*word+:32] <= 32'd0;
    end else if (write_q) begin
      for (word = 0; word < ARGUMENT_WORDS; word = word + 1) begin
        for (lane = 0; lane < 4; lane = lane + 1) begin
          if (write_word_q == FIRST_ARGUMENT + word[13:0] && write_strobes_q[lane]) begin
            arguments_o[32*word+8*lane+:8] <= write_data_q[8*lane+:8];
          end
        end
      end
    end
  end

  // A read takes three steps: find the word's group, pick a word in every group of 16, pick the group.
  // Each step is enabled only when its turn comes, so that an idle port costs a simulator next to nothing.
  localparam integer ARGUMENT_GROUPS = (ARGUMENT_WORDS + 15) / 16;
  localparam integer GROUPS = ARGUMENT_GROUPS + (RESULT_WORDS + 15) / 16;

  reg  [2:0]           read_step_q;
  reg  [13:0]          read_word_q;
  reg  [10:0]          read_group_q;
  reg  [3:0]           read_member_q;
  reg                  read_mapped_q;
  wire [32*GROUPS-1:0] picked;

  wire        read_accepted  = s_axi_arvalid_i && s_axi_arready_o;
  wire [13:0] argument_index = read_word_q - FIRST_ARGUMENT;

  always @(posedge clk_i) begin
    if (reset_i) begin
      s_axi_arready_o <= 1'b0;
      read_step_q     <= 3'd0;
      s_axi_rvalid_o  <= 1'b0;
    end else begin
      s_axi_arready_o <= !read_accepted && read_step_q == 3'd0 && !s_axi_rvalid_o;
      read_step_q     <= {read_step_q[1:0], read_accepted};
      s_axi_rvalid_o  <= read_step_q[2] || (s_axi_rvalid_o && !s_axi_rready_i);
    end
    if (read_accepted) read_word_q <= s_axi_araddr_i[15:2];
    if (read_step_q[0]) begin
      if (read_word_q[13]) begin
        read_group_q  <= ARGUMENT_GROUPS[10:0] + {2'd0, read_word_q[12:4]};
        read_member_q <= read_word_q[3:0];
        read_mapped_q <= {1'b0, read_word_q[12:0]} < RESULT_WORDS[13:0];
      end else begin
        read_group_q  <= {1'b0, argument_index[13:4]};
        read_member_q <= argument_index[3:0];
        read_mapped_q <= argument_index < ARGUMENT_WORDS[13:0];
      end
    end
  end

  genvar group;
  for (group = 0; group < GROUPS; group = group + 1) begin : g_group
    localparam IS_ARGUMENT = group < ARGUMENT_GROUPS;
    localparam integer FIRST = 16 * (IS_ARGUMENT ? group : group - ARGUMENT_GROUPS);
    localparam integer LEFT = (IS_ARGUMENT ? ARGUMENT_WORDS : RESULT_WORDS) - FIRST;
    localparam integer BITS = 32 * (LEFT < 16 ? LEFT : 16);

    wire [511:0] members;
    if (IS_ARGUMENT) begin : g_arguments
      assign members = {{(512 - BITS){1'b0}}, arguments_o[32*FIRST+:BITS]};
    end else begin : g_results
      assign members = {{(512 - BITS){1'b0}}, results_i[32*FIRST+:BITS]};
    end
    em_word_select select (
      .clk_i(clk_i), .enable_i(read_step_q[1]), .words_i(members), .index_i(read_member_q),
      .word_o(picked[32*group+:32]));
  end

  // A run is ready for its successor only when it is done, so one register serves both bits.
  reg running_q, done_q, auto_restart_q, global_enable_q;
  reg [1:0] interrupt_enable_q, interrupt_status_q;

  wire write_flags = write_q && write_strobes_q[0];
  wire start_written = write_flags && write_word_q == CONTROL && write_data_q[0];
  wire starting = running_q ? done_i && auto_restart_q : start_written;
  wire [1:0] toggled = write_flags && write_word_q == INTERRUPT_STATUS ? write_data_q[1:0] : 2'd0;

  always @(posedge clk_i) begin
    if (reset_i) begin
      start_o            <= 1'b0;
      running_q          <= 1'b0;
      done_q             <= 1'b0;
      auto_restart_q     <= 1'b0;
      global_enable_q    <= 1'b0;
      interrupt_enable_q <= 2'd0;
      interrupt_status_q <= 2'd0;
      interrupt_o        <= 1'b0;
    end else begin
      start_o            <= starting;
      running_q          <= starting || (running_q && !done_i);
      done_q             <= done_i || (done_q && !(read_step_q[2] && read_word_q == CONTROL));
      interrupt_status_q <= (interrupt_status_q ^ toggled) | (done_i ? interrupt_enable_q : 2'd0);
      interrupt_o        <= global_enable_q && interrupt_status_q != 2'd0;
      if (write_flags && write_word_q == CONTROL) auto_restart_q <= write_data_q[7];
      if (write_flags && write_word_q == GLOBAL_ENABLE) global_enable_q <= write_data_q[0];
      if (write_flags && write_word_q == INTERRUPT_ENABLE) interrupt_enable_q <= write_data_q[1:0];
    end
  end

  always @(posedge clk_i) begin
    if (read_step_q[2]) begin
      case (read_word_q)
        CONTROL:
          s_axi_rdata_o <= {22'd0, interrupt_o, 1'b0, auto_restart_q, 3'd0, done_q, !running_q, done_q, running_q};
        GLOBAL_ENABLE: s_axi_rdata_o <= {31'd0, global_enable_q};
        INTERRUPT_ENABLE: s_axi_rdata_o <= {30'd0, interrupt_enable_q};
        INTERRUPT_STATUS: s_axi_rdata_o <= {30'd0, interrupt_status_q};
        default: s_axi_rdata_o <= read_mapped_q ? picked[32*read_group_q+:32] : 32'd0;
      endcase
    end
  end
endmodule
