// The vertices whose lists of edges the next thin sweep will follow. The update notes them, each lane in a RAM of its
// own, with what neighbours read of them. They can then be given any number of times.
module em_vertex_list #(
  parameter VERTICES   = 6,     // Vertex lanes.
  parameter VALUE_BITS = 32,    // Of what neighbours read of a vertex.
  parameter FIRST_BITS = 28,    // Of the number of a list's first packet.
  parameter COUNT_BITS = 16,    // Of the count of its packets.
  parameter ROWS       = 2048   // The most vertices that a lane can note.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The sweep. The level stands still while it runs.
  input  wire start_i,       // A pulse that begins an update.
  input  wire notes_i,       // That update replaces the list.
  input  wire follow_i,      // A pulse that has the list given.
  output reg  overflowed_o,  // The list lacks some of its vertices.

  // As em_slot_update gives them.
  input  wire                           noted_valid_i,
  input  wire [VERTICES-1:0]            noted_listed_i,
  input  wire [VERTICES*FIRST_BITS-1:0] noted_firsts_i,
  input  wire [VERTICES*COUNT_BITS-1:0] noted_counts_i,
  input  wire [VERTICES*VALUE_BITS-1:0] noted_values_i,

  output reg                   vertex_valid_o,
  input  wire                  vertex_ready_i,
  output reg  [FIRST_BITS-1:0] vertex_first_o,
  output reg  [COUNT_BITS-1:0] vertex_count_o,  // Not 0.
  output reg  [VALUE_BITS-1:0] vertex_value_o,
  output reg                   vertex_ends_o    // This is no vertex, but the list's end.
);
  localparam BITS = $clog2(ROWS), WIDTH = FIRST_BITS + COUNT_BITS + VALUE_BITS;

  if (ROWS < 2 || ROWS != 1 << BITS) begin : g_bad_rows ROWS_must_be_a_power_of_2_from_2 stop (); end

  // One bit is set while the list is being given: a lane's, or the highest for the end.
  reg  [VERTICES:0]   turn_q, read_q, arrived_q;
  reg  [BITS:0]       row_q;
  wire [VERTICES-1:0] has_row, full;
  wire                moves = !vertex_valid_o || vertex_ready_i;
  wire [VERTICES:0]   reads = turn_q & {1'b1, has_row};

  genvar i;
  for (i = 0; i < VERTICES; i = i + 1) begin : g_vertex
    reg  [BITS:0]    used_q;
    wire [WIDTH-1:0] entry, so_far;
    wire             writes = noted_valid_i && noted_listed_i[i] && notes_i && !full[i];

    always @(posedge clk_i) used_q <= start_i && notes_i ? {(BITS + 1){1'b0}} : used_q + {{BITS{1'b0}}, writes};

    em_ram #(.WIDTH(WIDTH), .DEPTH(ROWS), .ADDRESS_BITS(BITS), .ULTRA(0)) ram (
      .clk_i(clk_i), .write_i(writes), .write_address_i(used_q[BITS-1:0]),
      .data_i({noted_values_i[i*VALUE_BITS+:VALUE_BITS], noted_counts_i[i*COUNT_BITS+:COUNT_BITS],
               noted_firsts_i[i*FIRST_BITS+:FIRST_BITS]}),
      .read_i(moves && turn_q[i]), .read_address_i(row_q[BITS-1:0]), .advance_i(moves), .data_o(entry));

    if (i == 0) begin : g_first
      assign so_far = entry & {WIDTH{arrived_q[i]}};
    end else begin : g_later
      assign so_far = entry & {WIDTH{arrived_q[i]}} | g_vertex[i-1].so_far;
    end

    assign has_row[i] = row_q != used_q;
    assign full[i]    = used_q[BITS];
  end

  always @(posedge clk_i) begin
    overflowed_o <= |full;
    if (moves) begin
      if (|reads[VERTICES-1:0]) row_q <= row_q + 1'b1;
      else {turn_q, row_q} <= {turn_q << 1, {(BITS + 1){1'b0}}};
      {arrived_q, read_q} <= {read_q, reads};
      {vertex_valid_o, vertex_ends_o} <= {|arrived_q, arrived_q[VERTICES]};
      {vertex_value_o, vertex_count_o, vertex_first_o} <= g_vertex[VERTICES-1].so_far;
    end
    if (follow_i) {turn_q, row_q} <= {{VERTICES{1'b0}}, 1'b1, {(BITS + 1){1'b0}}};
    if (reset_i) {turn_q, read_q, arrived_q, vertex_valid_o} <= {(3 * VERTICES + 4){1'b0}};
  end
endmodule
