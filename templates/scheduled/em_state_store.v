// Each vertex's own properties, for a graph on chip. Beyond the chip, it passes on the states that came from memory.
module em_state_store #(
  parameter VERTICES   = 6,      // Vertex lanes.
  parameter STATE_BITS = 64,     // Of a vertex's own properties.
  parameter STEPS      = 16384,  // The most that it holds.
  parameter ULTRA      = 1       // 1 for UltraRAM, 0 for block RAM.
) (
  input  wire clk_i,

  input  wire partitioned_i,  // The graph is beyond the chip.

  // Steps, as em_drain gives them.
  input  wire                           in_valid_i,
  input  wire [VERTICES-1:0]            in_ends_i,
  input  wire                           in_last_i,
  input  wire [31:0]                    in_step_i,
  input  wire [VERTICES*32-1:0]         in_words_i,
  input  wire [VERTICES*STATE_BITS-1:0] in_states_i,

  // The same, two cycles later.
  output wire                           out_valid_o,
  output wire [VERTICES-1:0]            out_ends_o,
  output wire                           out_last_o,
  output wire [31:0]                    out_step_o,
  output wire [VERTICES*32-1:0]         out_words_o,
  output wire [VERTICES*STATE_BITS-1:0] out_states_o,

  // The update's results.
  input  wire                           write_valid_i,
  input  wire [31:0]                    write_step_i,
  input  wire [VERTICES*STATE_BITS-1:0] write_states_i
);
  localparam BITS = $clog2(STEPS), WIDTH = VERTICES * STATE_BITS;

  if (STEPS < 2) begin : g_bad_steps STEPS_must_be_at_least_2 stop (); end

  wire [WIDTH-1:0] stored, streamed;
  wire             unused = &{1'b0, write_step_i};

  em_ram #(.WIDTH(WIDTH), .DEPTH(STEPS), .ADDRESS_BITS(BITS), .ULTRA(ULTRA)) ram (
    .clk_i(clk_i), .write_i(write_valid_i && !partitioned_i), .write_address_i(write_step_i[BITS-1:0]),
    .data_i(write_states_i), .read_i(in_valid_i && !partitioned_i), .read_address_i(in_step_i[BITS-1:0]),
    .advance_i(1'b1), .data_o(stored));
  em_delay #(.WIDTH(WIDTH + VERTICES * 33 + 34), .DEPTH(2)) step_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i({in_valid_i, in_ends_i, in_last_i, in_step_i, in_words_i, in_states_i}),
    .data_o({out_valid_o, out_ends_o, out_last_o, out_step_o, out_words_o, streamed}));

  assign out_states_o = partitioned_i ? streamed : stored;
endmodule
