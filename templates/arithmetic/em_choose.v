// Combinational choice. As a module of its own it leaves a late second_i just one level of LUTs to pass.
module em_choose #(
  parameter WIDTH = 1  // Bits of each alternative.
) (
  input  wire             second_i,  // High picks b_i, and low a_i.

  input  wire [WIDTH-1:0] a_i,       // The first alternative.
  input  wire [WIDTH-1:0] b_i,       // The second.

  output wire [WIDTH-1:0] chosen_o   // The one picked, in the same cycle.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  assign chosen_o = second_i ? b_i : a_i;
endmodule
