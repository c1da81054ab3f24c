// Modules 9 to 12, wired as in the engine, answer every lane of every line in order. Lines range from scattered to all
// in one bank, and the other generation of the cache is overwritten meanwhile.
module neighbor_bench;
  parameter LANES = 4;
  parameter BANK_BITS = 2;
  parameter DEPTH = 4;
  localparam SLOT_BITS = 6;
  localparam SLOTS = 1 << SLOT_BITS;
  localparam VALUE_BITS = 10;
  localparam LINE_BITS = LANES * (SLOT_BITS + 1);

  wire clk, reset, offer, accept;
  wire line_ready, order_valid, order_ready, queued_valid, queued_ready;
  wire request_valid, read_valid, answer_valid, out_valid;
  wire [LANES-1:0]                order, queued, requested, granted, leads, answered;
  wire [LANES*SLOT_BITS-1:0]      request, read;
  wire [LANES*VALUE_BITS-1:0]     answer;
  wire [LANES*VALUE_BITS-1:0]     values;
  reg  [LINE_BITS-1:0]            lines[0:1023];
  reg                             line_valid = 1'b0;
  integer cycle = 0, sent = 0, taken = 0, line, lane;

  function [VALUE_BITS-1:0] value_at(input [SLOT_BITS-1:0] slot);
    value_at = slot * 13 + 5;
  endfunction

  function is_answered(input [LINE_BITS-1:0] asked, input [LANES*VALUE_BITS-1:0] given);
    integer j;
    begin
      is_answered = 1'b1;
      for (j = 0; j < LANES; j = j + 1) begin
        if (asked[LANES*SLOT_BITS+j] && given[j*VALUE_BITS+:VALUE_BITS] !== value_at(asked[j*SLOT_BITS+:SLOT_BITS]))
          is_answered = 1'b0;
      end
    end
  endfunction

  initial for (line = 0; line < 1024; line = line + 1) begin
    lines[line][LANES*SLOT_BITS+:LANES] = line[4] ? $random : -1;
    for (lane = 0; lane < LANES; lane = lane + 1) begin
      lines[line][lane*SLOT_BITS+:SLOT_BITS] = $random & (line[5] ? 6'b110000 | line[6] : 6'b111111);
    end
  end

  wire                 filling = cycle < SLOTS;
  wire [SLOT_BITS-1:0] written = cycle;

  bench_pace pace (
    .clk_o(clk), .reset_o(reset), .offer_o(offer), .accept_o(accept),
    .checked_i(out_valid && accept), .right_i(taken < sent && is_answered(lines[taken], values)));

  em_neighbor_request #(.LANES(LANES), .SLOT_BITS(SLOT_BITS)) requests (
    .reads_neighbors_i(1'b1), .in_valid_i(line_valid), .in_ready_o(line_ready),
    .in_slots_i(lines[sent%1024][0+:LANES*SLOT_BITS]), .in_present_i(lines[sent%1024][LANES*SLOT_BITS+:LANES]),
    .order_valid_o(order_valid), .order_ready_i(order_ready), .order_present_o(order),
    .out_valid_o(request_valid), .out_slots_o(request), .out_present_o(requested));
  em_fifo #(.WIDTH(LANES), .DEPTH(DEPTH)) orders (
    .clk_i(clk), .reset_i(reset), .in_valid_i(order_valid), .in_ready_o(order_ready), .in_data_i(order),
    .out_valid_o(queued_valid), .out_ready_i(queued_ready), .out_data_o(queued));
  em_bank_scheduler #(.LANES(LANES), .SLOT_BITS(SLOT_BITS), .BANK_BITS(BANK_BITS), .DEPTH(DEPTH)) scheduler (
    .clk_i(clk), .reset_i(reset), .in_valid_i(request_valid), .in_slots_i(request), .in_present_i(requested),
    .out_valid_o(read_valid), .out_slots_o(read), .out_granted_o(granted), .out_leads_o(leads));
  em_vertex_cache #(
    .LANES(LANES), .SLOT_BITS(SLOT_BITS), .BANK_BITS(BANK_BITS), .ROWS(SLOTS >> BANK_BITS),
    .VALUE_BITS(VALUE_BITS), .VERTICES(1)
  ) cache (
    .clk_i(clk), .reset_i(reset), .read_half_i(cycle > SLOTS),
    .in_valid_i(read_valid), .in_slots_i(read), .in_granted_i(granted), .in_leads_i(leads),
    .out_valid_o(answer_valid), .out_values_o(answer), .out_present_o(answered),
    .write_valid_i(!reset && (filling || cycle > SLOTS + 4)), .write_enables_i(1'b1), .write_slots_i(written),
    .write_values_i(filling ? value_at(written) : {VALUE_BITS{1'bx}}));
  em_neighbor_reorder #(.LANES(LANES), .VALUE_BITS(VALUE_BITS), .DEPTH(DEPTH)) reorder (
    .clk_i(clk), .reset_i(reset), .order_valid_i(queued_valid), .order_ready_o(queued_ready), .order_present_i(queued),
    .in_valid_i(answer_valid), .in_values_i(answer), .in_present_i(answered),
    .out_valid_o(out_valid), .out_ready_i(accept), .out_data_o(values));

  always @(posedge clk) if (!reset) begin
    cycle <= cycle + 1;
    if (!line_valid || line_ready) line_valid <= offer && cycle > SLOTS + 4;
    sent  <= sent + (line_valid && line_ready);
    taken <= taken + (out_valid && accept);
  end
endmodule
