// Combinational choice among four words: one LUT a bit. As a module of its own it stays that, where synthesis would map
// a wide multiplexer to nearly twice as many.
module em_select4 #(
  parameter WIDTH = 1  // Bits of a word.
) (
  input  wire [1:0]       index_i,  // Which word to give.

  // The candidates, each named for the index that picks it.
  input  wire [WIDTH-1:0] word0_i,
  input  wire [WIDTH-1:0] word1_i,
  input  wire [WIDTH-1:0] word2_i,
  input  wire [WIDTH-1:0] word3_i,

  output wire [WIDTH-1:0] word_o    // The one picked, in the same cycle.
);
  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end

  assign word_o = index_i[1] ? (index_i[0] ? word3_i : word2_i) : (index_i[0] ? word1_i : word0_i);
endmodule
