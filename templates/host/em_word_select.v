// Registers one of 16 words. It is a module of its own so that synthesis, which is slow over one wide multiplexer, does
// the work once for all its instances.
module em_word_select (
  input  wire         clk_i,
  input  wire         enable_i,  // While low, word_o holds.

  input  wire [511:0] words_i,   // The candidates, word 0 lowest.
  input  wire [3:0]   index_i,   // Which of them to take.

  output reg  [31:0]  word_o     // The word taken, from the cycle after enable_i.
);
  always @(posedge clk_i) if (enable_i) word_o <= words_i[32*index_i+:32];
endmodule
