// Counts the keys of each pass in a hash table, and gives each vertex's most frequent; of several, the smallest. An
// entry bears the number of its pass, so nothing is cleared between them. Once a pass has LIMIT different keys, new ones
// are dropped. The counts of the others stay exact, so the best over all of a vertex's passes is.
//
// A term takes four stages: it asks for its slot, waits, decides, and writes. If the slot holds another key, or has been
// written since it was read, the four go round once as a ring, and the term tries again.
module em_tally_table #(
  parameter KEY_BITS    = 32,
  parameter WEIGHT_BITS = 5,
  parameter SLOTS       = 8192,  // A power of two.
  parameter LIMIT       = 2048,
  parameter STRIDE      = 64     // Of a vertex's word in memory.
) (
  input  wire clk_i,
  input  wire reset_i,     // Synchronous; high between runs. The table is cleared after it.
  input  wire start_i,     // A pulse that begins an errand.
  input  wire has_room_i,  // The writer has.
  output wire working_o,   // A term is being decided.

  // For em_tally_source, of each pass that does not close its vertex.
  output reg judged_o,   // A pulse.
  output reg dropped_o,  // Some key was.

  // Terms, from em_tally_merge.
  input  wire                   in_valid_i,
  output wire                   in_ready_o,
  input  wire                   in_present_i,  // It is not empty.
  input  wire [KEY_BITS-1:0]    in_key_i,
  input  wire [WEIGHT_BITS-1:0] in_weight_i,   // How often the key came.
  input  wire                   in_last_i,     // The pass ends.
  input  wire                   in_closes_i,   // So does the vertex.

  // For each vertex, {key, count}. With no key, both are zero.
  output reg              out_valid_o,
  output reg [STRIDE-1:0] out_data_o
);
  localparam SLOT_BITS = $clog2(SLOTS), TERM_BITS = KEY_BITS + WEIGHT_BITS + 3;
  localparam [SLOT_BITS:0] MOST_KEYS = LIMIT[SLOT_BITS:0];
  // From a taken slot to the next one tried. With 1, runs of consecutive keys, as in web graphs, would have to be walked.
  localparam integer PROBE_STEP = SLOTS * 382 / 1000 | 1;

  if (SLOTS != 1 << SLOT_BITS || LIMIT >= SLOTS) begin : g_bad_slots SLOTS_must_be_a_power_of_2_above_LIMIT stop (); end

  // Consecutive keys never collide, and each higher bit flips a pattern of its own.
  function [SLOT_BITS-1:0] hash(input [KEY_BITS-1:0] key);
    integer place;
    reg [31:0] pattern;
    begin
      {hash, pattern} = {{SLOT_BITS{1'b0}}, 32'd1};
      for (place = 0; place < KEY_BITS; place = place + 1) begin
        pattern = pattern * 32'd1664525 + 32'd1013904223;
        if (key[place]) begin
          hash = hash ^ (place < SLOT_BITS ? {{(SLOT_BITS - 1){1'b0}}, 1'b1} << place : pattern[31-:SLOT_BITS]);
        end
      end
    end
  endfunction

  // The four stages, from bit 0 up.
  reg [3:0]             full_q;
  reg [4*TERM_BITS-1:0] terms_q;
  reg [4*SLOT_BITS-1:0] slots_q;
  reg [3:0]             turns_q;  // A bit for each step that the ring has still to make.
  reg                   moves_on_q;

  reg [31:0]            pass_q;
  reg [SLOT_BITS:0]     keys_q;
  reg                   has_dropped_q;
  reg [2:0]             wrote_q;  // Whether each of the last three terms did, in this pass.
  reg [2*SLOT_BITS-1:0] earlier_slots_q;
  reg                   clears_q;

  // What the last stage writes, and what it tells of its term.
  reg                 writes_q, counted_q, closed_q;
  reg [SLOT_BITS-1:0] written_slot_q;
  reg [31:0]          written_pass_q, count_q, best_count_q;
  reg [KEY_BITS-1:0]  best_key_q;

  wire [31:0]            entry_pass, entry_count;
  wire [KEY_BITS-1:0]    entry_key, key;
  wire [WEIGHT_BITS-1:0] weight;
  wire                   is_present, is_last, closes;
  wire [SLOT_BITS-1:0]   slot = slots_q[2*SLOT_BITS+:SLOT_BITS];
  wire [KEY_BITS-1:0]    written_key = terms_q[3*TERM_BITS+:KEY_BITS];

  assign {is_present, is_last, closes, weight, key} = terms_q[2*TERM_BITS+:TERM_BITS];

  em_ram #(.WIDTH(KEY_BITS + 64), .DEPTH(SLOTS), .ADDRESS_BITS(SLOT_BITS), .ULTRA(0)) entries (
    .clk_i(clk_i), .write_i(writes_q), .write_address_i(written_slot_q),
    .data_i({written_pass_q, written_key, count_q}),
    .read_i(full_q[0]), .read_address_i(slots_q[0+:SLOT_BITS]), .advance_i(full_q[1]),
    .data_o({entry_pass, entry_key, entry_count}));

  wire decides = full_q[2] && !turns_q[1];
  wire is_stale = (wrote_q[0] && slots_q[3*SLOT_BITS+:SLOT_BITS] == slot) ||
                  (wrote_q[1] && earlier_slots_q[0+:SLOT_BITS] == slot) ||
                  (wrote_q[2] && earlier_slots_q[SLOT_BITS+:SLOT_BITS] == slot);
  wire is_taken = entry_pass == pass_q;
  wire collides = !is_stale && is_taken && entry_key != key;
  wire retries = decides && is_present && (is_stale || collides);
  wire settles = decides && !retries;
  wire drops = is_present && !is_taken && keys_q == MOST_KEYS;
  wire counts = settles && is_present && !drops;
  wire ends_pass = settles && is_last;
  wire is_better = counted_q && {count_q, best_key_q} > {best_count_q, written_key};

  always @(posedge clk_i) begin
    full_q  <= {full_q[2:0], turns_q[0] ? full_q[3] : in_valid_i && in_ready_o};
    terms_q <= {terms_q[3*TERM_BITS-1:0], turns_q[0] ? terms_q[3*TERM_BITS+:TERM_BITS]
                                                     : {in_present_i, in_last_i, in_closes_i, in_weight_i, in_key_i}};
    slots_q <= {slots_q[3*SLOT_BITS-1:0],
                turns_q[0] ? slots_q[3*SLOT_BITS+:SLOT_BITS] + (PROBE_STEP[SLOT_BITS-1:0] & {SLOT_BITS{moves_on_q}})
                           : hash(in_key_i)};
    turns_q         <= retries ? 4'b1111 : turns_q >> 1;
    moves_on_q      <= retries && collides;
    wrote_q         <= ends_pass ? 3'd0 : {wrote_q[1:0], counts};
    earlier_slots_q <= {earlier_slots_q[0+:SLOT_BITS], slots_q[3*SLOT_BITS+:SLOT_BITS]};

    {writes_q, counted_q, closed_q} <= {counts, counts, settles && closes};
    {written_slot_q, written_pass_q} <= {slot, pass_q};
    count_q <= is_taken ? entry_count + {{(32 - WEIGHT_BITS){1'b0}}, weight} : {{(32 - WEIGHT_BITS){1'b0}}, weight};
    if (counts && !is_taken) keys_q <= keys_q + 1'b1;
    if (settles && drops) has_dropped_q <= 1'b1;
    if (ends_pass) {pass_q, keys_q, has_dropped_q} <= {pass_q + 32'd1, {(SLOT_BITS + 2){1'b0}}};
    {judged_o, dropped_o} <= {ends_pass && !closes, has_dropped_q || drops};

    if (is_better) {best_key_q, best_count_q} <= {written_key, count_q};
    if (closed_q) {best_key_q, best_count_q} <= {(KEY_BITS + 32){1'b0}};
    out_valid_o <= closed_q;
    out_data_o  <= {STRIDE{1'b0}};
    out_data_o[KEY_BITS+31:0] <= is_better ? {written_key, count_q} : {best_key_q, best_count_q};

    if (clears_q) begin
      {writes_q, written_slot_q, written_pass_q} <= {1'b1, written_slot_q + 1'b1, 32'd0};
      clears_q <= !(writes_q && &written_slot_q);
    end
    // An errand has far fewer passes than half of what their number can count.
    if (reset_i || (start_i && pass_q[31])) begin
      {clears_q, writes_q, written_slot_q, pass_q} <= {2'b10, {SLOT_BITS{1'b1}}, 32'd1};
    end
    if (reset_i) begin
      {full_q, turns_q, wrote_q, counted_q, closed_q, judged_o, out_valid_o} <= 15'd0;
      {keys_q, has_dropped_q, best_key_q, best_count_q} <= {(SLOT_BITS + KEY_BITS + 34){1'b0}};
    end
  end

  assign in_ready_o = has_room_i && !turns_q[0] && !clears_q;
  assign working_o  = decides;
endmodule
