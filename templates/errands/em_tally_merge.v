// Gives each different key of a piece once, with how often the piece has it. A piece with none gives one empty term.
module em_tally_merge #(
  parameter LANES       = 16,  // Of a piece.
  parameter KEY_BITS    = 32,
  // These follow from the others.
  parameter WEIGHT_BITS = $clog2(LANES) + 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Pieces, from em_tally_source.
  input  wire                      in_valid_i,
  output wire                      in_ready_o,
  input  wire [LANES*KEY_BITS-1:0] in_keys_i,
  input  wire [LANES-1:0]          in_mask_i,    // The lanes that count.
  input  wire                      in_last_i,    // The pass ends.
  input  wire                      in_closes_i,  // So does the vertex.

  // Terms.
  output wire                   out_valid_o,
  input  wire                   out_ready_i,
  output wire                   out_present_o,  // It is not empty.
  output wire [KEY_BITS-1:0]    out_key_o,
  output reg  [WEIGHT_BITS-1:0] out_weight_o,
  output wire                   out_last_o,
  output wire                   out_closes_o
);
  localparam LANE_BITS = $clog2(LANES), PIECE_BITS = LANES * (LANES + KEY_BITS) + 2;

  if (KEY_BITS < 1) begin : g_bad_key KEY_BITS_must_be_at_least_1 stop (); end

  // Row i has the lanes from i on that count and have lane i's key. The first lane of each key leads.
  reg  [LANES*LANES-1:0]    equals;
  reg  [LANES-1:0]          leads, followers;
  wire [LANES*LANES-1:0]    compared, rows;
  wire [LANES*KEY_BITS-1:0] keys;
  wire [PIECE_BITS-1:0]     piece;
  wire                      has_piece, takes_piece, has_pick, takes_pick, is_present, has_more, is_last, closes;
  wire [LANE_BITS-1:0]      lane;
  wire [LANES-1:0]          row;

  integer i, j, k, m;
  always @* begin
    equals = {(LANES * LANES){1'b0}};
    for (i = 0; i < LANES; i = i + 1) begin
      equals[i*LANES+i] = in_mask_i[i];
      for (j = i + 1; j < LANES; j = j + 1) begin
        equals[i*LANES+j] =
            in_mask_i[i] && in_mask_i[j] && in_keys_i[i*KEY_BITS+:KEY_BITS] == in_keys_i[j*KEY_BITS+:KEY_BITS];
      end
    end
  end

  always @* begin
    followers = {LANES{1'b0}};
    for (k = 0; k < LANES; k = k + 1) begin
      leads[k]  = compared[k*LANES+k] && !followers[k];
      followers = followers | compared[k*LANES+:LANES];
    end
  end

  always @* begin
    out_weight_o = {WEIGHT_BITS{1'b0}};
    for (m = 0; m < LANES; m = m + 1) out_weight_o = out_weight_o + {{LANE_BITS{1'b0}}, row[m]};
  end

  assign compared = piece[PIECE_BITS-1-:LANES*LANES];

  em_skid_buffer #(.WIDTH(PIECE_BITS)) pieces (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(in_valid_i), .in_ready_o(in_ready_o),
    .in_data_i({equals, in_keys_i, in_last_i, in_closes_i}),
    .out_valid_o(has_piece), .out_ready_i(takes_piece), .out_data_o(piece));
  em_lane_picker #(.LANES(LANES), .WIDTH(PIECE_BITS)) picker (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(has_piece), .in_ready_o(takes_piece), .in_mask_i(leads),
    .in_data_i(piece), .out_valid_o(has_pick), .out_ready_i(takes_pick), .out_present_o(is_present),
    .out_lane_o(lane), .out_more_o(has_more), .out_data_o({rows, keys, is_last, closes}));

  wire [KEY_BITS+LANES-1:0] choices[0:LANES-1];

  genvar c;
  for (c = 0; c < LANES; c = c + 1) begin : g_choice
    assign choices[c] = {keys[c*KEY_BITS+:KEY_BITS], rows[c*LANES+:LANES]};
  end

  em_skid_buffer #(.WIDTH(KEY_BITS + LANES + 3)) terms (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(has_pick), .in_ready_o(takes_pick),
    .in_data_i({is_present, choices[lane], is_last && !has_more, closes && !has_more}),
    .out_valid_o(out_valid_o), .out_ready_i(out_ready_i),
    .out_data_o({out_present_o, out_key_o, row, out_last_o, out_closes_o}));
endmodule
