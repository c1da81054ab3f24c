// Turns the controller's sweep into blocks, and gives each module its ranges of memory for each.
//
// A graph that fits on chip is one block. A partitioned graph's blocks are listed in memory. A block sweeps some rows
// over the edges from one partition, whose values are in one half of the cache, while the next partition's fill the
// other. All but the final blocks leave partial results, the carries, in memory.
module em_block_sequencer #(
  parameter VERTICES         = 4,    // Vertex lanes.
  parameter READS_VERTEX     = 0,    // 1 if Process reads its own vertex, so that every block needs the states.
  parameter BURST            = 16,   // The most beats that one request asks for.
  parameter BEAT_BITS        = 512,  // Of the memory port.
  parameter IDLERS           = 2,    // The modules that a block's end waits for.
  parameter DESCRIPTOR_BEATS = 1     // What a block takes of the list.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The controller's handshake.
  input  wire start_i,        // A pulse that begins a sweep.
  input  wire resume_i,       // A pulse that begins its next block.
  output reg  done_o,         // A pulse at the end of a block.
  output wire more_blocks_o,  // The sweep has another.

  // The graph, from the host's registers.
  input  wire            partitioned_i,   // It is larger than the chip.
  input  wire [31:0]     graph_rows_i,    // Its rows.
  input  wire [31:0]     column_beats_i,  // The length of a buffer with a word for each vertex.
  input  wire [63:0]     states_i,        // The address of a partitioned graph's states.
  input  wire [63:0]     carries_i,       // That of its carries.
  input  wire [2*64-1:0] values_i,        // Those of the two generations of its values.

  // The sweep, from the controller's state.
  input  wire        half_i,            // The generation of values that it reads.
  input  wire        is_first_i,        // It is the run's first, so there are no states to read.
  input  wire        loads_i,           // It reads a word for each vertex from the column.
  input  wire        saves_i,           // It writes one there.
  input  wire        reads_edges_i,     // It is more than a loop over vertices.
  input  wire        reads_weights_i,   // It reads their weights too.
  input  wire        writes_cache_i,    // It gives vertices new values.
  input  wire        repeats_i,  // The next probably reads the same edges, so they are fetched while this one drains.
  input  wire [63:0] column_i,          // The address of the column.
  input  wire [63:0] offsets_i,         // That of the offsets.
  input  wire [63:0] neighbors_i,       // That of the neighbours.
  input  wire [31:0] neighbor_beats_i,  // Their length.
  input  wire [63:0] weights_i,         // The address of the weights.
  input  wire [31:0] weight_beats_i,    // Their length.
  input  wire [63:0] blocks_i,          // The address of the list of blocks.
  input  wire [31:0] block_count_i,     // Its length, in blocks.

  // The block, for the other modules.
  output reg         sweep_o,       // A pulse that starts it.
  output reg         fetch_o,       // A pulse that starts its reads, unless they were started early.
  output reg         fill_o,        // A pulse that starts the filling of the cache.
  output wire        flush_o,       // Drops edges that were fetched early in vain.
  output reg  [31:0] first_row_o,   // Its first row.
  output reg  [31:0] rows_o,        // How many it has.
  output reg  [31:0] fill_rows_o,   // How many are filled.
  output reg  [2:0]  reads_o,       // Whether it reads offsets, words and states.
  output reg         has_carry_o,   // Its words are the carries of earlier blocks.
  output reg         is_final_o,    // It updates its vertices.
  output reg         read_half_o,   // The half of the cache that it reads. The other is written meanwhile.

  // Its ranges of memory, each an address and a length, which is 0 if it is not used.
  output reg  [63:0] offset_read_address_o,
  output reg  [31:0] offset_read_beats_o,
  output reg  [63:0] word_read_address_o,
  output reg  [31:0] word_read_beats_o,
  output reg  [63:0] state_read_address_o,
  output reg  [31:0] state_read_beats_o,
  output reg  [63:0] neighbor_read_address_o,
  output reg  [31:0] neighbor_read_beats_o,
  output reg  [63:0] weight_read_address_o,
  output reg  [31:0] weight_read_beats_o,
  output reg  [63:0] fill_read_address_o,
  output reg  [31:0] fill_read_beats_o,
  output reg  [63:0] word_write_address_o,
  output reg  [31:0] word_write_beats_o,
  output reg  [63:0] state_write_address_o,
  output reg  [31:0] state_write_beats_o,

  // How the block is getting on.
  input  wire              drained_i,      // A pulse once module 8 needs no more edges.
  input  wire              updated_i,      // A pulse once module 17 is done.
  input  wire [IDLERS-1:0] idle_i,         // Those that write memory or fill the cache have nothing left.
  input  wire              memory_idle_i,  // No read is on its way.

  // Requests for the list of blocks.
  output wire        request_valid_o,
  input  wire        request_ready_i,
  output wire [63:0] request_address_o,  // In bytes.
  output wire [7:0]  request_length_o,   // The beats, less one, as in AXI.

  // The list. Offsets and lengths are in beats.
  input  wire        block_valid_i,
  output wire        block_ready_o,
  input  wire [31:0] block_first_row_i,         // The first row that is swept.
  input  wire [31:0] block_rows_i,              // How many are; 0 in a block that only fills.
  input  wire [31:0] block_state_offset_i,      // Where those rows' states lie.
  input  wire [31:0] block_state_beats_i,
  input  wire [31:0] block_word_offset_i,       // Where their words do.
  input  wire [31:0] block_word_beats_i,
  input  wire [31:0] block_offsets_offset_i,    // Where their offsets do.
  input  wire [31:0] block_neighbor_offset_i,   // Where their neighbours do.
  input  wire [31:0] block_neighbor_beats_i,
  input  wire [31:0] block_weight_offset_i,     // Where their weights do.
  input  wire [31:0] block_weight_beats_i,
  input  wire [31:0] block_fill_offset_i,       // Where the values to fill lie.
  input  wire [31:0] block_fill_beats_i,
  input  wire [31:0] block_fill_rows_i,         // How many rows those make; may be 0.
  input  wire        block_has_carry_i,         // An earlier block left partial reductions for these rows.
  input  wire        block_is_final_i,          // This one updates them.
  input  wire        block_swaps_i              // It is the first to read the partition that was filled last.
);
  localparam [2:0] IDLE = 3'd0, READ = 3'd1, CONFIGURE = 3'd2, FLUSH = 3'd3, LAUNCH = 3'd4, RUN = 3'd5;
  localparam ROWS_SHIFT = $clog2(BEAT_BITS / 32 / VERTICES);
  localparam LIST_SHIFT = $clog2(DESCRIPTOR_BEATS);

  if (32 * VERTICES > BEAT_BITS) begin : g_bad_vertices a_beat_must_hold_an_offset_for_each_vertex_lane stop (); end
  if (DESCRIPTOR_BEATS != 1 << LIST_SHIFT) begin : g_bad_list DESCRIPTOR_BEATS_must_be_a_power_of_2 stop (); end

  reg [2:0]   mode_q;
  reg [31:0]  blocks_left_q;
  reg         awaits_update_q, prefetched_q;
  reg [1:0]   quiet_q;
  reg         sweeps_q, fills_q;

  // The rest of the current block's descriptor.
  reg [31:0] state_offset, state_beats, word_offset, word_beats, offsets_offset;
  reg [31:0] neighbor_offset, neighbor_beats, weight_offset, weight_beats, fill_offset, fill_beats;
  reg        swaps;

  wire [63:0] old_values = half_i ? values_i[127:64] : values_i[63:0];
  wire [63:0] new_values = half_i ? values_i[63:0] : values_i[127:64];
  wire        reads_words = loads_i || has_carry_o;
  wire        reads_states = partitioned_i && !is_first_i && (is_final_o || READS_VERTEX != 0);
  wire        writes_words = saves_i || (partitioned_i && (!is_final_o || writes_cache_i));
  wire        same_edges = reads_edges_i && offsets_i == offset_read_address_o &&
                           reads_weights_i == (weight_read_beats_o != 32'd0);

  // Gives {beats, address}.
  function [95:0] range(input used, input [63:0] base, input [31:0] offset, input [31:0] beats);
    range = {used ? beats : 32'd0, base + ({32'd0, offset} << $clog2(BEAT_BITS / 8))};
  endfunction

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(start_i && partitioned_i),
    .address_i(blocks_i), .beats_i(block_count_i << LIST_SHIFT),
    .burst_valid_o(request_valid_o), .burst_ready_i(request_ready_i),
    .burst_address_o(request_address_o), .burst_length_o(request_length_o));

  always @(posedge clk_i) begin
    {sweep_o, fetch_o, fill_o, done_o} <= 4'd0;
    quiet_q <= {quiet_q[0], flush_o && memory_idle_i};
    if (updated_i) awaits_update_q <= 1'b0;

    case (mode_q)
      IDLE: begin
        if (resume_i) begin
          mode_q <= READ;
        end else if (start_i && partitioned_i) begin
          blocks_left_q <= block_count_i;
          mode_q        <= READ;
        end else if (start_i) begin
          {first_row_o, state_offset, state_beats, word_offset, offsets_offset, neighbor_offset, weight_offset} <= 0;
          {fill_offset, fill_beats, fill_rows_o} <= 0;
          {rows_o, word_beats} <= {graph_rows_i, column_beats_i};
          {neighbor_beats, weight_beats} <= {neighbor_beats_i, weight_beats_i};
          {has_carry_o, is_final_o, swaps} <= 3'b010;
          {sweeps_q, fills_q} <= 2'b10;
          mode_q <= prefetched_q && !same_edges ? FLUSH : LAUNCH;
        end
      end
      READ: begin
        if (block_valid_i) begin
          {first_row_o, rows_o, offsets_offset} <= {block_first_row_i, block_rows_i, block_offsets_offset_i};
          {state_offset, state_beats} <= {block_state_offset_i, block_state_beats_i};
          {word_offset, word_beats} <= {block_word_offset_i, block_word_beats_i};
          {neighbor_offset, neighbor_beats} <= {block_neighbor_offset_i, block_neighbor_beats_i};
          {weight_offset, weight_beats} <= {block_weight_offset_i, block_weight_beats_i};
          {fill_offset, fill_beats, fill_rows_o} <= {block_fill_offset_i, block_fill_beats_i, block_fill_rows_i};
          {has_carry_o, is_final_o, swaps} <= {block_has_carry_i, block_is_final_i, block_swaps_i};
          blocks_left_q <= blocks_left_q - 32'd1;
          mode_q        <= CONFIGURE;
        end
      end
      CONFIGURE: begin
        sweeps_q <= rows_o != 32'd0;
        fills_q  <= fill_rows_o != 32'd0;
        if (swaps) read_half_o <= !read_half_o;
        mode_q <= LAUNCH;
      end
      FLUSH: begin
        prefetched_q <= 1'b0;
        if (&quiet_q && memory_idle_i) mode_q <= LAUNCH;
      end
      LAUNCH: begin
        reads_o <= {reads_states, reads_words, reads_edges_i};
        {offset_read_beats_o, offset_read_address_o} <=
            range(reads_edges_i, offsets_i, offsets_offset, ((rows_o - 32'd1) >> ROWS_SHIFT) + 32'd1);
        {word_read_beats_o, word_read_address_o} <=
            range(reads_words, loads_i ? column_i : carries_i, word_offset, word_beats);
        {state_read_beats_o, state_read_address_o} <= range(reads_states, states_i, state_offset, state_beats);
        {neighbor_read_beats_o, neighbor_read_address_o} <=
            range(reads_edges_i, neighbors_i, neighbor_offset, neighbor_beats);
        {weight_read_beats_o, weight_read_address_o} <= range(reads_weights_i, weights_i, weight_offset, weight_beats);
        {fill_read_beats_o, fill_read_address_o} <= range(1'b1, old_values, fill_offset, fill_beats);
        {word_write_beats_o, word_write_address_o} <=
            range(writes_words, saves_i ? column_i : !is_final_o ? carries_i : new_values, word_offset, word_beats);
        {state_write_beats_o, state_write_address_o} <=
            range(partitioned_i && is_final_o && !saves_i, states_i, state_offset, state_beats);
        if (!partitioned_i) read_half_o <= half_i;
        {sweep_o, fetch_o, fill_o} <= {sweeps_q, sweeps_q && !prefetched_q, fills_q};
        {awaits_update_q, prefetched_q} <= {sweeps_q, 1'b0};
        mode_q <= RUN;
      end
      default: begin
        if (drained_i && repeats_i && !partitioned_i) {fetch_o, prefetched_q} <= 2'b11;
        if ((updated_i || !awaits_update_q) && !fill_o && &idle_i) {done_o, mode_q} <= {1'b1, IDLE};
      end
    endcase

    if (reset_i) begin
      {sweep_o, fetch_o, fill_o, done_o, prefetched_q, read_half_o} <= 6'd0;
      mode_q        <= IDLE;
      blocks_left_q <= 32'd0;
    end
  end

  assign flush_o       = mode_q == FLUSH;
  assign block_ready_o = mode_q == READ;
  assign more_blocks_o = blocks_left_q != 32'd0;
endmodule
