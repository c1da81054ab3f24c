// Carries out the host's commands for a sweep's edges, in order. A block of lines goes on at one line a cycle, as long
// as they and their weights have arrived. The host has ruled out every other reason to stall.
//
// A graph beyond the chip has its sources in tiles, which take turns in the two halves of the source store. One
// command asks for a tile, in the half that this engine has done with, and a later one waits until it is there.
module em_line_sequencer #(
  parameter PIPELINES   = 1,  // Engines.
  parameter WEIGHT_BITS = 1,  // Of a whole line's weights.
  parameter READ_DELAY  = 4   // From a line's order until it has read its sources.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The levels stand still while it runs.
  input  wire       start_i,          // A pulse.
  input  wire       reads_edges_i,    // Else there is nothing to do.
  input  wire [7:0] tiles_i,          // It stops after so many tiles of destinations; 0 for never.
  input  wire       reads_weights_i,
  input  wire       partitioned_i,    // The sources come in tiles.
  input  wire       half_i,           // Else, the half of the source store that holds them.
  output wire       idle_o,           // The sweep's last command has been carried out.

  // The others.
  input  wire [1:0]           freed_i,     // A pulse for each buffer of accumulators, once it has been drained.
  output wire                 released_o,  // A pulse: this engine has done with the half that the next tile takes.
  input  wire [PIPELINES-1:0] filled_i,    // A pulse from each engine, once its share of a tile is here.

  // Commands.
  input  wire        command_valid_i,
  output wire        command_ready_o,
  input  wire [2:0]  command_kind_i,
  input  wire [15:0] command_count_i,            // Of lines, or of a tile's rows.
  input  wire [15:0] command_source_row_i,       // What offsets count from; or the low half of a tile's first beat.
  input  wire [15:0] command_destination_row_i,  // Likewise; or the high half.
  input  wire [2:0]  command_extra_planes_i,     // Beyond the four of the narrowest line.
  input  wire        command_buffer_i,           // Of accumulators.
  input  wire        command_opens_i,            // It is the first to use that buffer for a tile of destinations.
  input  wire        command_closes_i,           // It is the last.
  input  wire        command_last_i,             // Of the sweep.

  // Each line's order, with the fields of its command.
  output wire        order_valid_o,
  input  wire        order_ready_i,
  output wire [15:0] order_source_row_o,
  output wire [15:0] order_destination_row_o,
  output wire [2:0]  order_extra_planes_o,
  output wire        order_half_o,
  output wire        order_own_o,     // The line brings each destination its own value, and no edges.
  output wire        order_buffer_o,
  output wire        order_closes_o,  // It is its tile's last line.

  // Each line's weights, which leave with its order.
  input  wire                   weights_valid_i,
  output wire                   weights_ready_o,
  input  wire [WEIGHT_BITS-1:0] weights_weights_i,
  output wire                   weighed_valid_o,
  output wire [WEIGHT_BITS-1:0] weighed_weights_o,

  // Tiles to load.
  output wire        load_valid_o,
  input  wire        load_ready_i,
  output wire [31:0] load_first_beat_o,
  output wire [15:0] load_rows_o
);
  localparam [2:0] PADDING = 3'd0, LINES = 3'd1, OWN_LINES = 3'd2, LOAD = 3'd3, AWAIT = 3'd4;

  reg        running_q, begun_q, tile_half_q;
  reg [15:0] line_q;  // Of the command, from 1.
  reg [1:0]  in_use_q;
  reg [7:0]  tiles_left_q;

  wire tile_is_here;
  wire active = running_q && command_valid_i;
  wire is_final = line_q == command_count_i;
  wire opens = command_opens_i && !begun_q;
  wire issues = order_valid_o && order_ready_i;
  wire closes = issues && order_closes_o;
  wire loads = load_valid_o && load_ready_i;
  wire swaps = active && command_kind_i == AWAIT && tile_is_here;
  wire finishes = (issues && is_final) || loads || swaps;

  em_barrier #(.MEMBERS(PIPELINES)) tile (
    .clk_i(clk_i), .reset_i(reset_i), .arrives_i(filled_i), .open_o(tile_is_here), .passes_i(swaps));
  em_flag_delay #(.DEPTH(READ_DELAY)) last_read (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(loads), .flag_o(released_o));

  always @(posedge clk_i) begin
    if (issues) {begun_q, line_q} <= is_final ? 17'd1 : {1'b1, line_q + 16'd1};
    if (swaps) tile_half_q <= !tile_half_q;
    if (closes && tiles_left_q != 8'd0) tiles_left_q <= tiles_left_q - 8'd1;
    if ((finishes && command_last_i) || (closes && tiles_left_q == 8'd1)) running_q <= 1'b0;
    if (start_i) {running_q, tile_half_q, tiles_left_q} <= {reads_edges_i, 1'b1, tiles_i};
    in_use_q <= (in_use_q & ~freed_i) | (issues && opens ? {command_buffer_i, !command_buffer_i} : 2'b00);
    if (reset_i) {running_q, in_use_q, begun_q, line_q} <= 20'd1;
  end

  assign idle_o          = !running_q;
  assign command_ready_o = finishes || command_kind_i == PADDING;
  assign order_valid_o   = active && (command_kind_i == LINES || command_kind_i == OWN_LINES) &&
                           !(opens && in_use_q[command_buffer_i]) && (weights_valid_i || !reads_weights_i);
  assign weights_ready_o = issues && reads_weights_i;
  assign load_valid_o    = active && command_kind_i == LOAD;

  assign order_source_row_o      = command_source_row_i;
  assign order_destination_row_o = command_destination_row_i;
  assign order_extra_planes_o    = command_extra_planes_i;
  assign order_half_o            = partitioned_i ? tile_half_q : half_i;
  assign order_own_o             = command_kind_i == OWN_LINES;
  assign order_buffer_o          = command_buffer_i;
  assign order_closes_o          = command_closes_i && is_final;
  assign weighed_valid_o         = issues;
  assign weighed_weights_o       = weights_weights_i;
  assign load_first_beat_o       = {command_destination_row_i, command_source_row_i};
  assign load_rows_o             = command_count_i;
endmodule
