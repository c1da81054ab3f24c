// The low bits of an unsigned product that fits one DSP block.
// Phases: an empty one, so that the operands can have registers that feed nothing else; multiply. See em_cut.
module em_multiply #(
  parameter       A_WIDTH = 26,  // Bits of the factor on the block's long input.
  parameter       B_WIDTH = 17,  // Bits of the factor on its short input.
  parameter       WIDTH   = 43,  // Bits of the product that are kept.
  parameter [0:0] CUTS    = 0    // Set to put the operands in registers.
) (
  input  wire               clk_i,
  input  wire               enable_i,  // While low, every register holds.

  input  wire [A_WIDTH-1:0] a_i,       // The long factor.
  input  wire [B_WIDTH-1:0] b_i,       // The short factor.

  output wire [WIDTH-1:0]   result_o   // The product modulo 2^WIDTH, one enabled edge later if CUTS is set.
);
  if (A_WIDTH < 1 || A_WIDTH > 26) begin : g_bad_a_width A_WIDTH_must_be_1_to_26 stop (); end
  if (B_WIDTH < 1 || B_WIDTH > 17) begin : g_bad_b_width B_WIDTH_must_be_1_to_17 stop (); end
  if (WIDTH < A_WIDTH || WIDTH < B_WIDTH) begin : g_bad_width WIDTH_must_hold_either_factor stop (); end

  wire [A_WIDTH-1:0] a;
  wire [B_WIDTH-1:0] b;
  em_cut #(.WIDTH(A_WIDTH), .CUTS(CUTS[0])) u_a (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(a_i), .data_o(a));
  em_cut #(.WIDTH(B_WIDTH), .CUTS(CUTS[0])) u_b (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(b_i), .data_o(b));

  assign result_o = a * b;
endmodule
