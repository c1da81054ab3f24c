// Cuts the edges' records into each vertex's pieces, one for each group that it has edges in. A record begins with a key
// and, if FLAGGED, a bit that says whether it counts.
//
// A pass over a vertex's keys may have more different ones than em_tally_table takes. They are then split in two classes
// by their lowest bit, and each is read again for a pass of its own; a class that is still too large is split by its next
// bit, and so on. Only a vertex with more than LIMIT edges has to wait to hear of that.
module em_tally_source #(
  parameter LANES    = 16,    // Of a group.
  parameter KEY_BITS = 32,
  parameter FLAGGED  = 0,
  parameter STRIDE   = 32,    // What a record takes in memory.
  parameter LIMIT    = 2048,  // The different keys that a pass can take.
  // These follow from the others.
  parameter WIDTH    = KEY_BITS + FLAGGED
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The errand.
  input  wire        start_i,  // A pulse.
  input  wire [31:0] edges_i,  // How many there are. It stands still meanwhile.

  // What em_tally_table says of each pass that does not close its vertex.
  input  wire judged_i,   // A pulse.
  input  wire dropped_i,  // It had no room for some key.

  // Where each vertex's edges end.
  input  wire        offset_valid_i,
  output wire        offset_ready_o,
  input  wire [31:0] offset_data_i,

  // All the records, a group at a time.
  input  wire                    group_valid_i,
  output wire                    group_ready_o,
  input  wire [LANES*STRIDE-1:0] group_data_i,

  // To and from em_list_fetch, for a vertex's later passes.
  output wire                   range_valid_o,
  input  wire                   range_ready_i,
  output reg  [31:0]            range_first_o,
  output reg  [31:0]            range_end_o,
  input  wire                   again_valid_i,
  output wire                   again_ready_o,
  input  wire [LANES*WIDTH-1:0] again_entries_i,
  input  wire [LANES-1:0]       again_mask_i,
  input  wire                   again_last_i,

  // Pieces.
  output wire                      out_valid_o,
  input  wire                      out_ready_i,
  output wire [LANES*KEY_BITS-1:0] out_keys_o,
  output wire [LANES-1:0]          out_mask_o,   // The lanes that count in this pass.
  output wire                      out_last_o,   // The pass ends.
  output wire                      out_closes_o  // So does the vertex.
);
  localparam [2:0] FIRST = 3'd0, WAIT = 3'd1, CLIMB = 3'd2, ASK = 3'd3, AGAIN = 3'd4, CLOSE = 3'd5;
  localparam [31:0] MOST_EDGES = LIMIT;

  if (WIDTH > STRIDE) begin : g_bad_stride STRIDE_must_hold_a_key_and_its_flag stop (); end

  reg [2:0]          mode_q;
  reg [31:0]         previous_q;
  reg [KEY_BITS-1:0] tested_q, class_q;  // A pass takes the keys that have these values in the bits that are tested.

  wire             has_mask, is_last, is_long, ends_all;
  wire [LANES-1:0] mask;
  wire [63:0]      range;
  wire             first_valid = has_mask && (group_valid_i || ~|mask);
  wire             first_moves = mode_q == FIRST && first_valid && out_ready_i;

  wire [KEY_BITS-1:0] top_bit = tested_q & ~(tested_q >> 1);

  em_group_masks #(.LANES(LANES), .TAG_BITS(66)) masks (
    .clk_i(clk_i), .reset_i(reset_i), .range_valid_i(offset_valid_i), .range_ready_o(offset_ready_o),
    .range_first_i(previous_q), .range_end_i(offset_data_i),
    .range_tag_i({previous_q, offset_data_i, offset_data_i - previous_q > MOST_EDGES, offset_data_i == edges_i}),
    .out_valid_o(has_mask), .out_ready_i(first_moves), .out_mask_o(mask), .out_last_o(is_last),
    .out_tag_o({range, is_long, ends_all}));

  genvar j;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    wire [WIDTH-1:0] first = group_data_i[j*STRIDE+:WIDTH], again = again_entries_i[j*WIDTH+:WIDTH];
    wire             is_of_class = (again[KEY_BITS-1:0] & tested_q) == class_q;
    wire             in_first = mode_q == FIRST && mask[j] && (FLAGGED == 0 || first[WIDTH-1]);
    wire             in_later = mode_q == AGAIN && again_mask_i[j] && is_of_class && (FLAGGED == 0 || again[WIDTH-1]);
    assign out_keys_o[j*KEY_BITS+:KEY_BITS] = mode_q == AGAIN ? again[KEY_BITS-1:0] : first[KEY_BITS-1:0];
    assign out_mask_o[j] = in_first || in_later;
  end

  always @(posedge clk_i) begin
    if (start_i) previous_q <= 32'd0;
    if (offset_valid_i && offset_ready_o) previous_q <= offset_data_i;

    case (mode_q)
      FIRST: begin
        {range_first_o, range_end_o, tested_q, class_q} <= {range, {(2 * KEY_BITS){1'b0}}};
        if (first_moves && is_last && is_long) mode_q <= WAIT;
      end
      WAIT: begin
        if (judged_i) mode_q <= dropped_i ? ASK : CLIMB;
        if (judged_i && dropped_i) tested_q <= ~(~tested_q << 1);
      end
      CLIMB: begin
        class_q <= class_q ^ top_bit;
        if (|(class_q & top_bit)) tested_q <= tested_q >> 1;
        else mode_q <= tested_q[0] ? ASK : CLOSE;
      end
      ASK:     if (range_ready_i) mode_q <= AGAIN;
      AGAIN:   if (again_valid_i && out_ready_i && again_last_i) mode_q <= WAIT;
      default: if (out_ready_i) mode_q <= FIRST;
    endcase

    if (reset_i) mode_q <= FIRST;
  end

  wire unused = &{1'b0, group_data_i};

  assign group_ready_o = first_moves && (mask[LANES-1] || (|mask && is_last && ends_all));
  assign range_valid_o = mode_q == ASK;
  assign again_ready_o = mode_q == AGAIN && out_ready_i;
  assign out_valid_o   = mode_q == FIRST ? first_valid : mode_q == AGAIN ? again_valid_i : mode_q == CLOSE;
  assign out_last_o    = mode_q == FIRST ? is_last : mode_q == CLOSE || again_last_i;
  assign out_closes_o  = mode_q == FIRST ? is_last && !is_long : mode_q == CLOSE;
endmodule
