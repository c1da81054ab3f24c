// Hands one value to many users through a tree of registers, so that no net has many loads.
module em_fanout_tree #(
  parameter WIDTH  = 1,  // Bits of the value.
  parameter USERS  = 1,  // Copies to give out.
  parameter LEAVES = 1,  // Registers in the last level, which the users share evenly.
  parameter FANOUT = 2,  // The most registers that data_i, or one register, may feed.
  parameter LEVELS = 0   // Registers between data_i and each user; 0 makes only wires.
) (
  input  wire                   clk_i,

  input  wire [WIDTH-1:0]       data_i,  // Sampled on every edge.
  output wire [USERS*WIDTH-1:0] data_o   // A copy for each user, LEVELS cycles later.
);
  function integer nodes_at(input integer level);
    integer below;
    begin
      nodes_at = level == 0 ? 1 : LEAVES;
      for (below = level; below < LEVELS; below = below + 1) nodes_at = (nodes_at + FANOUT - 1) / FANOUT;
    end
  endfunction

  if (WIDTH < 1) begin : g_bad_width WIDTH_must_be_at_least_1 stop (); end
  if (USERS < 1) begin : g_bad_users USERS_must_be_at_least_1 stop (); end
  if (FANOUT < 1) begin : g_bad_fanout FANOUT_must_be_at_least_1 stop (); end
  if (LEVELS < 0) begin : g_bad_levels LEVELS_must_be_at_least_0 stop (); end
  if (LEVELS > 0 && (LEAVES < 1 || nodes_at(1) > FANOUT)) begin : g_bad_leaves LEAVES_must_fit_the_tree stop (); end

  genvar depth, i;
  for (depth = 0; depth <= LEVELS; depth = depth + 1) begin : g_level
    for (i = 0; i < nodes_at(depth); i = i + 1) begin : g_node
      wire [WIDTH-1:0] data;
      if (depth == 0) begin : g_root
        assign data = data_i;
      end else begin : g_copy
        em_copy_register #(.WIDTH(WIDTH)) copy (
          .clk_i(clk_i), .data_i(g_level[depth-1].g_node[i/FANOUT].data), .data_o(data));
      end
    end
  end

  for (i = 0; i < USERS; i = i + 1) begin : g_user
    localparam LEAF = LEVELS == 0 ? 0 : i * LEAVES / USERS;
    assign data_o[i*WIDTH+:WIDTH] = g_level[LEVELS].g_node[LEAF].data;
  end

  wire unused = clk_i;
endmodule
