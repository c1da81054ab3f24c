// Reads, or reduces into, the vertices that items name. An item is {rest, entry, vertex}, and so is each vertex's word
// in the column. For one window of DEPTH vertices after another, it
//
//   1. fills its RAM with the column's entries;
//   2. passes over the items. One whose vertex is in the window takes that vertex's entry and is written back or, if
//      it reduces, is combined into it. Such an item waits while another for its vertex is on its way;
//   3. if it reduces, writes the RAM back to the column.
module em_vertex_table #(
  parameter STRIDE       = 64,    // Of an item and of a word: a power of two.
  parameter ENTRY_BITS   = 32,
  parameter COMBINE_BITS = 32,    // The low bits of an entry, which the kernel combines.
  parameter LATENCY      = 1,     // Of that kernel.
  parameter DEPTH        = 4096,  // So many words are whole beats.
  parameter ULTRA        = 1,     // 0 asks for block RAM, and anything else for UltraRAM.
  parameter BEAT_BITS    = 512    // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The errand. The levels stand still while it runs.
  input  wire        start_i,         // A pulse.
  input  wire        reduces_i,
  input  wire [63:0] column_i,        // The address of the column.
  input  wire [31:0] column_beats_i,  // Its length.
  input  wire [63:0] items_i,         // The address of the items.
  input  wire [31:0] item_beats_i,    // Their length.
  input  wire [31:0] item_count_i,
  output wire        idle_o,

  // Orders for its reader and its writer, which share the range.
  output reg         read_o,      // A pulse.
  output reg         write_o,     // Another.
  output reg  [63:0] address_o,
  output reg  [31:0] beats_o,
  output reg  [31:0] count_o,
  input  wire        has_room_i,  // The writer has.
  input  wire [2:0]  settled_i,   // The reader, the writer and the write port are idle.

  // From the reader.
  input  wire              in_valid_i,
  output wire              in_ready_o,
  input  wire [STRIDE-1:0] in_data_i,

  // To the writer.
  output wire              out_valid_o,
  output wire [STRIDE-1:0] out_data_o
);
  localparam [1:0] IDLE = 2'd0, PLAN = 2'd1, BEGIN = 2'd2, RUN = 2'd3;
  localparam [1:0] FILL = 2'd0, PASS = 2'd1, DRAIN = 2'd2;
  localparam SLOT_BITS = $clog2(DEPTH), STAGES = 3 + LATENCY;
  localparam [31:0] WINDOW = DEPTH, WINDOW_BEATS = DEPTH / (BEAT_BITS / 32) * (STRIDE / 32);

  if (32 + ENTRY_BITS > STRIDE) begin : g_bad_stride STRIDE_must_hold_a_vertex_and_an_entry stop (); end

  reg [1:0]  mode_q, phase_q;
  reg [31:0] first_q, later_beats_q, window_beats_q, index_q;
  reg [63:0] window_address_q;
  reg        combines_q, is_quiet_q;

  wire [63:0] window_size = {32'd0, window_beats_q} << $clog2(BEAT_BITS) >> $clog2(STRIDE);
  wire        wants_more = mode_q == RUN && index_q != count_o;

  // Each item finds its place in the window, and then whether that lies within it.
  wire                 enters, has_place, takes_place, has_slot, issues, is_hit;
  wire [STRIDE-1:0]    placed, item;
  wire [31:0]          place;
  wire [SLOT_BITS-1:0] slot;
  wire                 offered = phase_q == DRAIN ? wants_more : in_valid_i;

  em_skid_buffer #(.WIDTH(STRIDE + 32)) places (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(offered), .in_ready_o(enters),
    .in_data_i({phase_q == DRAIN ? {STRIDE{1'b0}} : in_data_i, phase_q == PASS ? in_data_i[31:0] - first_q : index_q}),
    .out_valid_o(has_place), .out_ready_i(takes_place), .out_data_o({placed, place}));
  em_skid_buffer #(.WIDTH(STRIDE + 1 + SLOT_BITS)) slots (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(has_place), .in_ready_o(takes_place),
    .in_data_i({placed, place < window_size[31:0], place[SLOT_BITS-1:0]}),
    .out_valid_o(has_slot), .out_ready_i(issues), .out_data_o({item, is_hit, slot}));

  // Stage s holds what was issued s cycles ago, and the one after the last writes. The entry is read by stage 3.
  reg  [STAGES+1:1]               full_q, hits_q;
  reg  [(STAGES+1)*SLOT_BITS-1:0] slots_q;
  wire [STAGES+1:1]               clashes;
  wire [STRIDE-1:0]               late_item;
  wire [ENTRY_BITS-1:0]           entry;
  wire [COMBINE_BITS-1:0]         combined;
  reg  [ENTRY_BITS-1:0]           entry_q, written_q;
  reg  [SLOT_BITS-1:0]            written_slot_q;
  reg                             writes_q;

  genvar s;
  for (s = 1; s <= STAGES + 1; s = s + 1) begin : g_stage
    assign clashes[s] = hits_q[s] && slots_q[(s-1)*SLOT_BITS+:SLOT_BITS] == slot;
  end

  assign issues = has_slot && has_room_i && !(combines_q && is_hit && |clashes);

  em_ram #(.WIDTH(ENTRY_BITS), .DEPTH(DEPTH), .ADDRESS_BITS(SLOT_BITS), .ULTRA(ULTRA)) entries (
    .clk_i(clk_i), .write_i(writes_q), .write_address_i(written_slot_q), .data_i(written_q),
    .read_i(has_slot), .read_address_i(slot), .advance_i(full_q[1]), .data_o(entry));
  em_delay #(.WIDTH(STRIDE), .DEPTH(3)) item_delay (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(item), .data_o(late_item));
  edgemill_scatter kernel (
    .clk_i(clk_i), .enable_i(1'b1),
    .left_i(entry_q[COMBINE_BITS-1:0]), .right_i(late_item[32+:COMBINE_BITS]), .result_o(combined));

  reg [STRIDE-1:0] answer;
  always @* begin
    answer = late_item;
    if (hits_q[3]) answer[32+:ENTRY_BITS] = entry_q;
  end

  always @(posedge clk_i) begin
    full_q         <= {full_q[STAGES:1], issues};
    hits_q         <= {hits_q[STAGES:1], issues && is_hit};
    slots_q        <= {slots_q[STAGES*SLOT_BITS-1:0], slot};
    entry_q        <= entry;
    writes_q       <= combines_q ? hits_q[STAGES] : hits_q[3] && phase_q == FILL;
    written_slot_q <= combines_q ? slots_q[(STAGES-1)*SLOT_BITS+:SLOT_BITS] : slots_q[2*SLOT_BITS+:SLOT_BITS];
    written_q      <= late_item[32+:ENTRY_BITS];
    if (combines_q) written_q[COMBINE_BITS-1:0] <= combined;

    {read_o, write_o} <= 2'b00;
    is_quiet_q <= mode_q == RUN && !read_o && !write_o && !wants_more && !has_place && !has_slot && ~|full_q &&
                  &settled_i;
    if (offered && enters) index_q <= index_q + 32'd1;

    case (mode_q)
      IDLE: begin
        {phase_q, first_q, later_beats_q, window_address_q} <= {FILL, 32'd0, column_beats_i, column_i};
        if (start_i) mode_q <= PLAN;
      end
      PLAN: begin
        window_beats_q <= later_beats_q < WINDOW_BEATS ? later_beats_q : WINDOW_BEATS;
        mode_q         <= later_beats_q == 32'd0 ? IDLE : BEGIN;
      end
      BEGIN: begin
        {address_o, beats_o, count_o} <= phase_q == PASS ? {items_i, item_beats_i, item_count_i}
                                                         : {window_address_q, window_beats_q, window_size[31:0]};
        {read_o, write_o} <= {phase_q != DRAIN, phase_q == (reduces_i ? DRAIN : PASS)};
        {mode_q, index_q, combines_q} <= {RUN, 32'd0, reduces_i && phase_q == PASS};
      end
      default: begin
        if (is_quiet_q && phase_q == (reduces_i ? DRAIN : PASS)) begin
          {mode_q, phase_q, first_q} <= {PLAN, FILL, first_q + WINDOW};
          later_beats_q    <= later_beats_q - window_beats_q;
          window_address_q <= window_address_q + ({32'd0, WINDOW_BEATS} << $clog2(BEAT_BITS / 8));
        end else if (is_quiet_q) begin
          {mode_q, phase_q} <= {BEGIN, phase_q + 2'd1};
        end
      end
    endcase

    if (reset_i) begin
      {mode_q, phase_q, read_o, write_o, combines_q} <= {IDLE, FILL, 3'd0};
      {full_q, hits_q} <= {(2 * STAGES + 2){1'b0}};
    end
  end

  wire unused = &{1'b0, window_size[63:32]};

  assign in_ready_o  = enters;
  assign out_valid_o = full_q[3] && phase_q == (reduces_i ? DRAIN : PASS);
  assign out_data_o  = answer;
  assign idle_o      = mode_q == IDLE;
endmodule
