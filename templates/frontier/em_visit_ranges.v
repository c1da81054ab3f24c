// Tells a reader or a writer of vertex data which memory to cover: its whole range in a full sweep, and each visited
// granule of it in a thin one. Such a granule has eight steps or more, and so whole beats.
// Visits that follow each other without a gap make one range, which memory serves sooner.
module em_visit_ranges #(
  parameter STRIDE    = 192,  // The bits that a step takes in memory; a multiple of 64.
  parameter BEAT_BITS = 512   // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [3:0] shift_i,  // A granule has 2^shift_i steps.

  // The sweep. The levels stand still while it runs.
  input  wire        start_i,    // A pulse, if it uses the range.
  input  wire        uses_i,     // It does.
  input  wire        thin_i,
  input  wire [63:0] address_i,  // Of the whole range.
  input  wire [31:0] beats_i,
  output wire        idle_o,     // Every range so far has been started.

  // As em_walk gives them.
  input  wire        visit_valid_i,
  output wire        visit_ready_o,
  input  wire [31:0] visit_step_i,
  input  wire        visit_last_i,

  // To and from the reader or writer.
  output reg         start_o,
  output reg  [63:0] address_o,
  output reg  [31:0] beats_o,
  input  wire        busy_i      // Some burst of the last range has not yet begun.
);
  localparam integer BEATS_OF_8_STEPS = 8 * STRIDE / BEAT_BITS;

  if (STRIDE % 64 != 0) begin : g_bad_stride STRIDE_must_be_a_multiple_of_64 stop (); end

  reg  [31:0] next_beat_q, first_beat_q, end_beat_q, granule_beats_q;
  reg         has_next_q, waiting_q, adjoins_q;
  reg  [28:0] adjoining_q;  // In eights of steps.
  wire [31:0] next_beat;
  wire        extends_range = has_next_q && waiting_q && adjoins_q;
  wire        takes_next = extends_range || !waiting_q;
  wire        begins = waiting_q && !extends_range && !busy_i && !start_o;
  wire        unused = &{1'b0, visit_last_i, visit_step_i[2:0]};

  em_scale #(.FACTOR(BEATS_OF_8_STEPS)) scale (.value_i({3'd0, visit_step_i[31:3]}), .product_o(next_beat));

  always @(posedge clk_i) begin
    granule_beats_q <= BEATS_OF_8_STEPS[31:0] << (shift_i - 4'd3);
    if (visit_ready_o) {has_next_q, next_beat_q} <= {visit_valid_i && uses_i, next_beat};
    if (visit_ready_o) adjoins_q <= visit_step_i[31:3] == adjoining_q;
    if (visit_ready_o && visit_valid_i) adjoining_q <= visit_step_i[31:3] + (29'd1 << (shift_i - 4'd3));
    if (!waiting_q) first_beat_q <= next_beat_q;
    if (takes_next) {waiting_q, end_beat_q} <= {has_next_q, next_beat_q + granule_beats_q};
    if (begins) waiting_q <= 1'b0;
    start_o   <= thin_i ? begins : start_i;
    address_o <= address_i + (thin_i ? {32'd0, first_beat_q} << $clog2(BEAT_BITS / 8) : 64'd0);
    beats_o   <= thin_i ? end_beat_q - first_beat_q : beats_i;
    if (reset_i) {has_next_q, waiting_q, start_o} <= 3'b000;
  end

  assign visit_ready_o = !has_next_q || takes_next;
  assign idle_o        = !visit_valid_i && !has_next_q && !waiting_q && !start_o;
endmodule
