// Module 11. The properties that are read through a neighbour, in 2^BANK_BITS banks behind two crossbars. Answers module
// 10's reads four cycles later, as {answered lanes, values}.
//
// A word holds two generations of its vertex. A sweep that reads one half and writes the other sees only values that
// stood when it began. Writes are {value, slot, enable} for each of the engine's vertex lanes; each lane has banks of its
// own, so writes never collide. Pipelines do not start a block together, so each says which half its own writes go to.
module em_vertex_cache #(
  parameter LANES      = 16,
  parameter SLOT_BITS  = 19,
  parameter BANK_BITS  = 6,
  parameter ROWS       = 8192,
  parameter VALUE_BITS = 32,
  parameter PIPELINES  = 1,
  parameter VERTICES   = 4,
  parameter ULTRA      = 1,
  parameter WRITE_BITS = VALUE_BITS + SLOT_BITS + 1
) (
  input  wire                                     clk_i,
  input  wire                                     reset_i,
  input  wire                                     read_half_i,
  input  wire [PIPELINES-1:0]                     write_half_i,
  input  wire                                     in_valid_i,
  input  wire [LANES*(SLOT_BITS+2)-1:0]           in_data_i,
  output wire                                     out_valid_o,
  output wire [LANES*(VALUE_BITS+1)-1:0]          out_data_o,
  input  wire [PIPELINES-1:0]                     write_valid_i,
  input  wire [PIPELINES*VERTICES*WRITE_BITS-1:0] write_data_i
);
  localparam BANKS     = 1 << BANK_BITS;
  localparam WRITERS   = PIPELINES * VERTICES;
  localparam ROW_BITS  = SLOT_BITS - BANK_BITS;
  // Banks are decoded in two halves, which all banks share.
  localparam LOW_BITS  = BANK_BITS / 2;
  localparam LOWS      = 1 << LOW_BITS;

  wire [LANES-1:0] leads, granted;
  assign {leads, granted} = in_data_i[LANES*SLOT_BITS+:2*LANES];

  wire [LANES*ROW_BITS-1:0]   rows;
  wire [BANKS*VALUE_BITS-1:0] bank_values;
  wire [LANES-1:0]      bank_bits[0:BANK_BITS-1];
  wire [LANES-1:0]      low_match[0:LOWS-1];
  wire [LANES-1:0]      high_match[0:BANKS/LOWS-1];

  em_flag_delay #(.DEPTH(4)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(1'b1), .flag_i(in_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(LANES), .DEPTH(4)) answered (
    .clk_i(clk_i), .enable_i(1'b1), .data_i(granted), .data_o(out_data_o[LANES*VALUE_BITS+:LANES]));

  genvar j, b, place;
  generate
    for (j = 0; j < LANES; j = j + 1) begin : g_lane
      reg [3*BANK_BITS-1:0] banks_q;
      reg [VALUE_BITS-1:0]  value_q;
      wire [VALUE_BITS-1:0] value;

      em_multiplexer #(.WIDTH(VALUE_BITS), .COUNT(BANKS)) bank_select (
        .index_i(banks_q[2*BANK_BITS+:BANK_BITS]), .words_i(bank_values), .word_o(value));

      always @(posedge clk_i) begin
        banks_q <= {banks_q[2*BANK_BITS-1:0], in_data_i[j*SLOT_BITS+:BANK_BITS]};
        value_q <= value;
      end

      assign rows[j*ROW_BITS+:ROW_BITS] = in_data_i[j*SLOT_BITS+BANK_BITS+:ROW_BITS];
      assign out_data_o[j*VALUE_BITS+:VALUE_BITS] = value_q;
      for (place = 0; place < BANK_BITS; place = place + 1) begin : g_bit
        assign bank_bits[place][j] = in_data_i[j*SLOT_BITS+place];
      end
    end

    for (b = 0; b < LOWS + BANKS / LOWS; b = b + 1) begin : g_code
      localparam IS_LOW = b < LOWS;
      localparam BANK   = IS_LOW ? b : (b - LOWS) * LOWS;
      for (place = 0; place <= BANK_BITS; place = place + 1) begin : g_digit
        wire [LANES-1:0] lanes;
        if (place == 0) begin : g_all
          assign lanes = IS_LOW ? leads : {LANES{1'b1}};
        end else if ((place <= LOW_BITS) != IS_LOW) begin : g_other_half
          assign lanes = g_digit[place-1].lanes;
        end else begin : g_match
          assign lanes = g_digit[place-1].lanes & ((BANK >> (place - 1)) % 2 == 1 ? bank_bits[place-1] : ~bank_bits[place-1]);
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
      localparam WRITER = b % WRITERS;

      wire                  enable;
      wire [SLOT_BITS-1:0]  write_slot;
      wire [VALUE_BITS-1:0] write_value;
      assign {write_value, write_slot, enable} = write_data_i[WRITER*WRITE_BITS+:WRITE_BITS];
      wire write = write_valid_i[WRITER/VERTICES] && enable && write_slot[BANK_BITS-1:0] == BANK[BANK_BITS-1:0];

      em_cache_bank #(.LANES(LANES), .ROW_BITS(ROW_BITS), .ROWS(ROWS), .VALUE_BITS(VALUE_BITS), .ULTRA(ULTRA)) bank (
        .clk_i(clk_i), .read_half_i(read_half_i), .low_match_i(low_match[b%LOWS]), .high_match_i(high_match[b/LOWS]),
        .rows_i(rows), .value_o(bank_values[b*VALUE_BITS+:VALUE_BITS]), .write_half_i(write_half_i[WRITER/VERTICES]),
        .write_i(write), .write_row_i(write_slot[BANK_BITS+:ROW_BITS]), .write_value_i(write_value));
    end
  endgenerate
endmodule
