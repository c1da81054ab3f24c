// A RAM with one port that writes and one that reads, and no initial contents. Reading a part of a word while it is
// written gives its old value.
module em_ram #(
  parameter PART_BITS    = 32,    // Bits of a part, which is the least that can be written.
  parameter PARTS        = 1,     // Parts in a word.
  parameter DEPTH        = 4096,  // Words; it need not be a power of two.
  parameter ADDRESS_BITS = 12,    // Enough to tell DEPTH words apart.
  parameter ULTRA        = 1      // 0 asks for block RAM, and anything else for UltraRAM.
) (
  input  wire                       clk_i,

  input  wire [PARTS-1:0]           write_i,          // A bit for each part to write in this cycle.
  input  wire [ADDRESS_BITS-1:0]    write_address_i,  // In words, below DEPTH.
  input  wire [PART_BITS-1:0]       data_i,           // Goes to every part that is written.

  input  wire                       read_i,           // While low, data_o holds.
  input  wire [ADDRESS_BITS-1:0]    read_address_i,   // In words; DEPTH or more gives no particular word.
  output reg  [PARTS*PART_BITS-1:0] data_o            // The word, part 0 lowest, from the cycle after read_i.
);
  if (PART_BITS < 1) begin : g_bad_part_bits PART_BITS_must_be_at_least_1 stop (); end
  if (PARTS < 1) begin : g_bad_parts PARTS_must_be_at_least_1 stop (); end
  if (DEPTH < 1 || $clog2(DEPTH) > ADDRESS_BITS) begin : g_bad_depth DEPTH_must_fit_ADDRESS_BITS stop (); end

  integer part;

  if (ULTRA != 0) begin : g_ultra
    (* ram_style = "ultra" *) reg [PARTS*PART_BITS-1:0] words[0:DEPTH-1];
    always @(posedge clk_i) begin
      for (part = 0; part < PARTS; part = part + 1) begin
        if (write_i[part]) words[write_address_i][part*PART_BITS+:PART_BITS] <= data_i;
      end
    end
    always @(posedge clk_i) if (read_i) data_o <= words[read_address_i];
  end else begin : g_block
    (* ram_style = "block" *) reg [PARTS*PART_BITS-1:0] words[0:DEPTH-1];
    always @(posedge clk_i) begin
      for (part = 0; part < PARTS; part = part + 1) begin
        if (write_i[part]) words[write_address_i][part*PART_BITS+:PART_BITS] <= data_i;
      end
    end
    always @(posedge clk_i) if (read_i) data_o <= words[read_address_i];
  end
endmodule
