// Combinational shift by 0 to 3 strides. As a module of its own it becomes one level of LUTs, where Yosys would make
// a level of each bit of a longer shift's distance.
module em_shift_step #(
  parameter       WIDTH  = 24,  // Bits of the value.
  parameter [5:0] STRIDE = 1,   // Bits that one stride shifts by. Three strides must fit a six-bit distance.
  parameter [0:0] LEFT   = 0    // Set to shift left, and clear to shift right.
) (
  input  wire [WIDTH-1:0] value_i,    // The bits to shift.
  input  wire [1:0]       strides_i,  // The distance, in strides.

  output wire [WIDTH-1:0] value_o     // Shifted, and filled with zeros.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (STRIDE < 1 || STRIDE > 21) begin : g_bad_stride STRIDE_must_be_1_to_21 stop (); end

  wire [5:0] distance = {4'd0, strides_i} * STRIDE;

  assign value_o = LEFT ? value_i << distance : value_i >> distance;
endmodule
