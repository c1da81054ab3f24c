// Brings levels from another clock into this one, two cycles later. Each must come from a register, and of several that
// belong together only one may change at a time.
module em_synchroniser #(
  parameter WIDTH = 1  // Levels.
) (
  input  wire             clk_i,

  input  wire [WIDTH-1:0] data_i,  // In the other clock.
  output wire [WIDTH-1:0] data_o   // In this one.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  (* keep, async_reg = "true" *) reg [WIDTH-1:0] first_q, second_q;

  always @(posedge clk_i) {second_q, first_q} <= {first_q, data_i};

  assign data_o = second_q;
endmodule
