// Carries a value across boundaries between the combinational phases of an arithmetic unit, each of which is a register
// or a wire. A unit's latency is the number of bits set in its CUTS; it takes new operands on every enabled edge.
module em_cut #(
  parameter             WIDTH = 1,  // Bits of the value.
  parameter             COUNT = 1,  // Boundaries to cross.
  parameter [COUNT-1:0] CUTS  = 0   // A bit for each boundary, set where it has a register.
) (
  input  wire             clk_i,
  input  wire             enable_i,  // While low, every register holds.

  input  wire [WIDTH-1:0] data_i,    // The value before the first boundary.
  output wire [WIDTH-1:0] data_o     // The same, one enabled edge later for each bit set in CUTS.
);
  if (COUNT < 1) begin : g_bad_count COUNT_must_be_at_least_1 stop (); end

  function integer count_registers(input [COUNT-1:0] mask);
    integer boundary;
    begin
      count_registers = 0;
      for (boundary = 0; boundary < COUNT; boundary = boundary + 1)
        if (mask[boundary]) count_registers = count_registers + 1;
    end
  endfunction

  em_delay #(.WIDTH(WIDTH), .DEPTH(count_registers(CUTS))) u_registers (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(data_i), .data_o(data_o));
endmodule
