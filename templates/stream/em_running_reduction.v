// Reduces a stream, one value on each enabled cycle, with a pipelined combining function that the parent supplies.
//
// A feedback loop can only add a value to the total of LATENCY or more steps before. So each of LEVELS stages first
// doubles the number of steps that a value covers, until the loop may skip that many.
module em_running_reduction #(
  parameter             WIDTH    = 32,              // Bits of a value and of the total.
  parameter             LATENCY  = 1,               // Enabled cycles that the function takes.
  parameter [WIDTH-1:0] IDENTITY = 0,               // What the function combines with a value to no effect.
  parameter             LEVELS   = $clog2(LATENCY)  // Doubling stages; the default is the fewest that serve.
) (
  input  wire                        clk_i,
  input  wire                        enable_i,   // While low, nothing moves; the function must hold too.

  input  wire                        restart_i,  // High with the first value of a reduction.
  input  wire [WIDTH-1:0]            value_i,    // Taken on each enabled cycle.

  // The reduction from the last restart_i through a value, (LEVELS + 1) * LATENCY enabled cycles after that value.
  output wire [WIDTH-1:0]            total_o,

  // To and from LEVELS + 1 copies of the function: the first stage's lowest, and the loop's highest.
  output wire [(LEVELS+1)*WIDTH-1:0] left_o,     // The operand that covers the earlier values.
  output wire [(LEVELS+1)*WIDTH-1:0] right_o,    // The operand that covers the later ones.
  input  wire [(LEVELS+1)*WIDTH-1:0] result_i    // The two combined, LATENCY enabled cycles later.
);
  if (LATENCY < 1) begin : g_bad_latency LATENCY_must_be_at_least_1 stop (); end
  if (LEVELS < $clog2(LATENCY)) begin : g_bad_levels LEVELS_must_be_at_least_log2_of_LATENCY stop (); end

  genvar level;
  for (level = 0; level <= LEVELS; level = level + 1) begin : g_level
    wire [WIDTH-1:0] value;
    wire             covers_restart;
    wire [WIDTH-1:0] earlier;

    if (level == 0) begin : g_input
      assign value          = value_i;
      assign covers_restart = restart_i;
    end else begin : g_doubled
      wire earlier_covers_restart;
      assign value = result_i[(level-1)*WIDTH+:WIDTH];
      em_delay #(.WIDTH(1), .DEPTH(1 << (level - 1))) earlier_flag (
        .clk_i(clk_i), .enable_i(enable_i),
        .data_i(g_level[level-1].covers_restart), .data_o(earlier_covers_restart));
      em_delay #(.WIDTH(1), .DEPTH(LATENCY)) flag (
        .clk_i(clk_i), .enable_i(enable_i),
        .data_i(g_level[level-1].covers_restart || earlier_covers_restart), .data_o(covers_restart));
    end

    em_delay #(.WIDTH(WIDTH), .DEPTH((1 << level) - (level == LEVELS ? LATENCY : 0))) history (
      .clk_i(clk_i), .enable_i(enable_i), .data_i(level == LEVELS ? total_o : value), .data_o(earlier));

    assign left_o[level*WIDTH+:WIDTH]  = covers_restart ? IDENTITY : earlier;
    assign right_o[level*WIDTH+:WIDTH] = value;
  end

  assign total_o = result_i[LEVELS*WIDTH+:WIDTH];
endmodule
