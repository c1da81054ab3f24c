// One bank of the vertex cache. A vertex's two generations lie side by side.
module em_cache_bank #(
  parameter LANES      = 16,    // Edge lanes.
  parameter ROW_BITS   = 13,    // Of an address in the bank.
  parameter ROWS       = 8192,  // Its depth.
  parameter VALUE_BITS = 32,    // Of what neighbours read of a vertex.
  parameter ULTRA      = 1      // 1 for UltraRAM, 0 for block RAM.
) (
  input  wire clk_i,

  // Reading. The one lane that is in both matches, if any, chooses the row.
  input  wire                      read_half_i,   // The generation that is read.
  input  wire [LANES-1:0]          low_match_i,   // The leading lanes whose bank's number has this bank's low bits.
  input  wire [LANES-1:0]          high_match_i,  // The lanes whose bank's number has its high bits.
  input  wire [LANES*ROW_BITS-1:0] rows_i,        // Each lane's row.
  output wire [VALUE_BITS-1:0]     value_o,       // Three cycles later.

  // Writing, to the other generation.
  input  wire                  write_i,       // Writes in this cycle.
  input  wire [ROW_BITS-1:0]   write_row_i,   // Where.
  input  wire [VALUE_BITS-1:0] write_value_i  // What.
);
  localparam LANE_BITS = $clog2(LANES);

  if (LANES < 2) begin : g_bad_lanes LANES_must_be_at_least_2 stop (); end

  function [LANES-1:0] lanes_with_bit(input integer position);
    integer lane;
    for (lane = 0; lane < LANES; lane = lane + 1) lanes_with_bit[lane] = (lane >> position) % 2 == 1;
  endfunction

  wire [LANES-1:0]     leader = low_match_i & high_match_i;
  wire [LANE_BITS-1:0] leading_lane;
  wire [ROW_BITS-1:0]  row;
  reg                  read_q;
  reg  [ROW_BITS-1:0]  row_q;

  genvar digit;
  for (digit = 0; digit < LANE_BITS; digit = digit + 1) begin : g_digit
    localparam [LANES-1:0] WITH_BIT = lanes_with_bit(digit);
    assign leading_lane[digit] = |(leader & WITH_BIT);
  end

  em_multiplexer #(.WIDTH(ROW_BITS), .COUNT(LANES)) row_select (.index_i(leading_lane), .words_i(rows_i), .word_o(row));

  always @(posedge clk_i) begin
    read_q <= |leader;
    row_q  <= row;
  end

  em_ram #(.WIDTH(VALUE_BITS), .DEPTH(2 * ROWS), .ADDRESS_BITS(ROW_BITS + 1), .ULTRA(ULTRA)) ram (
    .clk_i(clk_i), .write_i(write_i), .write_address_i({write_row_i, !read_half_i}), .data_i(write_value_i),
    .read_i(read_q), .read_address_i({row_q, read_half_i}), .advance_i(1'b1), .data_o(value_o));
endmodule
