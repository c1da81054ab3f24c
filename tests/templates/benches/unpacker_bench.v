// Items are the right bits of the right beats, also after the rest of one has been discarded.
module unpacker_bench;
  parameter WIDTH = 32;
  parameter BEAT_BITS = 512;
  localparam WORDS = BEAT_BITS / 32;
  localparam BEATS = (WIDTH + BEAT_BITS - 1) / BEAT_BITS;
  localparam STRIDE = 1 << $clog2(WIDTH);

  wire clk, reset, offer, accept, beat_ready, item_valid;
  wire [WIDTH-1:0] item;
  reg beat_valid = 1'b0, discard = 1'b0;
  integer sent = 0, first_beat = 0, offset = 0;

  function [BEATS*BEAT_BITS-1:0] beats_from(input integer first);
    integer word;
    for (word = 0; word < WORDS * BEATS; word = word + 1)
      beats_from[word*32+:32] = (first * WORDS + word) * 32'h9e3779b1;
  endfunction

  wire [BEAT_BITS-1:0] beat = beats_from(sent);
  wire [WIDTH-1:0] expected = beats_from(first_beat) >> offset;

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(item_valid), .right_i(item == expected));

  em_unpacker #(.WIDTH(WIDTH), .BEAT_BITS(BEAT_BITS)) unpacker (
    .clk_i(clk), .reset_i(reset), .beat_valid_i(beat_valid), .beat_ready_o(beat_ready),
    .beat_data_i(beat_valid ? beat : {BEAT_BITS{1'bx}}), .discard_i(discard),
    .item_valid_o(item_valid), .item_ready_i(accept && !discard), .item_data_o(item));

  always @(posedge clk) if (!reset) begin
    if (!beat_valid || beat_ready) beat_valid <= offer;
    if (beat_valid && beat_ready) sent <= sent + 1;
    discard <= BEATS == 1 && ($random & 15) == 0;
    if (discard ? offset != 0 : item_valid && accept) begin
      offset <= offset + WIDTH;
      if (discard || (offset / WIDTH + 1) * STRIDE >= BEAT_BITS) begin
        offset     <= 0;
        first_beat <= first_beat + BEATS;
      end
    end
  end
endmodule
