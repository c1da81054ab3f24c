// Combinational: rounds to nearest even and assembles an IEEE 754 number. The hidden bit is added to the exponent, and
// so is a carry out of the fraction. Of the flags, NaN overrides zero, zero overrides infinity, and each the number.
module em_float_round #(
  parameter EXPONENT = 8,   // Bits of the exponent field.
  parameter FRACTION = 23,  // Bits of the fraction field.
  parameter EXTRA    = 2    // Bits below the fraction, which decide the rounding.
) (
  input  wire [3:0]                 flags_i,        // {negative, NaN, zero, infinite}
  input  wire [EXPONENT-1:0]        exponent_i,     // One less than a normal number's field; zero for a subnormal.
  input  wire [FRACTION+EXTRA:0]    significand_i,  // {hidden bit, fraction, extra bits}

  output wire [EXPONENT+FRACTION:0] result_o        // {sign, exponent, fraction}
);
  localparam MAGNITUDE = EXPONENT + FRACTION;

  if (EXPONENT < 2) begin : g_bad_exponent EXPONENT_must_be_at_least_2 stop (); end
  if (FRACTION < 1) begin : g_bad_fraction FRACTION_must_be_at_least_1 stop (); end
  if (EXTRA < 2) begin : g_bad_extra EXTRA_must_be_at_least_2 stop (); end

  wire negative = flags_i[3];
  wire nan      = flags_i[2];
  wire zero     = flags_i[1];
  wire special  = |flags_i[2:0];
  wire hidden   = significand_i[FRACTION+EXTRA];
  wire round_up = significand_i[EXTRA-1] & (significand_i[EXTRA] | (|significand_i[EXTRA-2:0]));

  wire [MAGNITUDE-1:0] truncated = special ? {{EXPONENT{nan | !zero}}, nan, {(FRACTION - 1){1'b0}}}
                                           : {exponent_i, significand_i[EXTRA+:FRACTION]};
  wire [MAGNITUDE-1:0] increment = special ? {MAGNITUDE{1'b0}}
                                           : {{(EXPONENT - 1){1'b0}}, hidden, {(FRACTION - 1){1'b0}}, round_up};

  assign result_o = {negative & !nan, truncated + increment};
endmodule
