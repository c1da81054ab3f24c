// Reads the edges' lines round and round, at the speed of the ports' clock, and gives one for each order. Their beats are
// dealt in turn to SHARES ranges, each behind a master of its own.
//
// A line has 4 to 8 planes, and a plane has 4 bits for each lane. The queue is a RAM in which a row holds 8 planes,
// each in banks of its own, so any line is read in one cycle. Beats are written to it in the ports' clock.
module em_line_queue #(
  parameter LANES      = 48,   // Edge lanes.
  parameter SHARES     = 1,    // It divides the beats of a row.
  parameter BURST      = 16,   // The most beats that one request asks for.
  parameter AWAITED    = 16,   // The most bursts on their way, of each share: 4, 8 or 16.
  parameter BEAT_BITS  = 512,  // Of the memory port.
  // These follow from the others.
  parameter PLANE_BITS = 4 * LANES
) (
  input  wire clk_i,
  input  wire port_clk_i,
  input  wire bus_reset_i,      // The memory is reset too.
  input  wire reset_i,          // Clears error_o.
  input  wire clear_i,          // From a register. Forgets the range and empties the queue; must last until idle_o.
  input  wire shares_memory_i,  // With the vertices.

  // The ranges, which together hold whole rows.
  input  wire                 start_i,    // A pulse.
  input  wire [SHARES*64-1:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0]          beats_i,    // Of each.

  // Status.
  output wire       idle_o,      // Nothing is on its way.
  output reg        error_o,     // A read was answered with an error.
  output reg        hungry_o,    // Lines are in demand and it is not half full, so the vertices should leave it the memory.
  output reg  [8:0] received_o,  // The beats of bursts, in the cycle after they have arrived.

  // To and from each share's em_read_bridge, which explains them.
  output wire [SHARES-1:0]           direct_o,
  output wire [SHARES*72-1:0]        direct_burst_o,
  input  wire [SHARES-1:0]           direct_taken_i,
  input  wire [SHARES-1:0]           direct_arrived_i,
  input  wire [SHARES-1:0]           direct_failed_i,
  input  wire [SHARES-1:0]           port_valid_i,
  input  wire [SHARES*BEAT_BITS-1:0] port_data_i,

  // Orders, as em_line_sequencer gives them.
  input  wire        order_valid_i,
  output wire        order_ready_o,
  input  wire [15:0] order_source_row_i,
  input  wire [15:0] order_destination_row_i,
  input  wire [2:0]  order_extra_planes_i,
  input  wire        order_half_i,
  input  wire        order_own_i,
  input  wire        order_buffer_i,
  input  wire        order_closes_i,

  // The same, two cycles later, each with its line.
  output wire                    line_valid_o,
  output wire [8*PLANE_BITS-1:0] line_planes_o,  // Those that the line lacks are zero.
  output wire [15:0]             line_source_row_o,
  output wire [15:0]             line_destination_row_o,
  output wire                    line_half_o,
  output wire                    line_own_o,
  output wire                    line_buffer_o,
  output wire                    line_closes_o
);
  // Room is counted in words of 64 bits, each of which lies in one bank. A share's beat counts for one of every share,
  // so the share that lags says how much is here.
  localparam integer ROWS = 512, PLANE_WORDS = (PLANE_BITS + 63) / 64, ROW_WORDS = 8 * PLANE_WORDS;
  localparam integer BEAT_WORDS = BEAT_BITS / 64, ROUND_WORDS = SHARES * BEAT_WORDS;
  localparam integer LAST_ROUND = ROW_WORDS / ROUND_WORDS - 1;
  localparam integer MOST_PROMISED = ROWS * ROW_WORDS - 3 * BURST * ROUND_WORDS, HALF = ROWS / 2 * ROW_WORDS;

  if (LANES < 1 || LANES > 64) begin : g_bad_lanes LANES_must_be_1_to_64 stop (); end
  if (AWAITED > 16) begin : g_bad_awaited AWAITED_must_be_at_most_16 stop (); end
  if (ROW_WORDS % ROUND_WORDS != 0) begin : g_bad_shares SHARES_must_divide_the_beats_of_a_row stop (); end

  reg  [15:0] freed_q;
  reg  [8:0]  row_q;
  reg  [2:0]  plane_q;  // Where the next line begins in row_q.

  wire                port_clear;
  wire [SHARES-1:0]   idle, has_row, is_half_full;
  wire [SHARES*9-1:0] received;
  wire                takes = order_valid_i && order_ready_o;
  wire [3:0]          planes = 4'd4 + {1'b0, order_extra_planes_i};
  wire [15:0]         taken = takes ? {12'd0, planes} * PLANE_WORDS[15:0] : 16'd0;

  em_synchroniser clear_crossing (.clk_i(port_clk_i), .data_i(clear_i), .data_o(port_clear));

  genvar s;
  for (s = 0; s < SHARES; s = s + 1) begin : g_share
    reg  [15:0] promised_q, stored_q;
    reg  [8:0]  asked_q, received_q;
    reg  [4:0]  awaited_q;
    reg         has_room_q;
    reg  [8:0]  write_row_q;
    reg  [2:0]  write_round_q;

    wire        wanted, unused_room, unused_awaited;
    wire [7:0]  length, arrived_length;

    em_range_bursts #(.REPEATS(1), .BURST(BURST), .BEAT_BITS(BEAT_BITS)) bursts (
      .clk_i(clk_i), .reset_i(clear_i), .start_i(start_i), .address_i(address_i[s*64+:64]), .beats_i(beats_i),
      .burst_valid_o(wanted), .burst_ready_i(direct_taken_i[s]),
      .burst_address_o(direct_burst_o[s*72+:64]), .burst_length_o(length));
    em_fifo #(.WIDTH(8), .DEPTH(AWAITED)) lengths (
      .clk_i(clk_i), .reset_i(bus_reset_i),
      .in_valid_i(direct_taken_i[s]), .in_ready_o(unused_room), .in_data_i(length),
      .out_valid_o(unused_awaited), .out_ready_i(direct_arrived_i[s]), .out_data_o(arrived_length));

    always @(posedge clk_i) begin
      awaited_q  <= bus_reset_i ? 5'd0 : awaited_q + {4'd0, direct_taken_i[s]} - {4'd0, direct_arrived_i[s]};
      received_q <= direct_arrived_i[s] ? {1'b0, arrived_length} + 9'd1 : 9'd0;
      has_room_q <= promised_q <= MOST_PROMISED[15:0];
      asked_q    <= direct_taken_i[s] ? {1'b0, length} + 9'd1 : 9'd0;
      promised_q <= promised_q - freed_q + {7'd0, asked_q} * ROUND_WORDS[15:0];
      stored_q   <= stored_q + {7'd0, received_q} * ROUND_WORDS[15:0] - taken;
      if (clear_i) {promised_q, stored_q, asked_q} <= 41'd0;
    end

    always @(posedge port_clk_i) begin
      if (port_valid_i[s]) write_round_q <= write_round_q + 3'd1;
      if (port_valid_i[s] && write_round_q == LAST_ROUND[2:0]) {write_row_q, write_round_q} <= {write_row_q + 9'd1, 3'd0};
      if (port_clear) {write_row_q, write_round_q} <= 12'd0;
    end

    assign direct_o[s]                = wanted && has_room_q && awaited_q != AWAITED[4:0];
    assign direct_burst_o[s*72+64+:8] = length;
    assign received[s*9+:9]           = received_q;
    assign idle[s]                    = awaited_q == 5'd0;
    assign has_row[s]                 = stored_q >= ROW_WORDS[15:0];
    assign is_half_full[s]            = stored_q >= HALF[15:0];
  end

  always @(posedge clk_i) begin
    error_o  <= !reset_i && (error_o || |(direct_arrived_i & direct_failed_i));
    hungry_o <= shares_memory_i && order_valid_i && !(&is_half_full);
    freed_q  <= taken;
    if (takes) {row_q, plane_q} <= {row_q, plane_q} + {8'd0, planes};
    if (clear_i) {freed_q, row_q, plane_q} <= 28'd0;
  end

  integer share;
  always @* begin
    received_o = 9'd0;
    for (share = 0; share < SHARES; share = share + 1) received_o = received_o + received[share*9+:9];
  end

  assign idle_o        = &idle;
  // The ranges repeat, so a whole row always arrives in the end.
  assign order_ready_o = &has_row;

  reg  [2:0] first_q;
  reg  [7:0] present_q;
  wire [7:0] wraps = ~(8'hff << plane_q);
  wire [8:0] next_row = row_q + 9'd1;

  always @(posedge clk_i) {first_q, present_q} <= {plane_q, ~(8'hff << planes)};

  genvar p, w;
  for (p = 0; p < 8; p = p + 1) begin : g_plane
    wire [64*PLANE_WORDS-1:0] padded;
    wire [PLANE_BITS-1:0]     stored = padded[PLANE_BITS-1:0];
    wire                      unused = &{1'b0, padded};

    for (w = 0; w < PLANE_WORDS; w = w + 1) begin : g_bank
      localparam integer WORD = p * PLANE_WORDS + w, SHARE = WORD / BEAT_WORDS % SHARES, ROUND = WORD / ROUND_WORDS;
      (* ram_style = "block" *) reg [63:0] words[0:ROWS-1];
      reg [63:0] word_q;
      always @(posedge port_clk_i) begin
        if (port_valid_i[SHARE] && g_share[SHARE].write_round_q == ROUND[2:0])
          words[g_share[SHARE].write_row_q] <= port_data_i[WORD%ROUND_WORDS*64+:64];
      end
      always @(posedge clk_i) if (order_valid_i) word_q <= words[wraps[p] ? next_row : row_q];
      assign padded[w*64+:64] = word_q;
    end
  end

  // The rotation: by up to three planes, and then by four.
  for (p = 0; p < 8; p = p + 1) begin : g_turned
    wire [PLANE_BITS-1:0] plane;
    em_select4 #(.WIDTH(PLANE_BITS)) select (
      .index_i(first_q[1:0]), .word0_i(g_plane[p].stored), .word1_i(g_plane[(p+1)%8].stored),
      .word2_i(g_plane[(p+2)%8].stored), .word3_i(g_plane[(p+3)%8].stored), .word_o(plane));
  end

  for (p = 0; p < 8; p = p + 1) begin : g_line
    reg [PLANE_BITS-1:0] plane_of_line_q;
    always @(posedge clk_i)
      plane_of_line_q <= !present_q[p] ? {PLANE_BITS{1'b0}} : first_q[2] ? g_turned[(p+4)%8].plane : g_turned[p].plane;
    assign line_planes_o[p*PLANE_BITS+:PLANE_BITS] = plane_of_line_q;
  end

  em_flag_delay #(.DEPTH(2)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(takes), .flag_o(line_valid_o));
  em_delay #(.WIDTH(36), .DEPTH(2)) order_delay (
    .clk_i(clk_i), .enable_i(1'b1),
    .data_i({order_source_row_i, order_destination_row_i, order_half_i, order_own_i, order_buffer_i, order_closes_i}),
    .data_o({line_source_row_o, line_destination_row_o, line_half_o, line_own_o, line_buffer_o, line_closes_o}));
endmodule
