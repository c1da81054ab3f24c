// Finds what a pair's two ascending lists have in common. In each cycle it compares a group of one with a group of the
// other, every lane with every lane, and then leaves the one that ends lower. Of equal entries in a list, only the first
// counts. A pair that is not wanted has no lists, and takes one cycle.
module em_list_intersect #(
  parameter LANES     = 16,  // Of a group.
  parameter ID_BITS   = 19,  // Of a vertex.
  parameter WIDTH     = 19,  // Of an entry, which begins with a vertex.
  parameter STRIDE    = 32,  // Of a record.
  // These follow from the others.
  parameter LANE_BITS = $clog2(LANES)
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Pairs, from em_pair_ranges.
  input  wire               in_valid_i,
  output wire               in_ready_o,
  input  wire [ID_BITS-1:0] in_vertex_i,
  input  wire [ID_BITS-1:0] in_neighbor_i,
  input  wire               in_wanted_i,
  input  wire [STRIDE-1:0]  in_record_i,

  // The vertex's list, and the neighbour's.
  input  wire [1:0]               list_valid_i,
  output wire [1:0]               list_ready_o,
  input  wire [2*LANES*WIDTH-1:0] list_entries_i,
  input  wire [2*LANES-1:0]       list_mask_i,
  input  wire [1:0]               list_last_i,

  // The groups that were compared.
  output wire                       out_valid_o,
  input  wire                       out_ready_i,
  output wire [ID_BITS-1:0]         out_vertex_o,
  output wire [ID_BITS-1:0]         out_neighbor_o,
  output wire [STRIDE-1:0]          out_record_o,
  output wire [LANES*WIDTH-1:0]     out_near_o,    // The vertex's.
  output wire [LANES*WIDTH-1:0]     out_far_o,     // The neighbour's.
  output reg  [LANES-1:0]           out_hits_o,    // The lanes of the first whose vertex the second has too.
  output reg  [LANES*LANE_BITS-1:0] out_places_o,  // For each, its lane there.
  output wire                       out_last_o     // The pair has no more.
);
  if (WIDTH < ID_BITS) begin : g_bad_width WIDTH_must_be_at_least_ID_BITS stop (); end

  wire [1:0]               valid, is_last, leaves;
  wire [2*LANES*WIDTH-1:0] entries;
  wire [2*LANES-1:0]       masks;

  genvar s, j;
  for (s = 0; s < 2; s = s + 1) begin : g_list
    wire [LANES*WIDTH-1:0]       group = list_entries_i[s*LANES*WIDTH+:LANES*WIDTH];
    reg  [ID_BITS-1:0]           earlier_q;
    reg                          goes_on_q;
    wire [LANES*WIDTH+WIDTH-1:0] shifted = {group, {WIDTH{1'b0}}};
    wire [LANES:0]               follows = {list_mask_i[s*LANES+:LANES], goes_on_q};
    wire [LANES-1:0]             firsts;
    wire                         unused = &{1'b0, shifted};

    for (j = 0; j < LANES; j = j + 1) begin : g_lane
      wire [ID_BITS-1:0] previous = j == 0 ? earlier_q : shifted[j*WIDTH+:ID_BITS];
      assign firsts[j] = follows[j+1] && !(follows[j] && previous == group[j*WIDTH+:ID_BITS]);
    end

    always @(posedge clk_i) begin
      if (list_valid_i[s] && list_ready_o[s]) {earlier_q, goes_on_q} <= {group[(LANES-1)*WIDTH+:ID_BITS], !list_last_i[s]};
      if (reset_i) goes_on_q <= 1'b0;
    end

    em_skid_buffer #(.WIDTH(LANES * (WIDTH + 1) + 1)) groups (
      .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(list_valid_i[s]), .in_ready_o(list_ready_o[s]),
      .in_data_i({group, firsts, list_last_i[s]}), .out_valid_o(valid[s]), .out_ready_i(leaves[s]),
      .out_data_o({entries[s*LANES*WIDTH+:LANES*WIDTH], masks[s*LANES+:LANES], is_last[s]}));
  end

  assign {out_far_o, out_near_o} = entries;

  integer near, far;
  always @* begin
    {out_hits_o, out_places_o} = {(LANES + LANES * LANE_BITS){1'b0}};
    for (near = 0; near < LANES; near = near + 1) begin
      for (far = 0; far < LANES; far = far + 1) begin
        if (in_wanted_i && masks[near] && masks[LANES+far] &&
            out_near_o[near*WIDTH+:ID_BITS] == out_far_o[far*WIDTH+:ID_BITS]) begin
          out_hits_o[near] = 1'b1;
          out_places_o[near*LANE_BITS+:LANE_BITS] = out_places_o[near*LANE_BITS+:LANE_BITS] | far[LANE_BITS-1:0];
        end
      end
    end
  end

  // A list's last group stays until the other's has come.
  wire [ID_BITS-1:0] near_top = out_near_o[(LANES-1)*WIDTH+:ID_BITS], far_top = out_far_o[(LANES-1)*WIDTH+:ID_BITS];
  wire               compares = out_valid_o && out_ready_i && in_wanted_i;

  assign leaves[0]   = compares && (is_last[1] || (!is_last[0] && near_top <= far_top));
  assign leaves[1]   = compares && (is_last[0] || (!is_last[1] && far_top <= near_top));
  assign out_valid_o = in_valid_i && (&valid || !in_wanted_i);
  assign out_last_o  = !in_wanted_i || &is_last;
  assign in_ready_o  = out_valid_o && out_ready_i && out_last_o;
  assign {out_vertex_o, out_neighbor_o, out_record_o} = {in_vertex_i, in_neighbor_i, in_record_i};
endmodule
