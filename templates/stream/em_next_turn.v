// Combinational round robin: the first that wants a turn after the one who had the last, or else the first of all.
module em_next_turn #(
  parameter COUNT = 2  // Of those who take turns.
) (
  input  wire [COUNT-1:0]         wanting_i,  // A bit for each.
  input  wire [$clog2(COUNT)-1:0] last_i,     // Who had the last turn.
  output reg  [$clog2(COUNT)-1:0] next_o      // last_i if nobody wants one.
);
  localparam BITS = $clog2(COUNT);

  if (COUNT < 2) begin : g_bad_count COUNT_must_be_at_least_2 stop (); end

  integer next;
  always @* begin
    next_o = last_i;
    for (next = COUNT - 1; next >= 0; next = next - 1) if (wanting_i[next]) next_o = next[BITS-1:0];
    for (next = COUNT - 1; next > 0; next = next - 1) begin
      if (wanting_i[next] && next[BITS-1:0] > last_i) next_o = next[BITS-1:0];
    end
  end
endmodule
