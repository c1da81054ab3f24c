// One of each kind of RAM and multiplier that a design's netlist holds.
module edgemill_cells (
  input  wire         clk,
  input  wire         write,
  input  wire         read,
  input  wire [12:0]  write_address,
  input  wire [12:0]  read_address,
  input  wire [71:0]  data,
  output wire [265:0] results
);
  // Each is {UltraRAM, address bits, width}.
  localparam [6*24-1:0] SHAPES = {8'd0, 8'd9, 8'd72, 8'd0, 8'd9, 8'd36, 8'd0, 8'd10, 8'd36, 8'd0, 8'd11, 8'd9,
                                  8'd0, 8'd13, 8'd4, 8'd1, 8'd13, 8'd32};

  function integer first_bit(input integer ram);
    integer earlier;
    begin
      first_bit = 0;
      for (earlier = 0; earlier < ram; earlier = earlier + 1) first_bit = first_bit + SHAPES[24*earlier+:8];
    end
  endfunction

  genvar i;
  for (i = 0; i < 6; i = i + 1) begin : g_ram
    localparam integer WIDTH = SHAPES[24*i+:8], BITS = SHAPES[24*i+8+:8];
    em_ram #(.WIDTH(WIDTH), .DEPTH(1 << BITS), .ADDRESS_BITS(BITS), .ULTRA(SHAPES[24*i+16])) ram (
      .clk_i(clk), .write_i(write), .write_address_i(write_address[BITS-1:0]), .data_i(data[WIDTH-1:0]),
      .read_i(read), .read_address_i(read_address[BITS-1:0]), .advance_i(read), .data_o(results[first_bit(i)+:WIDTH]));
  end

  assign results[189+:37] = $signed(data[19:0]) * $signed(data[36:20]);
  assign results[226+:40] = data[23:0] * data[39:24];
endmodule
