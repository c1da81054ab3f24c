// Module 4. Joins each row with what memory has of it: offsets, words and states. From here to module 17 a vertex
// travels as {word, state, slot}.
module em_offset_receive #(
  parameter VERTICES    = 4,    // Vertex lanes.
  parameter STATE_BITS  = 32,   // Of a vertex's own properties.
  parameter WORD_BITS   = 32,   // Of a vertex's word in memory.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  // These follow from the others.
  parameter VERTEX_BITS = WORD_BITS + STATE_BITS + 32
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // What the block reads.
  input  wire       fetch_i,        // A pulse as new ranges are requested, which drops what is left of the old.
  input  wire [2:0] reads_i,        // Which of the three streams have anything. Offsets that are not read are zero.
  input  wire       partitioned_i,  // States come from memory, or are zero, in place of the vertex store's.

  // Rows.
  input  wire                           in_valid_i,
  output wire                           in_ready_o,
  input  wire                           in_last_i,    // Set on the block's last item.
  input  wire [VERTICES*32-1:0]         in_slots_i,   // Each vertex lane's slot.
  input  wire [VERTICES*STATE_BITS-1:0] in_states_i,  // Each vertex's properties, from the vertex store.

  // The streams of offsets, words and states.
  input  wire [2:0]             beat_valid_i,
  output wire [2:0]             beat_ready_o,
  input  wire [3*BEAT_BITS-1:0] beat_data_i,

  // The same rows, in the cycle in which all their parts are there.
  output wire                            out_valid_o,
  input  wire                            out_ready_i,
  output wire [VERTICES*32+31:0]         out_offsets_o,   // Vertex i's edges lie from offset i up to offset i + 1.
  output wire [VERTICES*VERTEX_BITS-1:0] out_vertices_o,  // The vertex in each vertex lane.
  output wire                            out_last_o
);
  localparam STATE_STRIDE = (STATE_BITS + 31) / 32 * 32;

  if (32 * VERTICES > BEAT_BITS) begin : g_bad_vertices a_beat_must_hold_an_offset_for_each_vertex_lane stop (); end

  wire [2:0]                       arrived;
  wire                             complete = &(arrived | ~reads_i);
  wire                             take = out_valid_o && out_ready_i;
  wire [VERTICES*32-1:0]           ends;
  wire [VERTICES*WORD_BITS-1:0]    words;
  wire [VERTICES*STATE_STRIDE-1:0] states;
  reg  [31:0]                      previous_q;  // Where the row before ended, and so where this one begins.

  em_unpacker #(.WIDTH(VERTICES * 32), .BEAT_BITS(BEAT_BITS)) offset_unpacker (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(fetch_i),
    .beat_valid_i(beat_valid_i[0]), .beat_ready_o(beat_ready_o[0]), .beat_data_i(beat_data_i[0+:BEAT_BITS]),
    .item_valid_o(arrived[0]), .item_ready_i(take), .item_data_o(ends));
  em_unpacker #(.WIDTH(VERTICES * WORD_BITS), .BEAT_BITS(BEAT_BITS)) word_unpacker (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(fetch_i),
    .beat_valid_i(beat_valid_i[1]), .beat_ready_o(beat_ready_o[1]), .beat_data_i(beat_data_i[BEAT_BITS+:BEAT_BITS]),
    .item_valid_o(arrived[1]), .item_ready_i(take), .item_data_o(words));
  em_unpacker #(.WIDTH(VERTICES * STATE_STRIDE), .BEAT_BITS(BEAT_BITS)) state_unpacker (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(fetch_i),
    .beat_valid_i(beat_valid_i[2]), .beat_ready_o(beat_ready_o[2]), .beat_data_i(beat_data_i[2*BEAT_BITS+:BEAT_BITS]),
    .item_valid_o(arrived[2]), .item_ready_i(take), .item_data_o(states));

  always @(posedge clk_i) begin
    if (take) previous_q <= in_last_i ? 32'd0 : ends[(VERTICES-1)*32+:32];
    if (reset_i) previous_q <= 32'd0;
  end

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    wire [STATE_BITS-1:0] stored = in_states_i[i*STATE_BITS+:STATE_BITS];
    wire [STATE_BITS-1:0] streamed = reads_i[2] ? states[i*STATE_STRIDE+:STATE_BITS] : {STATE_BITS{1'b0}};
    assign out_vertices_o[i*VERTEX_BITS+:VERTEX_BITS] =
        {words[i*WORD_BITS+:WORD_BITS], partitioned_i ? streamed : stored, in_slots_i[i*32+:32]};
  end

  wire unused = &{1'b0, states};

  assign out_offsets_o = reads_i[0] ? {ends, previous_q} : {(VERTICES + 1){32'd0}};
  assign out_last_o    = in_last_i;
  assign out_valid_o   = in_valid_i && complete;
  assign in_ready_o    = out_ready_i && complete;
endmodule
