// For simulation only: the memory behind CHANNELS AXI4 masters, whose signals lie side by side in each port. It serves one
// read burst and one write burst a channel at a time, and stalls at random. A broken bus rule, a burst outside its buffer,
// or an X on a handshake or on anything that a handshake carries stops the simulation.
//
//   memory.hex   one beat a line
//   buffers.hex  {channel, first beat, beats}; line n, from 1, is the buffer at address n << 32
module em_test_memory #(
  parameter CHANNELS  = 1,    // Masters; that of channel 0 has the lowest bits of each port.
  parameter BEAT_BITS = 512,  // Of each master's data: a power of two from 32 to 1024.
  parameter BUFFERS   = 1,    // Lines of buffers.hex.
  parameter BEATS     = 1     // Lines of memory.hex.
) (
  input  wire                            clk_i,
  input  wire                            reset_n_i,     // Ends any burst, and keeps the contents.

  // The host's view of the contents, which takes no cycle.
  input  wire [31:0]                     peek_index_i,  // In 32-bit words, from the start of memory.hex.
  output wire [31:0]                     peek_word_o,

  // Read addresses.
  input  wire [CHANNELS-1:0]             arvalid_i,
  output wire [CHANNELS-1:0]             arready_o,
  input  wire [64*CHANNELS-1:0]          araddr_i,      // In bytes, aligned to a beat.
  input  wire [8*CHANNELS-1:0]           arlen_i,       // Beats, less one.
  input  wire [3*CHANNELS-1:0]           arsize_i,      // Must be a whole beat.
  input  wire [2*CHANNELS-1:0]           arburst_i,     // Must be INCR.

  // Read data, which is X unless it is valid.
  output wire [CHANNELS-1:0]             rvalid_o,
  input  wire [CHANNELS-1:0]             rready_i,
  output wire [BEAT_BITS*CHANNELS-1:0]   rdata_o,
  output wire [2*CHANNELS-1:0]           rresp_o,       // Always OKAY.
  output wire [CHANNELS-1:0]             rlast_o,

  // Write addresses, under the same rules as those of reads.
  input  wire [CHANNELS-1:0]             awvalid_i,
  output wire [CHANNELS-1:0]             awready_o,
  input  wire [64*CHANNELS-1:0]          awaddr_i,
  input  wire [8*CHANNELS-1:0]           awlen_i,
  input  wire [3*CHANNELS-1:0]           awsize_i,
  input  wire [2*CHANNELS-1:0]           awburst_i,

  // Write data, which is taken only after its address.
  input  wire [CHANNELS-1:0]             wvalid_i,
  output wire [CHANNELS-1:0]             wready_o,
  input  wire [BEAT_BITS*CHANNELS-1:0]   wdata_i,
  input  wire [BEAT_BITS/8*CHANNELS-1:0] wstrb_i,       // A bit for each byte to store.
  input  wire [CHANNELS-1:0]             wlast_i,

  // Write responses, one for each burst.
  output wire [CHANNELS-1:0]             bvalid_o,
  input  wire [CHANNELS-1:0]             bready_i,
  output wire [2*CHANNELS-1:0]           bresp_o        // Always OKAY.
);
  localparam BYTES = BEAT_BITS / 8, WORDS = BEAT_BITS / 32, SIZE = $clog2(BYTES);

  reg [BEAT_BITS-1:0] memory [0:BEATS-1];
  reg [71:0]          buffers[1:BUFFERS];

  initial begin
    $readmemh("testbench/memory.hex", memory, 0, BEATS - 1);
    $readmemh("testbench/buffers.hex", buffers, 1, BUFFERS);
  end

  assign peek_word_o = memory[peek_index_i/WORDS][32*(peek_index_i%WORDS)+:32];
  assign rresp_o     = {CHANNELS{2'b00}};
  assign bresp_o     = {CHANNELS{2'b00}};

  task check_burst(input integer channel, input [63:0] address, input [7:0] length, input [2:0] size, input [1:0] kind);
    reg [71:0] buffer;
    begin
      buffer = buffers[address[63:32]];
      if (^{address, length, size, kind} === 1'bx) $fatal(1, "FAIL: channel %0d offers a burst with an X", channel);
      if (size != SIZE[2:0] || kind != 2'b01 || |address[SIZE-1:0] || {20'd0, address[11:0]} + BYTES * length >= 4096) begin
        $fatal(1, "FAIL: channel %0d: the burst at %h is not INCR, full-width and within 4 KiB", channel, address);
      end
      if (buffer[71:64] !== channel[7:0] || address[31:0] / BYTES + {24'd0, length} >= buffer[31:0]) begin
        $fatal(1, "FAIL: channel %0d: the burst at %h is outside its buffers", channel, address);
      end
    end
  endtask

  function [31:0] beat_at(input [63:0] address);
    beat_at = buffers[address[63:32]][63:32] + address[31:0] / BYTES;
  endfunction

  genvar c;
  generate
    for (c = 0; c < CHANNELS; c = c + 1) begin : g_channel
      integer     seed = c;
      integer     lane;
      reg [31:0]  dice_q;
      reg [8:0]   reads_q, writes_q;  // The beats that each burst has left.
      reg [31:0]  read_beat_q, write_beat_q;
      reg         rvalid_q, rlast_q, bvalid_q;
      reg [BEAT_BITS-1:0] rdata_q, written;

      assign arready_o[c] = reads_q == 9'd0 && |dice_q[1:0];
      assign awready_o[c] = writes_q == 9'd0 && !bvalid_q && |dice_q[3:2];
      assign wready_o[c]  = writes_q != 9'd0 && |dice_q[6:4];
      assign rvalid_o[c]  = rvalid_q;
      assign rlast_o[c]   = rlast_q;
      assign bvalid_o[c]  = bvalid_q;
      assign rdata_o[BEAT_BITS*c+:BEAT_BITS] = rdata_q;

      always @(posedge clk_i) begin
        dice_q <= $random(seed);
        if (!reset_n_i) begin
          {reads_q, writes_q, rvalid_q, bvalid_q} <= 20'd0;
        end else begin
          if (^{arvalid_i[c], rready_i[c], awvalid_i[c], wvalid_i[c], bready_i[c]} === 1'bx) begin
            $fatal(1, "FAIL: channel %0d has an X on a valid or ready signal", c);
          end

          if (arvalid_i[c]) check_burst(c, araddr_i[64*c+:64], arlen_i[8*c+:8], arsize_i[3*c+:3], arburst_i[2*c+:2]);
          if (arvalid_i[c] && arready_o[c]) begin
            reads_q     <= arlen_i[8*c+:8] + 9'd1;
            read_beat_q <= beat_at(araddr_i[64*c+:64]);
          end
          if (!rvalid_q || rready_i[c]) begin
            {rvalid_q, rlast_q, rdata_q} <= {1'b0, {BEAT_BITS+1{1'bx}}};
            if (reads_q != 9'd0 && |dice_q[9:7]) begin
              {rvalid_q, rlast_q, rdata_q} <= {1'b1, reads_q == 9'd1, memory[read_beat_q]};
              reads_q     <= reads_q - 9'd1;
              read_beat_q <= read_beat_q + 32'd1;
            end
          end

          if (awvalid_i[c]) check_burst(c, awaddr_i[64*c+:64], awlen_i[8*c+:8], awsize_i[3*c+:3], awburst_i[2*c+:2]);
          if (awvalid_i[c] && awready_o[c]) begin
            writes_q     <= awlen_i[8*c+:8] + 9'd1;
            write_beat_q <= beat_at(awaddr_i[64*c+:64]);
          end
          if (bready_i[c]) bvalid_q <= 1'b0;
          if (wvalid_i[c] && wready_o[c]) begin
            if (wlast_i[c] !== (writes_q == 9'd1)) $fatal(1, "FAIL: channel %0d: wlast does not mark the last beat", c);
            written = memory[write_beat_q];
            for (lane = 0; lane < BYTES; lane = lane + 1) begin
              if (wstrb_i[BYTES*c+lane] !== 1'b0) begin
                written[8*lane+:8] = wdata_i[BEAT_BITS*c+8*lane+:8];
                if (^{wstrb_i[BYTES*c+lane], written[8*lane+:8]} === 1'bx) begin
                  $fatal(1, "FAIL: channel %0d writes an X to byte %0d of line %0d of memory.hex", c, lane, write_beat_q + 1);
                end
              end
            end
            memory[write_beat_q] <= written;
            writes_q             <= writes_q - 9'd1;
            write_beat_q         <= write_beat_q + 32'd1;
            if (wlast_i[c]) bvalid_q <= 1'b1;
          end
        end
      end
    end
  endgenerate
endmodule
