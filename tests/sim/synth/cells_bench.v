// Prints what edgemill_cells gives, once every address in use has been written. Reads often meet writes.
module cells_bench;
  reg          clk = 0, write = 1, read = 1;
  reg  [12:0]  write_address = 0, read_address = 0;
  reg  [71:0]  data = 0;
  wire [265:0] results;
  integer      cycle;

  function [12:0] address(input [3:0] lot);
    address = {lot[3:2], 7'd0, lot[3:2], lot[1:0]};
  endfunction

  edgemill_cells cells (
    .clk(clk), .write(write), .read(read), .write_address(write_address), .read_address(read_address), .data(data),
    .results(results));

  initial begin
    for (cycle = 0; cycle < 400; cycle = cycle + 1) begin
      data          = {$random, $random, $random};
      write_address = address(cycle < 16 ? cycle : $random);
      read_address  = address($random);
      if (cycle > 20) {write, read} = $random;
      #1 clk = 1;
      #1 clk = 0;
      if (cycle > 20) $display("%h", results);
    end
  end
endmodule
