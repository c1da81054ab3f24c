// A stream buffer with the handshake of em_skid_buffer: it passes an item every cycle, and all its outputs come from
// registers. Up to 64 deep it is LUT RAM; deeper, block RAM.
module em_fifo #(
  parameter WIDTH = 1,  // Bits of an item.
  parameter DEPTH = 4   // Items in the RAM. The output register holds one more.
) (
  input  wire             clk_i,
  input  wire             reset_i,      // Synchronous; drops every item.

  input  wire             in_valid_i,   // An item is offered.
  output wire             in_ready_o,   // The RAM has room.
  input  wire [WIDTH-1:0] in_data_i,    // The item offered.

  output wire             out_valid_o,  // An item waits, two cycles after it entered at the soonest.
  input  wire             out_ready_i,  // The consumer takes it, if there is one.
  output wire [WIDTH-1:0] out_data_o    // The oldest item, held until it is taken.
);
  localparam ADDRESS_BITS = $clog2(DEPTH);

  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (DEPTH < 4 || DEPTH != 1 << ADDRESS_BITS) begin : g_bad_depth DEPTH_must_be_a_power_of_two_from_4 stop (); end

  reg [ADDRESS_BITS-1:0] write_q;
  reg [ADDRESS_BITS-1:0] read_q;
  reg [ADDRESS_BITS:0]   stored_q;
  reg                    head_valid_q;
  reg [WIDTH-1:0]        head_q;

  wire push = in_valid_i && in_ready_o;
  wire load = |stored_q && (!head_valid_q || out_ready_i);

  if (DEPTH > 64) begin : g_block
    (* ram_style = "block", no_rw_check *) reg [WIDTH-1:0] entries[0:DEPTH-1];
    always @(posedge clk_i) if (push) entries[write_q] <= in_data_i;
    always @(posedge clk_i) if (load) head_q <= entries[read_q];
  end else begin : g_distributed
    (* ram_style = "distributed" *) reg [WIDTH-1:0] entries[0:DEPTH-1];
    always @(posedge clk_i) if (push) entries[write_q] <= in_data_i;
    always @(posedge clk_i) if (load) head_q <= entries[read_q];
  end

  always @(posedge clk_i) begin
    if (reset_i) begin
      write_q      <= {ADDRESS_BITS{1'b0}};
      read_q       <= {ADDRESS_BITS{1'b0}};
      stored_q     <= {(ADDRESS_BITS + 1){1'b0}};
      head_valid_q <= 1'b0;
    end else begin
      if (push) write_q <= write_q + 1'b1;
      if (load) read_q <= read_q + 1'b1;
      if (push != load) stored_q <= push ? stored_q + 1'b1 : stored_q - 1'b1;
      head_valid_q <= load || (head_valid_q && !out_ready_i);
    end
  end

  assign in_ready_o  = !stored_q[ADDRESS_BITS];
  assign out_valid_o = head_valid_q;
  assign out_data_o  = head_q;
endmodule
