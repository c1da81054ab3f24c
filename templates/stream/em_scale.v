// Combinational product with a small constant, by shifts, since synthesis would spend a DSP on it.
module em_scale #(
  parameter integer FACTOR = 3  // Below 65,536.
) (
  input  wire [31:0] value_i,
  output reg  [31:0] product_o  // Its low bits.
);
  if (FACTOR < 1 || FACTOR > 65535) begin : g_bad_factor FACTOR_must_be_1_to_65535 stop (); end

  integer shift;
  always @* begin
    product_o = 32'd0;
    for (shift = 0; shift < 16; shift = shift + 1) if (FACTOR[shift]) product_o = product_o + (value_i << shift);
  end
endmodule
