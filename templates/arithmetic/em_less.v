// Combinational unsigned comparison. As a module of its own it is mapped for speed, whatever lies beside it.
module em_less #(
  parameter WIDTH = 1  // Bits of each operand.
) (
  input  wire [WIDTH-1:0] a_i,    // The left operand.
  input  wire [WIDTH-1:0] b_i,    // The right operand.

  output wire             less_o  // High while a_i < b_i.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  assign less_o = a_i < b_i;
endmodule
