// Module 11. The properties that are read through a neighbour, in banks behind two crossbars. A word holds two
// generations of its vertex. A sweep reads one half and writes the other, so it sees only values that stood when it
// began.
module em_vertex_cache #(
  parameter LANES      = 16,    // Edge lanes.
  parameter SLOT_BITS  = 19,    // Of a vertex's place on chip.
  parameter BANK_BITS  = 6,     // The cache has 2^BANK_BITS banks.
  parameter ROWS       = 8192,  // Of each bank.
  parameter VALUE_BITS = 32,    // Of what neighbours read of a vertex.
  parameter VERTICES   = 4,     // Vertex lanes.
  parameter ULTRA      = 1      // 1 for UltraRAM, 0 for block RAM.
) (
  input  wire clk_i,
  input  wire reset_i,      // Synchronous; high between runs.
  input  wire read_half_i,  // The generation that is read.

  // Module 10's reads.
  input  wire                       in_valid_i,
  input  wire [LANES*SLOT_BITS-1:0] in_slots_i,    // Each edge lane's neighbour.
  input  wire [LANES-1:0]           in_granted_i,  // The lanes that are served.
  input  wire [LANES-1:0]           in_leads_i,    // One granted lane for each bank that is read.

  // Their answers, four cycles later.
  output wire                        out_valid_o,
  output wire [LANES*VALUE_BITS-1:0] out_values_o,   // Each edge lane's neighbour's value.
  output wire [LANES-1:0]            out_present_o,  // The lanes that were granted.

  // Writes, to the other generation. Each vertex lane has banks of its own, so they never collide.
  input  wire                           write_valid_i,
  input  wire [VERTICES-1:0]            write_enables_i,  // The lanes that write.
  input  wire [VERTICES*SLOT_BITS-1:0]  write_slots_i,    // Where each lane writes.
  input  wire [VERTICES*VALUE_BITS-1:0] write_values_i    // What it writes.
);
  localparam BANKS     = 1 << BANK_BITS;
  localparam ROW_BITS  = SLOT_BITS - BANK_BITS;
  // Banks are decoded in two halves, which all banks share.
  localparam LOW_BITS  = BANK_BITS / 2;
  localparam LOWS      = 1 << LOW_BITS;

  if (BANKS % VERTICES != 0) begin : g_bad_banks each_vertex_lane_must_have_banks_of_its_own stop (); end
  if (ROWS > 1 << ROW_BITS) begin : g_bad_rows SLOT_BITS_must_address_all_ROWS stop (); end

  wire [LANES*ROW_BITS-1:0]   rows;
  wire [BANKS*VALUE_BITS-1:0] bank_values;
  wire [LANES-1:0]      bank_bits[0:BANK_BITS-1];
  wire [LANES-1:0]      low_match[0:LOWS-1];
  wire [LANES-1:0]      high_match[0:BANKS/LOWS-1];

  em_flag_delay #(.DEPTH(4)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(LANES), .DEPTH(4)) answered (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(in_granted_i), .data_o(out_present_o));

  genvar j, b, place;
  for (j = 0; j < LANES; j = j + 1) begin : g_lane
    reg [3*BANK_BITS-1:0] banks_q;
    reg [VALUE_BITS-1:0]  value_q;
    wire [VALUE_BITS-1:0] value;

    em_multiplexer #(.WIDTH(VALUE_BITS), .COUNT(BANKS)) bank_select (
      .index_i(banks_q[2*BANK_BITS+:BANK_BITS]), .words_i(bank_values), .word_o(value));

    always @(posedge clk_i) begin
      banks_q <= {banks_q[2*BANK_BITS-1:0], in_slots_i[j*SLOT_BITS+:BANK_BITS]};
      value_q <= value;
    end

    assign rows[j*ROW_BITS+:ROW_BITS] = in_slots_i[j*SLOT_BITS+BANK_BITS+:ROW_BITS];
    assign out_values_o[j*VALUE_BITS+:VALUE_BITS] = value_q;
    for (place = 0; place < BANK_BITS; place = place + 1) begin : g_bit
      assign bank_bits[place][j] = in_slots_i[j*SLOT_BITS+place];
    end
  end

  for (b = 0; b < LOWS + BANKS / LOWS; b = b + 1) begin : g_code
    localparam IS_LOW = b < LOWS;
    localparam BANK   = IS_LOW ? b : (b - LOWS) * LOWS;
    for (place = 0; place <= BANK_BITS; place = place + 1) begin : g_digit
      wire [LANES-1:0] lanes;
      if (place == 0) begin : g_all
        assign lanes = IS_LOW ? in_leads_i : {LANES{1'b1}};
      end else if ((place <= LOW_BITS) != IS_LOW) begin : g_other_half
        assign lanes = g_digit[place-1].lanes;
      end else begin : g_match
        assign lanes = g_digit[place-1].lanes &
                       ((BANK >> (place - 1)) % 2 == 1 ? bank_bits[place-1] : ~bank_bits[place-1]);
      end
    end
    if (IS_LOW) begin : g_low
      assign low_match[b] = g_digit[BANK_BITS].lanes;
    end else begin : g_high
      assign high_match[b-LOWS] = g_digit[BANK_BITS].lanes;
    end
  end

  for (b = 0; b < BANKS; b = b + 1) begin : g_bank
    localparam integer BANK = b;
    localparam WRITER = b % VERTICES;

    wire [SLOT_BITS-1:0] write_slot = write_slots_i[WRITER*SLOT_BITS+:SLOT_BITS];
    wire                 write = write_valid_i && write_enables_i[WRITER] &&
                                 write_slot[BANK_BITS-1:0] == BANK[BANK_BITS-1:0];

    em_cache_bank #(.LANES(LANES), .ROW_BITS(ROW_BITS), .ROWS(ROWS), .VALUE_BITS(VALUE_BITS), .ULTRA(ULTRA)) bank (
      .clk_i(clk_i), .read_half_i(read_half_i), .low_match_i(low_match[b%LOWS]), .high_match_i(high_match[b/LOWS]),
      .rows_i(rows), .value_o(bank_values[b*VALUE_BITS+:VALUE_BITS]),
      .write_i(write), .write_row_i(write_slot[BANK_BITS+:ROW_BITS]),
      .write_value_i(write_values_i[WRITER*VALUE_BITS+:VALUE_BITS]));
  end
endmodule
