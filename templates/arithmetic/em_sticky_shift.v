// Combinational right shift that sets the lowest bit if any set bit is shifted out. A distance of 2^ceil(log2(WIDTH))
// or more gives plain zero, since what is shifted so far cannot affect rounding to nearest.
module em_sticky_shift #(
  parameter WIDTH    = 27,  // Bits of the value.
  parameter DISTANCE = 8    // Bits of the distance: more than ceil(log2(WIDTH)).
) (
  input  wire [WIDTH-1:0]    value_i,     // The bits to shift.
  input  wire [DISTANCE-1:0] distance_i,  // In bits, unsigned.

  output wire [WIDTH-1:0]    value_o      // Shifted and filled with zeros; bit 0 is the sticky bit.
);
  localparam NEAR = $clog2(WIDTH);

  if (WIDTH < 17) begin : g_bad_width WIDTH_must_be_at_least_17 stop (); end
  if (DISTANCE <= NEAR) begin : g_bad_distance DISTANCE_must_exceed_log2_of_WIDTH stop (); end

  wire             near    = ~|distance_i[DISTANCE-1:NEAR];
  wire [WIDTH-1:0] dropped = value_i & ~({{(WIDTH - 1){1'b1}}, 1'b0} << distance_i[NEAR-1:0]);
  wire [WIDTH-2:0] coarse  = (value_i[WIDTH-1:1] >> {distance_i[NEAR-1:4], 4'd0}) & {(WIDTH - 1){near}};
  wire [WIDTH-2:0] middle, fine;
  em_shift_step #(.WIDTH(WIDTH - 1), .STRIDE(4)) u_middle (
    .value_i(coarse), .strides_i(distance_i[3:2]), .value_o(middle));
  em_shift_step #(.WIDTH(WIDTH - 1), .STRIDE(1)) u_fine (
    .value_i(middle), .strides_i(distance_i[1:0]), .value_o(fine));

  // A carry chain finds a set bit sooner than a tree of LUTs does.
  wire [WIDTH+1:0] carried = {1'b0, near, dropped} + {2'd0, {WIDTH{1'b1}}};
  wire             unused  = &{1'b0, carried[WIDTH:0]};

  assign value_o = {fine, carried[WIDTH+1]};
endmodule
