// One node of a fan-out tree: a module of its own, so that synthesis cannot merge it with its siblings.
module em_copy_register #(
  parameter WIDTH = 1  // Bits of the value.
) (
  input  wire             clk_i,

  input  wire [WIDTH-1:0] data_i,  // Sampled on every edge.
  output wire [WIDTH-1:0] data_o   // The same, one cycle later.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  (* dont_touch = "yes" *) reg [WIDTH-1:0] copy_q;

  always @(posedge clk_i) copy_q <= data_i;

  assign data_o = copy_q;
endmodule
