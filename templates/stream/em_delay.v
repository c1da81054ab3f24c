// A delay line that ends in a register. A short one is a chain of registers, and a long one a ring in LUT RAM.
// There is no reset: data_o means nothing until DEPTH values have entered.
module em_delay #(
  parameter WIDTH = 1,  // Bits of the value.
  parameter DEPTH = 1   // The delay, in enabled clock edges; 0 makes a wire.
) (
  input  wire             clk_i,
  input  wire             enable_i,  // While low, nothing enters and nothing moves.

  input  wire [WIDTH-1:0] data_i,    // Sampled on each enabled edge.
  output wire [WIDTH-1:0] data_o     // What data_i was DEPTH enabled edges ago.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (DEPTH < 0) begin : g_bad_depth DEPTH_must_be_at_least_0 stop (); end

  if (DEPTH == 0) begin : g_wire
    wire unused = &{1'b0, clk_i, enable_i};
    assign data_o = data_i;
  end else if (DEPTH == 1) begin : g_register
    reg [WIDTH-1:0] data_q;
    always @(posedge clk_i) if (enable_i) data_q <= data_i;
    assign data_o = data_q;
  end else if (DEPTH == 2) begin : g_pair
    reg [WIDTH-1:0] first_q, data_q;
    always @(posedge clk_i) if (enable_i) begin
      data_q  <= first_q;
      first_q <= data_i;
    end
    assign data_o = data_q;
  end else if (WIDTH * (DEPTH - 1) <= 64) begin : g_chain
    // Kept, so that data_q does not end up inside a shift-register LUT.
    (* keep *) reg [WIDTH*(DEPTH-1)-1:0] chain_q;
    reg [WIDTH-1:0] data_q;
    always @(posedge clk_i) if (enable_i) begin
      data_q  <= chain_q[WIDTH*(DEPTH-2)+:WIDTH];
      chain_q <= {chain_q[WIDTH*(DEPTH-2)-1:0], data_i};
    end
    assign data_o = data_q;
  end else begin : g_ring
    // The ring's size is a power of two, so every head is a valid start; its initial value only keeps X out.
    localparam HEAD_BITS = $clog2(DEPTH - 1);
    localparam [31:0] LAG = DEPTH - 1;
    (* ram_style = "distributed" *) reg [WIDTH-1:0] ring_q[0:(1 << HEAD_BITS) - 1];
    reg  [HEAD_BITS-1:0] head_q;
    wire [HEAD_BITS-1:0] tail = head_q - LAG[HEAD_BITS-1:0];
    reg  [WIDTH-1:0]     data_q;
    initial head_q = {HEAD_BITS{1'b0}};
    always @(posedge clk_i) if (enable_i) begin
      data_q         <= ring_q[tail];
      ring_q[head_q] <= data_i;
      head_q         <= head_q + 1'b1;
    end
    assign data_o = data_q;
  end
endmodule
