// Lets one pass for each time that all its members have arrived. A member may be up to three arrivals ahead.
module em_barrier #(
  parameter MEMBERS = 2  // Of those who arrive.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; forgets every arrival.

  input  wire [MEMBERS-1:0] arrives_i,  // A pulse from each.
  output wire               open_o,     // All have arrived.
  input  wire               passes_i    // Only while it is open: takes one arrival of each.
);
  wire [MEMBERS-1:0] arrived;

  genvar m;
  for (m = 0; m < MEMBERS; m = m + 1) begin : g_member
    reg [1:0] ahead_q;
    always @(posedge clk_i) ahead_q <= reset_i ? 2'd0 : ahead_q + {1'b0, arrives_i[m]} - {1'b0, passes_i};
    assign arrived[m] = ahead_q != 2'd0;
  end

  assign open_o = &arrived;
endmodule
