// Module 9. Admits a line's lookups, but only with a place in the `order` stream. That stream's buffer so bounds the
// lines in flight: no queue between here and module 12 can overflow, and none needs a ready signal. Both its outputs
// move together, in the cycle in which the line arrives.
module em_neighbor_request #(
  parameter LANES     = 16,  // Edge lanes.
  parameter SLOT_BITS = 19   // Of a vertex's place on chip.
) (
  input  wire reads_neighbors_i,  // The sweep reads its neighbours' values. Otherwise no lane is looked up.

  // Lines.
  input  wire                       in_valid_i,
  output wire                       in_ready_o,
  input  wire [LANES*SLOT_BITS-1:0] in_slots_i,    // Each edge lane's neighbour.
  input  wire [LANES-1:0]           in_present_i,  // The lanes that hold an edge.

  // For module 12: the lanes that will be answered.
  output wire             order_valid_o,
  input  wire             order_ready_i,
  output wire [LANES-1:0] order_present_o,

  // For module 10: the lanes to look up.
  output wire                       out_valid_o,
  output wire [LANES*SLOT_BITS-1:0] out_slots_o,
  output wire [LANES-1:0]           out_present_o
);
  assign in_ready_o      = order_ready_i;
  assign order_valid_o   = in_valid_i;
  assign order_present_o = reads_neighbors_i ? in_present_i : {LANES{1'b0}};
  assign out_valid_o     = in_valid_i && in_ready_o;
  assign {out_slots_o, out_present_o} = {in_slots_i, order_present_o};
endmodule
