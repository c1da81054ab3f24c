// Queues the packets that each engine sends to this one, and gives them in turn. Of the engines' tokens it gives only
// the last, which so follows every packet of the sweep.
module em_packet_merge #(
  parameter PIPELINES   = 4,   // Engines.
  parameter ENGINE      = 0,   // This one.
  parameter VERTICES    = 6,   // Vertex lanes.
  parameter VALUE_BITS  = 32,  // Of what neighbours read of a vertex.
  parameter EDGE_BITS   = 1,   // Of a weight.
  parameter ENTRY_BITS  = 21,  // Of an entry.
  parameter CREDITS     = 32,  // The packets that each queue holds.
  // These follow from the others.
  parameter ENGINE_BITS = PIPELINES > 1 ? $clog2(PIPELINES) : 1
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // As each em_list_reader gives them.
  input  wire [PIPELINES-1:0]                     sent_valid_i,
  input  wire [PIPELINES*ENGINE_BITS-1:0]         sent_engine_i,
  input  wire [PIPELINES*VERTICES*ENTRY_BITS-1:0] sent_entries_i,
  input  wire [PIPELINES*VERTICES*EDGE_BITS-1:0]  sent_weights_i,
  input  wire [PIPELINES*VALUE_BITS-1:0]          sent_value_i,
  input  wire [PIPELINES-1:0]                     sent_closes_i,
  input  wire [PIPELINES-1:0]                     sent_ends_i,
  output reg  [PIPELINES-1:0]                     credits_o,  // A pulse for each that has left its queue.

  output reg                            packet_valid_o,
  input  wire                           packet_ready_i,
  output reg  [VERTICES*ENTRY_BITS-1:0] packet_entries_o,
  output reg  [VERTICES*EDGE_BITS-1:0]  packet_weights_o,
  output reg  [VALUE_BITS-1:0]          packet_value_o,
  output reg                            packet_closes_o,
  output reg                            packet_ends_o
);
  localparam ENTRIES = VERTICES * ENTRY_BITS, WEIGHTS = VERTICES * EDGE_BITS;
  localparam WIDTH = ENTRIES + WEIGHTS + VALUE_BITS + 2;
  localparam integer OWN = ENGINE, LAST = PIPELINES - 1;

  if (ENGINE >= PIPELINES) begin : g_bad_engine ENGINE_must_be_below_PIPELINES stop (); end

  reg  [ENGINE_BITS-1:0]     tokens_q;
  wire [PIPELINES-1:0]       waiting, leaves;
  wire [PIPELINES*WIDTH-1:0] heads;
  wire [ENGINE_BITS-1:0]     turn;
  wire [WIDTH-1:0]           head;
  wire                       moves = !packet_valid_o || packet_ready_i;
  wire                       is_last_token = tokens_q == LAST[ENGINE_BITS-1:0];

  genvar e;
  for (e = 0; e < PIPELINES; e = e + 1) begin : g_sender
    localparam integer SENDER = e;
    wire unused_room;
    em_fifo #(.WIDTH(WIDTH), .DEPTH(CREDITS)) queue (
      .clk_i(clk_i), .reset_i(reset_i),
      .in_valid_i(sent_valid_i[e] && sent_engine_i[e*ENGINE_BITS+:ENGINE_BITS] == OWN[ENGINE_BITS-1:0]),
      .in_ready_o(unused_room),
      .in_data_i({sent_entries_i[e*ENTRIES+:ENTRIES], sent_weights_i[e*WEIGHTS+:WEIGHTS],
                  sent_value_i[e*VALUE_BITS+:VALUE_BITS], sent_closes_i[e], sent_ends_i[e]}),
      .out_valid_o(waiting[e]), .out_ready_i(leaves[e]), .out_data_o(heads[e*WIDTH+:WIDTH]));
    assign leaves[e] = moves && waiting[e] && turn == SENDER[ENGINE_BITS-1:0];
  end

  if (PIPELINES == 1) begin : g_alone
    assign {turn, head} = {1'b0, heads};
  end else begin : g_turns
    reg [ENGINE_BITS-1:0] last_turn_q;
    always @(posedge clk_i) last_turn_q <= reset_i ? {ENGINE_BITS{1'b0}} : moves ? turn : last_turn_q;
    em_next_turn #(.COUNT(PIPELINES)) turns (.wanting_i(waiting), .last_i(last_turn_q), .next_o(turn));
    em_multiplexer #(.WIDTH(WIDTH), .COUNT(PIPELINES)) select (.index_i(turn), .words_i(heads), .word_o(head));
  end

  always @(posedge clk_i) begin
    credits_o <= leaves;
    if (moves) packet_valid_o <= |waiting && (!head[0] || is_last_token);
    if (moves && |waiting) begin
      {packet_entries_o, packet_weights_o, packet_value_o, packet_closes_o, packet_ends_o} <= head;
      if (head[0]) tokens_q <= is_last_token ? {ENGINE_BITS{1'b0}} : tokens_q + 1'b1;
    end
    if (reset_i) {packet_valid_o, tokens_q} <= {(ENGINE_BITS + 1){1'b0}};
  end
endmodule
