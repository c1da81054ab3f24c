// Each vertex's own properties, in one RAM a vertex lane. Adds them to each row, so that state travels with its vertex.
// A sweep reads a vertex once, before it writes it.
module em_vertex_store #(
  parameter VERTICES   = 4,       // Vertex lanes.
  parameter SLOT_BITS  = 19,      // Of a vertex's place on chip.
  parameter STATE_BITS = 32,      // Of a vertex's own properties.
  parameter ROWS       = 131072,  // Of each RAM.
  parameter ULTRA      = 1        // 1 for UltraRAM, 0 for block RAM.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // Rows.
  input  wire                   in_valid_i,
  output wire                   in_ready_o,
  input  wire                   in_last_i,   // Set on the block's last item.
  input  wire [VERTICES*32-1:0] in_slots_i,  // Each vertex lane's slot.

  // The same rows, two ready cycles later.
  output wire                           out_valid_o,
  input  wire                           out_ready_i,
  output wire                           out_last_o,
  output wire [VERTICES*32-1:0]         out_slots_o,
  output wire [VERTICES*STATE_BITS-1:0] out_states_o,  // Each vertex's properties.

  // Module 17's writes.
  input  wire                           write_valid_i,
  input  wire [VERTICES-1:0]            write_enables_i,  // The lanes that write.
  input  wire [VERTICES*SLOT_BITS-1:0]  write_slots_i,    // Where each lane writes.
  input  wire [VERTICES*STATE_BITS-1:0] write_states_i    // What it writes.
);
  localparam ROW_SHIFT = $clog2(VERTICES);
  localparam ROW_BITS  = SLOT_BITS - ROW_SHIFT;

  if (ROWS > 1 << ROW_BITS) begin : g_bad_rows SLOT_BITS_must_address_all_ROWS stop (); end

  em_flag_delay #(.DEPTH(2)) occupancy (
    .clk_i(clk_i), .reset_i(reset_i), .enable_i(out_ready_i), .flag_i(in_valid_i), .flag_o(out_valid_o));
  em_delay #(.WIDTH(VERTICES * 32 + 1), .DEPTH(2)) slot_delay (
    .clk_i(clk_i), .enable_i(out_ready_i),
    .data_i({in_last_i, in_slots_i}), .data_o({out_last_o, out_slots_o}));

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    em_ram #(.WIDTH(STATE_BITS), .DEPTH(ROWS), .ADDRESS_BITS(ROW_BITS), .ULTRA(ULTRA)) ram (
      .clk_i(clk_i), .write_i(write_valid_i && write_enables_i[i]),
      .write_address_i(write_slots_i[i*SLOT_BITS+ROW_SHIFT+:ROW_BITS]),
      .data_i(write_states_i[i*STATE_BITS+:STATE_BITS]),
      .read_i(out_ready_i), .read_address_i(in_slots_i[i*32+ROW_SHIFT+:ROW_BITS]),
      .advance_i(out_ready_i), .data_o(out_states_o[i*STATE_BITS+:STATE_BITS]));
  end

  wire unused = &{1'b0, write_slots_i};

  assign in_ready_o = out_ready_i;
endmodule
