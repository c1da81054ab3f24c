// Combinational choice of one word among many, through a tree of em_select4.
module em_multiplexer #(
  parameter WIDTH = 1,  // Bits of a word.
  parameter COUNT = 2   // Words to choose from; it need not be a power of two.
) (
  input  wire [$clog2(COUNT)-1:0] index_i,  // Which word to give. COUNT or more gives any of them.
  input  wire [COUNT*WIDTH-1:0]   words_i,  // The candidates, word 0 lowest.

  output wire [WIDTH-1:0]         word_o    // The one picked, in the same cycle.
);
  localparam LEVELS = ($clog2(COUNT) + 1) / 2;

  if (COUNT < 2) begin : g_bad_count COUNT_must_be_at_least_2 stop (); end

  wire [$clog2(COUNT):0] index = {1'b0, index_i};
  wire unused = index[$clog2(COUNT)];

  genvar level, i;
  for (level = 0; level <= LEVELS; level = level + 1) begin : g_level
    for (i = 0; i <= (COUNT - 1) >> 2 * level; i = i + 1) begin : g_node
      wire [WIDTH-1:0] word;
      if (level == 0) begin : g_leaf
        assign word = words_i[i*WIDTH+:WIDTH];
      end else begin : g_select
        localparam LAST = (COUNT - 1) >> 2 * (level - 1);
        localparam SECOND = 4 * i + 1 > LAST ? LAST : 4 * i + 1;
        localparam THIRD = 4 * i + 2 > LAST ? LAST : 4 * i + 2;
        localparam FOURTH = 4 * i + 3 > LAST ? LAST : 4 * i + 3;
        em_select4 #(.WIDTH(WIDTH)) select (
          .index_i(index[2*level-2+:2]), .word0_i(g_level[level-1].g_node[4*i].word),
          .word1_i(g_level[level-1].g_node[SECOND].word), .word2_i(g_level[level-1].g_node[THIRD].word),
          .word3_i(g_level[level-1].g_node[FOURTH].word), .word_o(word));
      end
    end
  end

  assign word_o = g_level[LEVELS].g_node[0].word;
endmodule
