// Carries values from the source store's banks to the lanes of their destinations, in two cycles, as the host chose.
//
// A position has three digits. In each stage, highest digit first, a position takes the value of any one that differs
// from it only in that digit. Several may take the same.
module em_butterfly #(
  parameter HIGH       = 3,   // The radix of the highest digit, from 1 to 4.
  parameter MIDDLE     = 4,   // Of the next.
  parameter LOW        = 4,   // Of the lowest.
  parameter VALUE_BITS = 32,  // Of what neighbours read of a vertex.
  parameter LEAD       = 2,   // The cycles by which a line's routes come before its values.
  // These follow from the others.
  parameter LANES      = HIGH * MIDDLE * LOW
) (
  input  wire clk_i,

  input  wire               routes_valid_i,
  input  wire [LANES*6-1:0] routes_selects_i,  // For each position, from bit 0, the digit that each stage takes.

  input  wire                        in_valid_i,
  input  wire [LANES*VALUE_BITS-1:0] in_values_i,

  output reg                         out_valid_o,
  output wire [LANES*VALUE_BITS-1:0] out_values_o
);
  if (HIGH > 4 || MIDDLE > 4 || LOW > 4) begin : g_bad_radix a_radix_must_be_at_most_4 stop (); end

  reg                midway_q;
  wire [LANES*6-1:0] selects;
  wire               unused = routes_valid_i;

  em_delay #(.WIDTH(LANES * 6), .DEPTH(LEAD)) lead (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(routes_selects_i), .data_o(selects));

  always @(posedge clk_i) {out_valid_o, midway_q} <= {midway_q, in_valid_i};

  genvar stage, i;
  for (stage = 0; stage <= 3; stage = stage + 1) begin : g_stage
    for (i = 0; i < LANES; i = i + 1) begin : g_position
      wire [VALUE_BITS-1:0] value;
      if (stage == 0) begin : g_bank
        assign value = in_values_i[i*VALUE_BITS+:VALUE_BITS];
      end else begin : g_switch
        localparam RADIX = stage == 1 ? HIGH : stage == 2 ? MIDDLE : LOW;
        localparam STEP = stage == 1 ? MIDDLE * LOW : stage == 2 ? LOW : 1;
        localparam FIRST = i - i / STEP % RADIX * STEP;
        wire [1:0]            select;
        wire [VALUE_BITS-1:0] chosen;
        em_delay #(.WIDTH(2), .DEPTH(stage == 3 ? 1 : 0)) select_delay (
          .clk_i(clk_i), .enable_i(1'b1), .data_i(selects[i*6+2*(stage-1)+:2]), .data_o(select));
        if (RADIX == 1) begin : g_straight
          wire unused_select = &select;
          assign chosen = g_stage[stage-1].g_position[i].value;
        end else begin : g_choice
          em_select4 #(.WIDTH(VALUE_BITS)) choice (
            .index_i(select), .word0_i(g_stage[stage-1].g_position[FIRST].value),
            .word1_i(g_stage[stage-1].g_position[FIRST+STEP].value),
            .word2_i(g_stage[stage-1].g_position[FIRST+2%RADIX*STEP].value),
            .word3_i(g_stage[stage-1].g_position[FIRST+3%RADIX*STEP].value), .word_o(chosen));
        end
        em_delay #(.WIDTH(VALUE_BITS), .DEPTH(stage == 1 ? 0 : 1)) cut (
          .clk_i(clk_i), .enable_i(1'b1), .data_i(chosen), .data_o(value));
      end
    end
  end

  for (i = 0; i < LANES; i = i + 1) begin : g_lane
    assign out_values_o[i*VALUE_BITS+:VALUE_BITS] = g_stage[3].g_position[i].value;
  end
endmodule
