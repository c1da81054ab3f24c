// One bit a row, which marks set and a listing clears. Marks never come during a listing.
module em_dirty_rows #(
  parameter WRITERS  = 1,  // The marks that may come in one cycle.
  parameter ROW_BITS = 14  // Of a row's number.
) (
  input  wire clk_i,
  input  wire reset_i,  // Begins to clear every bit.
  output wire ready_o,  // That is done, so marks may come.

  // Marks.
  input  wire [WRITERS-1:0]          mark_i,         // Which writers have one.
  input  wire [WRITERS*ROW_BITS-1:0] marked_rows_i,  // Each writer's row.

  // The listing.
  input  wire        start_i,     // A pulse.
  input  wire [31:0] rows_i,      // No row from this number on is marked.
  output wire        row_valid_o,
  input  wire        row_ready_i,
  output wire [31:0] row_o,       // The marked rows, ascending.
  output wire        exhausted_o  // None is left.
);
  localparam WORD_BITS = ROW_BITS > 6 ? ROW_BITS - 5 : 1;
  // Yosys 0.23 cannot map a single-port LUT RAM of more than 256 words, so the marks lie in pages.
  localparam PAGE_BITS = WORD_BITS > 8 ? 8 : WORD_BITS;
  localparam PAGES     = 1 << (WORD_BITS - PAGE_BITS);

  if (ROW_BITS > 24) begin : g_bad_row_bits ROW_BITS_must_not_exceed_24 stop (); end

  reg                 clearing_q, scanning_q;
  reg [WORD_BITS-1:0] next_word_q, word_q;
  reg [31:0]          bits_q;
  reg [31:0]          last_word_q;

  wire                  reads_word = clearing_q || (scanning_q && bits_q == 32'd0);
  wire [WRITERS*32-1:0] words;
  wire [31:0]           lowest = bits_q & (~bits_q + 32'd1);

  // Each writer has a copy of its own, so marks never collide.
  genvar w, p;
  for (w = 0; w < WRITERS; w = w + 1) begin : g_writer
    wire [31:0]          row = {{(32 - ROW_BITS){1'b0}}, marked_rows_i[w*ROW_BITS+:ROW_BITS]};
    wire                 walking = clearing_q || scanning_q;
    wire [WORD_BITS-1:0] address = walking ? next_word_q : row[5+:WORD_BITS];
    wire                 unused = &{1'b0, row};
    wire [31:0]          page = {{(32 - WORD_BITS){1'b0}}, address} >> PAGE_BITS;
    wire [PAGES*32-1:0]  pages;

    assign words[w*32+:32] = pages[page*32+:32];

    for (p = 0; p < PAGES; p = p + 1) begin : g_page
      (* ram_style = "distributed" *) reg [31:0] marks[0:(1<<PAGE_BITS)-1];

      assign pages[p*32+:32] = marks[address[PAGE_BITS-1:0]];
      always @(posedge clk_i) begin
        if ((reads_word || mark_i[w]) && page == p) begin
          marks[address[PAGE_BITS-1:0]] <= walking ? 32'd0 : words[w*32+:32] | 32'd1 << row[4:0];
        end
      end
    end
  end

  reg [31:0] merged;
  integer i;
  always @* begin
    merged = 32'd0;
    for (i = 0; i < WRITERS; i = i + 1) merged = merged | words[i*32+:32];
  end

  always @(posedge clk_i) begin
    last_word_q <= (rows_i - 32'd1) >> 5;
    if (reads_word) begin
      next_word_q <= next_word_q + 1'b1;
      word_q      <= next_word_q;
      bits_q      <= clearing_q ? 32'd0 : merged;
      if (&next_word_q) clearing_q <= 1'b0;
      if (next_word_q == last_word_q[WORD_BITS-1:0]) scanning_q <= 1'b0;
    end else if (row_ready_i) begin
      bits_q <= bits_q & ~lowest;
    end
    if (start_i) {scanning_q, next_word_q} <= {1'b1, {WORD_BITS{1'b0}}};
    if (reset_i) {clearing_q, scanning_q, next_word_q, bits_q} <= {2'b10, {WORD_BITS{1'b0}}, 32'd0};
  end

  wire unused = &{1'b0, last_word_q};

  assign ready_o     = !clearing_q;
  assign row_valid_o = bits_q != 32'd0;
  assign exhausted_o = !scanning_q && !row_valid_o;
  assign row_o = {{(27 - WORD_BITS){1'b0}}, word_q, |(lowest & 32'hffff0000), |(lowest & 32'hff00ff00),
                  |(lowest & 32'hf0f0f0f0), |(lowest & 32'hcccccccc), |(lowest & 32'haaaaaaaa)};
endmodule
