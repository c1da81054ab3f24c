// Joins each wanted pair with the bounds of its neighbour's list, and asks for both its lists. If the neighbour's is
// empty, the pair is no longer wanted.
module em_pair_ranges #(
  parameter LANES   = 16,  // Of a group of offsets.
  parameter ID_BITS = 19,  // Of a vertex.
  parameter STRIDE  = 32   // Of a record.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Pairs, from em_pair_source.
  input  wire               in_valid_i,
  output wire               in_ready_o,
  input  wire [ID_BITS-1:0] in_vertex_i,
  input  wire [ID_BITS-1:0] in_neighbor_i,
  input  wire               in_wanted_i,
  input  wire [STRIDE-1:0]  in_record_i,
  input  wire [31:0]        in_first_i,  // Where the vertex's own list lies.
  input  wire [31:0]        in_end_i,

  // For each that is wanted, the one or two groups that hold those bounds.
  input  wire                bounds_valid_i,
  output wire                bounds_ready_o,
  input  wire [LANES*32-1:0] bounds_entries_i,
  input  wire [LANES-1:0]    bounds_mask_i,
  input  wire                bounds_last_i,

  // The vertex's list, and the neighbour's.
  output wire [1:0]      list_valid_o,
  input  wire [1:0]      list_ready_i,
  output wire [2*32-1:0] list_first_o,
  output wire [2*32-1:0] list_end_o,

  // Pairs.
  output wire               out_valid_o,
  input  wire               out_ready_i,
  output wire [ID_BITS-1:0] out_vertex_o,
  output wire [ID_BITS-1:0] out_neighbor_o,
  output wire               out_wanted_o,
  output wire [STRIDE-1:0]  out_record_o
);
  localparam LANE_BITS = $clog2(LANES);

  if (ID_BITS < LANE_BITS) begin : g_bad_ids ID_BITS_must_number_a_group stop (); end

  reg  [31:0]              earlier_q;  // The last offset of the group before.
  wire [(LANES+1)*32-1:0]  offsets = {bounds_entries_i, |in_neighbor_i ? earlier_q : 32'd0};
  wire [63:0]              bounds = offsets[in_neighbor_i[LANE_BITS-1:0]*32+:64];
  wire                     is_whole = !in_wanted_i || (bounds_valid_i && bounds_last_i);
  wire                     enters, valid, was_wanted;
  wire                     moves = valid && out_ready_i && &list_ready_i;
  wire                     unused = &{1'b0, bounds_mask_i};

  always @(posedge clk_i) if (bounds_valid_i && bounds_ready_o) earlier_q <= bounds_entries_i[(LANES-1)*32+:32];

  em_skid_buffer #(.WIDTH(2 * ID_BITS + STRIDE + 129)) pairs (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(in_valid_i && is_whole), .in_ready_o(enters),
    .in_data_i({in_vertex_i, in_neighbor_i, in_wanted_i, in_record_i, bounds[31:0], in_first_i, bounds[63:32], in_end_i}),
    .out_valid_o(valid), .out_ready_i(moves),
    .out_data_o({out_vertex_o, out_neighbor_o, was_wanted, out_record_o, list_first_o, list_end_o}));

  assign in_ready_o     = enters && is_whole;
  assign bounds_ready_o = enters && in_valid_i && in_wanted_i;
  assign out_wanted_o   = was_wanted && list_first_o[63:32] != list_end_o[63:32];
  assign out_valid_o    = valid && &list_ready_i;
  assign list_valid_o   = {2{moves && out_wanted_o}};
endmodule
