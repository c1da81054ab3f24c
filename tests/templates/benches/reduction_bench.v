// Every running total is right, with an adder of any latency, random restarts and a random enable.
module reduction_bench;
  parameter LATENCY = 1;
  localparam LEVELS = $clog2(LATENCY);
  localparam DELAY = (LEVELS + 1) * LATENCY;
  localparam WIDTH = 24;

  wire clk, reset, enable;
  wire [WIDTH-1:0] total;
  wire [(LEVELS+1)*WIDTH-1:0] left, right, result;
  reg restart = 1'b1;
  reg [WIDTH-1:0] value = 1;
  reg [WIDTH-1:0] expected[0:4095];
  integer step = 0;

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(enable), .accept_o(),
    .checked_i(enable && step >= DELAY), .right_i(total == expected[step-DELAY]));

  em_running_reduction #(.WIDTH(WIDTH), .LATENCY(LATENCY)) reduction (
    .clk_i(clk), .enable_i(enable), .restart_i(restart), .value_i(value), .total_o(total),
    .left_o(left), .right_o(right), .result_i(result));

  genvar level;
  for (level = 0; level <= LEVELS; level = level + 1) begin : g_adder
    em_delay #(.WIDTH(WIDTH), .DEPTH(LATENCY)) stages (
      .clk_i(clk), .enable_i(enable), .data_i(left[level*WIDTH+:WIDTH] + right[level*WIDTH+:WIDTH]),
      .data_o(result[level*WIDTH+:WIDTH]));
  end

  always @(posedge clk) if (enable) begin
    expected[step] <= restart ? value : expected[step-1] + value;
    step           <= step + 1;
    value          <= $random;
    restart        <= ($random & (step[7] ? 31 : 1)) == 0;
  end
endmodule
