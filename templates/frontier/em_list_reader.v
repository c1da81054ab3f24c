// Fetches each listed vertex's edges, and sends them to the engines that own their other ends, a packet a cycle.
//
// From bit 0, a packet has an entry for each vertex lane, the engine that it is for, and a weight for each entry. After
// the last list, each engine is sent a token. A packet leaves only when its engine's queue has room for it.
module em_list_reader #(
  parameter PIPELINES   = 4,    // Engines.
  parameter VERTICES    = 6,    // Vertex lanes.
  parameter VALUE_BITS  = 32,   // Of what neighbours read of a vertex.
  parameter EDGE_BITS   = 1,    // Of a weight.
  parameter WEIGHTED    = 0,    // 1 if packets hold weights.
  parameter ENTRY_BITS  = 21,   // Of an entry.
  parameter FIRST_BITS  = 28,   // Of the number of a list's first packet.
  parameter COUNT_BITS  = 16,   // Of the count of its packets.
  parameter PACKET_BITS = 128,  // What a packet takes in memory; a power of two.
  parameter CREDITS     = 32,   // The packets that an engine's queue holds.
  parameter AWAITED     = 64,   // The most lists that are asked for and not yet sent.
  parameter BURST       = 16,   // The most beats that one request asks for.
  parameter BEAT_BITS   = 512,  // Of the memory port.
  // These follow from the others.
  parameter ENGINE_BITS = PIPELINES > 1 ? $clog2(PIPELINES) : 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  input  wire [63:0]          address_i,  // Of packet 0. It stands still while a sweep runs.
  input  wire [PIPELINES-1:0] credits_i,  // A pulse from an engine for each packet that leaves its queue.

  // As em_vertex_list gives them.
  input  wire                  vertex_valid_i,
  output wire                  vertex_ready_o,
  input  wire [FIRST_BITS-1:0] vertex_first_i,
  input  wire [COUNT_BITS-1:0] vertex_count_i,
  input  wire [VALUE_BITS-1:0] vertex_value_i,
  input  wire                  vertex_ends_i,

  // To and from em_memory_controller.
  output wire                 request_valid_o,
  input  wire                 request_ready_i,
  output wire [63:0]          request_address_o,
  output wire [7:0]           request_length_o,
  input  wire                 beat_valid_i,
  output wire                 beat_ready_o,
  input  wire [BEAT_BITS-1:0] beat_data_i,

  // For every engine.
  output reg                            sent_valid_o,
  output reg  [ENGINE_BITS-1:0]         sent_engine_o,
  output reg  [VERTICES*ENTRY_BITS-1:0] sent_entries_o,
  output reg  [VERTICES*EDGE_BITS-1:0]  sent_weights_o,
  output reg  [VALUE_BITS-1:0]          sent_value_o,
  output reg                            sent_closes_o,  // It is its list's last.
  output reg                            sent_ends_o     // It is the token.
);
  // A bundle is a beat of packets, or the beats of one packet.
  localparam integer BUNDLE_BITS = PACKET_BITS > BEAT_BITS ? PACKET_BITS : BEAT_BITS;
  localparam integer PACKETS = BUNDLE_BITS / PACKET_BITS, LAST = PACKETS - 1, ENGINES = PIPELINES;
  localparam ENTRIES = VERTICES * ENTRY_BITS, WEIGHTS = VERTICES * EDGE_BITS;
  localparam PACKET_SHIFT = $clog2(PACKETS), BEAT_SHIFT = $clog2(BUNDLE_BITS / BEAT_BITS);
  localparam CREDIT_BITS = $clog2(CREDITS + 1);

  if (PACKET_BITS != 1 << $clog2(PACKET_BITS) || PACKET_BITS < ENTRIES + ENGINE_BITS + WEIGHTED * WEIGHTS)
  begin : g_bad_packet
    PACKET_BITS_must_be_a_power_of_2_that_holds_a_packet stop ();
  end

  // Asking.
  reg  [63:0] address_q;
  reg  [31:0] beats_q;
  reg         asks_q;
  wire        can_await;
  wire [31:0] first = {{(32 - FIRST_BITS){1'b0}}, vertex_first_i}, skipped = first & LAST;
  wire [31:0] bundles = (skipped + {{(32 - COUNT_BITS){1'b0}}, vertex_count_i} + LAST) >> PACKET_SHIFT;
  wire        takes = vertex_valid_i && vertex_ready_o;

  always @(posedge clk_i) begin
    if (takes) address_q <= address_i + ({32'd0, first >> PACKET_SHIFT} << $clog2(BUNDLE_BITS / 8));
    if (takes) beats_q <= bundles << BEAT_SHIFT;
    asks_q <= !reset_i && (takes ? !vertex_ends_i : asks_q && request_valid_o);
  end

  em_burst_counter #(.BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
    .clk_i(clk_i), .reset_i(reset_i), .start_i(asks_q && !request_valid_o), .address_i(address_q), .beats_i(beats_q),
    .burst_valid_o(request_valid_o), .burst_ready_i(request_ready_i),
    .burst_address_o(request_address_o), .burst_length_o(request_length_o));

  assign vertex_ready_o = can_await && (!asks_q || !request_valid_o);

  // Unpacking. The tokens are a list that needs no memory.
  reg                    begun_q;
  reg  [COUNT_BITS-1:0]  left_q;
  reg  [4:0]             index_q;
  wire [COUNT_BITS-1:0]  count;
  wire [4:0]             first_index;
  wire [VALUE_BITS-1:0]  value;
  wire [BUNDLE_BITS-1:0] bundle;
  wire                   awaited, ends, has_bundle, has_room;
  wire [COUNT_BITS-1:0]  left = begun_q ? left_q : count;
  wire [4:0]             index = begun_q ? index_q : first_index;
  wire                   closes = left == {{(COUNT_BITS - 1){1'b0}}, 1'b1};
  wire                   offers = awaited && (ends || has_bundle);
  wire                   moves = offers && has_room;
  wire [PACKET_BITS-1:0] packet;
  wire [WEIGHTS-1:0]     weights;
  wire                   unused = &{1'b0, packet, skipped};

  em_fifo #(.WIDTH(VALUE_BITS + COUNT_BITS + 6), .DEPTH(AWAITED)) awaiting (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(takes), .in_ready_o(can_await),
    .in_data_i({vertex_ends_i, vertex_value_i, vertex_ends_i ? ENGINES[COUNT_BITS-1:0] : vertex_count_i,
                vertex_ends_i ? 5'd0 : skipped[4:0]}),
    .out_valid_o(awaited), .out_ready_i(moves && closes), .out_data_o({ends, value, count, first_index}));
  em_unpacker #(.WIDTH(BUNDLE_BITS), .BEAT_BITS(BEAT_BITS)) bundles_of_beats (
    .clk_i(clk_i), .reset_i(reset_i), .discard_i(1'b0),
    .beat_valid_i(beat_valid_i), .beat_ready_o(beat_ready_o), .beat_data_i(beat_data_i),
    .item_valid_o(has_bundle), .item_ready_i(moves && !ends && (closes || (index & LAST[4:0]) == LAST[4:0])),
    .item_data_o(bundle));

  if (PACKETS == 1) begin : g_whole
    assign packet = bundle;
  end else begin : g_part
    em_multiplexer #(.WIDTH(PACKET_BITS), .COUNT(PACKETS)) select (
      .index_i(index[PACKET_SHIFT-1:0]), .words_i(bundle), .word_o(packet));
  end

  if (WEIGHTED == 0) begin : g_plain
    assign weights = {WEIGHTS{1'b0}};
  end else begin : g_weighted
    assign weights = packet[ENTRIES+ENGINE_BITS+:WEIGHTS];
  end

  always @(posedge clk_i) begin
    if (moves) {begun_q, left_q, index_q} <= {!closes, left - 1'b1, index + 5'd1};
    if (reset_i) begun_q <= 1'b0;
  end

  // Sending.
  wire [ENGINE_BITS-1:0]              engine;
  wire [ENTRIES+WEIGHTS+VALUE_BITS+1:0] contents;
  wire [PIPELINES-1:0]                sends;
  wire                                waits;

  em_skid_buffer #(.WIDTH(ENGINE_BITS + ENTRIES + WEIGHTS + VALUE_BITS + 2)) unpacked (
    .clk_i(clk_i), .reset_i(reset_i), .in_valid_i(offers), .in_ready_o(has_room),
    .in_data_i({ends ? index[ENGINE_BITS-1:0] : packet[ENTRIES+:ENGINE_BITS], packet[ENTRIES-1:0], weights, value,
                closes, ends}),
    .out_valid_o(waits), .out_ready_i(|sends), .out_data_o({engine, contents}));

  genvar e;
  for (e = 0; e < PIPELINES; e = e + 1) begin : g_engine
    localparam integer ENGINE = e, ALL = CREDITS;
    reg [CREDIT_BITS-1:0] credits_q;
    always @(posedge clk_i) begin
      if (reset_i) credits_q <= ALL[CREDIT_BITS-1:0];
      else if (sends[e] != credits_i[e]) credits_q <= sends[e] ? credits_q - 1'b1 : credits_q + 1'b1;
    end
    assign sends[e] = waits && engine == ENGINE[ENGINE_BITS-1:0] && |credits_q;
  end

  always @(posedge clk_i) begin
    {sent_valid_o, sent_engine_o} <= {|sends, engine};
    if (waits) {sent_entries_o, sent_weights_o, sent_value_o, sent_closes_o, sent_ends_o} <= contents;
  end
endmodule
