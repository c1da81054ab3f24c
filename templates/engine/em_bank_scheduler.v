// Module 10. Queues each lane's requests and gives every bank one row a cycle, so that requests from different lines
// are served together. A slot is {row, bank}, and lanes that ask for the same one share the read. Priority changes ends
// every cycle, which is fair to all lanes.
module em_bank_scheduler #(
  parameter LANES     = 16,  // Edge lanes.
  parameter SLOT_BITS = 19,  // Of a vertex's place on chip.
  parameter BANK_BITS = 6,   // The cache has 2^BANK_BITS banks.
  parameter DEPTH     = 32   // Of each lane's queue, which must hold all the lines in flight.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Requests, a line at a time.
  input  wire                       in_valid_i,
  input  wire [LANES*SLOT_BITS-1:0] in_slots_i,    // Each edge lane's neighbour.
  input  wire [LANES-1:0]           in_present_i,  // The lanes that hold an edge.

  // Reads that do not collide, each lane's in order.
  output reg                        out_valid_o,
  output wire [LANES*SLOT_BITS-1:0] out_slots_o,    // Each edge lane's neighbour.
  output reg  [LANES-1:0]           out_granted_o,  // The lanes that are served.
  output reg  [LANES-1:0]           out_leads_o     // One granted lane for each bank that is read.
);
  if (BANK_BITS < 1 || BANK_BITS >= SLOT_BITS) begin : g_bad_banks a_slot_must_have_a_row_and_a_bank stop (); end

  wire [SLOT_BITS-1:0] slots[0:LANES-1];
  wire [LANES-1:0]     waiting;
  wire [LANES-1:0]     granted;
  wire [LANES-1:0]     leads;
  reg                  low_first_q;

  genvar j, k;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    localparam [LANES-1:0] BELOW = ~({LANES{1'b1}} << j);
    localparam [LANES-1:0] ABOVE = {LANES{1'b1}} << (j + 1);

    wire                 unused_room;
    wire [LANES-1:0]     same_bank;
    wire [LANES-1:0]     other_slot;
    reg  [SLOT_BITS-1:0] slot_q;

    em_fifo #(.WIDTH(SLOT_BITS), .DEPTH(DEPTH)) queue (
      .clk_i(clk_i), .reset_i(reset_i),
      .in_valid_i(in_valid_i && in_present_i[j]), .in_ready_o(unused_room),
      .in_data_i(in_slots_i[j*SLOT_BITS+:SLOT_BITS]),
      .out_valid_o(waiting[j]), .out_ready_i(granted[j]), .out_data_o(slots[j]));

    for (k = 0; k < LANES; k = k + 1) begin : g_rival
      wire [SLOT_BITS-1:0] difference = slots[j<k ? j : k] ^ slots[j<k ? k : j];
      assign same_bank[k]  = ~|difference[BANK_BITS-1:0];
      assign other_slot[k] = |difference[SLOT_BITS-1:BANK_BITS];
    end

    wire [LANES-1:0] ahead = waiting & same_bank & (low_first_q ? BELOW : ABOVE);
    assign leads[j]   = waiting[j] && ~|ahead;
    assign granted[j] = waiting[j] && ~|(ahead & other_slot);

    always @(posedge clk_i) slot_q <= slots[j];
    assign out_slots_o[j*SLOT_BITS+:SLOT_BITS] = slot_q;
  end

  always @(posedge clk_i) begin
    out_granted_o <= granted;
    out_leads_o   <= leads;
    out_valid_o   <= !reset_i && |waiting;
    low_first_q   <= reset_i || !low_first_q;
  end
endmodule
