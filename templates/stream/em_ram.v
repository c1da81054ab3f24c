// A RAM with one port that writes and one that reads, and no initial contents. Reading an item while it is written
// gives its old value.
//
// An UltraRAM is 4,096 words of eight 9-bit bytes, and has no other shape. So items are padded to whole bytes, several
// share a word where that saves blocks, and the blocks are stacked here, with a register for every four.
module em_ram #(
  parameter WIDTH        = 32,    // Bits of an item.
  parameter DEPTH        = 4096,  // Items; it need not be a power of two.
  parameter ADDRESS_BITS = 12,    // Enough to tell DEPTH items apart.
  parameter ULTRA        = 1      // 0 asks for block RAM, and anything else for UltraRAM.
) (
  input  wire                    clk_i,

  input  wire                    write_i,          // Writes in this cycle.
  input  wire [ADDRESS_BITS-1:0] write_address_i,  // Below DEPTH.
  input  wire [WIDTH-1:0]        data_i,           // What is written.

  input  wire                    read_i,           // The first of a read's two steps. While low, its result holds.
  input  wire [ADDRESS_BITS-1:0] read_address_i,   // DEPTH or more gives no particular item.
  input  wire                    advance_i,        // The second, in a later cycle. While low, data_o holds.
  output wire [WIDTH-1:0]        data_o            // The item, from the cycle after advance_i.
);
  localparam PADDED = (WIDTH + 8) / 9 * 9;

  function integer stacked(input integer fold);
    stacked = (DEPTH + 4096 * fold - 1) / (4096 * fold);
  endfunction

  // The fewest items a word with which the fewest blocks serve.
  function integer best_fold(input integer most);
    integer fold;
    begin
      best_fold = 1;
      for (fold = 2; fold <= most; fold = 2 * fold) begin
        if (stacked(fold) * ((fold * PADDED + 71) / 72) < stacked(best_fold) * ((best_fold * PADDED + 71) / 72))
          best_fold = fold;
      end
    end
  endfunction

  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (DEPTH < 1 || $clog2(DEPTH) > ADDRESS_BITS) begin : g_bad_depth DEPTH_must_fit_ADDRESS_BITS stop (); end

  genvar b, i;
  if (ULTRA == 0) begin : g_block
    (* ram_style = "block" *) reg [WIDTH-1:0] items[0:DEPTH-1];
    reg [WIDTH-1:0] read_q, data_q;
    always @(posedge clk_i) if (write_i) items[write_address_i] <= data_i;
    always @(posedge clk_i) if (read_i) read_q <= items[read_address_i];
    always @(posedge clk_i) if (advance_i) data_q <= read_q;
    assign data_o = data_q;
  end else begin : g_ultra
    localparam integer FOLD = best_fold(8);
    localparam FOLD_BITS = $clog2(FOLD), BLOCKS = stacked(FOLD), GROUPS = (BLOCKS + 3) / 4;
    localparam GROUP_BITS = GROUPS > 1 ? $clog2(GROUPS) : 1;

    wire [31:0]      write_address = {{(32 - ADDRESS_BITS){1'b0}}, write_address_i};
    wire [31:0]      read_address = {{(32 - ADDRESS_BITS){1'b0}}, read_address_i};
    wire [PADDED:0]  padded = {{(PADDED + 1 - WIDTH){1'b0}}, data_i};
    reg  [31:0]      address_q;
    wire [31:0]      member = (address_q >> (FOLD_BITS + 12) << FOLD_BITS) | (address_q & (FOLD - 1));
    wire [WIDTH-1:0] groups[0:GROUPS-1];
    reg  [GROUP_BITS-1:0] group_q;

    always @(posedge clk_i) if (read_i) address_q <= read_address;
    always @(posedge clk_i) if (advance_i) group_q <= member[FOLD_BITS+2+:GROUP_BITS];

    for (b = 0; b < BLOCKS; b = b + 1) begin : g_stack
      (* ram_style = "ultra" *) reg [FOLD*PADDED-1:0] words[0:4095];
      reg [FOLD*PADDED-1:0] word_q;
      wire unused = &{1'b0, word_q};
      integer part;
      always @(posedge clk_i) begin
        for (part = 0; part < FOLD; part = part + 1) begin
          if (write_i && write_address >> (FOLD_BITS + 12) == b && (write_address & (FOLD - 1)) == part)
            words[write_address[FOLD_BITS+:12]][part*PADDED+:PADDED] <= padded[PADDED-1:0];
        end
      end
      always @(posedge clk_i)
        if (read_i && read_address >> (FOLD_BITS + 12) == b) word_q <= words[read_address[FOLD_BITS+:12]];
    end

    for (b = 0; b < GROUPS; b = b + 1) begin : g_group
      localparam MEMBERS = FOLD * (BLOCKS - 4 * b < 4 ? BLOCKS - 4 * b : 4);
      localparam MEMBER_BITS = MEMBERS > 1 ? $clog2(MEMBERS) : 1;
      wire [WIDTH-1:0] members[0:MEMBERS-1];
      reg  [WIDTH-1:0] data_q;
      for (i = 0; i < MEMBERS; i = i + 1) begin : g_member
        assign members[i] = g_stack[4*b+i/FOLD].word_q[i%FOLD*PADDED+:WIDTH];
      end
      always @(posedge clk_i)
        if (advance_i) data_q <= members[MEMBERS > 1 ? member[MEMBER_BITS-1:0] : {MEMBER_BITS{1'b0}}];
      assign groups[b] = data_q;
    end

    wire unused = &{1'b0, member, padded[PADDED]};

    assign data_o = groups[GROUPS > 1 ? group_q : {GROUP_BITS{1'b0}}];
  end
endmodule
