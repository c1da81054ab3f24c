// Four kinds of path that miss 5 ns, each beside a pipelined form that meets it. One design, since Yosys is slow to start.
module edgemill_paths (
    input wire clk_i,
    input wire write_i,
    input wire [11:0] address_i,
    input wire [15:0] data_i,
    output wire [127:0] results_o
);
  genvar pipelined;
  generate
    for (pipelined = 0; pipelined < 2; pipelined = pipelined + 1) begin : form
      edgemill_paths_multiplies #(pipelined) multiplies (clk_i, data_i, results_o[64*pipelined+:16]);
      edgemill_paths_lookups #(pipelined) lookups (clk_i, write_i, address_i[4:0], data_i[4:0], results_o[64*pipelined+16+:5]);
      edgemill_paths_ram #(pipelined, 0) bram (clk_i, write_i, address_i, data_i[7:0], results_o[64*pipelined+32+:8]);
      edgemill_paths_ram #(pipelined, 1) uram (clk_i, write_i, address_i, data_i[7:0], results_o[64*pipelined+48+:8]);
    end
  endgenerate
endmodule

module edgemill_paths_cut #(parameter REGISTERED = 0, parameter WIDTH = 1) (
    input wire clk_i, input wire [WIDTH-1:0] d_i, output wire [WIDTH-1:0] q_o);
  reg [WIDTH-1:0] held_q;
  always @(posedge clk_i) held_q <= d_i;
  assign q_o = REGISTERED ? held_q : d_i;
endmodule

module edgemill_paths_multiplies #(parameter PIPELINED = 0) (input wire clk_i, input wire [15:0] x_i, output reg [15:0] y_o);
  reg  [15:0] x_q;
  wire [15:0] square;
  edgemill_paths_cut #(PIPELINED, 16) cut (clk_i, x_q * x_q, square);
  always @(posedge clk_i) {x_q, y_o} <= {x_i, square * x_q};
endmodule

// Twelve LUT RAMs, each addressed by the one before.
module edgemill_paths_lookups #(parameter PIPELINED = 0) (
    input wire clk_i, input wire write_i, input wire [4:0] address_i, input wire [4:0] data_i, output wire [4:0] y_o);
  wire [64:0] links;
  assign links[4:0] = address_i;
  assign y_o = links[64:60];
  genvar step;
  generate
    for (step = 0; step < 12; step = step + 1) begin : lookup
      (* ram_style = "distributed" *) reg [4:0] words[0:31];
      always @(posedge clk_i) if (write_i) words[address_i] <= data_i;
      edgemill_paths_cut #(PIPELINED, 5) cut (clk_i, words[links[5*step+:5]], links[5*step+5+:5]);
    end
  endgenerate
endmodule

// Logic that meets 5 ns behind a register, but not behind a RAM.
module edgemill_paths_ram #(parameter PIPELINED = 0, parameter ULTRA = 0) (
    input wire clk_i, input wire write_i, input wire [11:0] address_i, input wire [7:0] data_i, output reg [7:0] y_o);
  reg  [7:0] read_q;
  wire [7:0] word;
  wire [15:0] square = word * word;
  generate
    if (ULTRA) begin : ultra
      (* ram_style = "ultra" *) reg [7:0] words[0:4095];
      always @(posedge clk_i) if (write_i) words[address_i] <= data_i; else read_q <= words[address_i];
    end else begin : block
      (* ram_style = "block" *) reg [7:0] words[0:4095];
      always @(posedge clk_i) if (write_i) words[address_i] <= data_i; else read_q <= words[address_i];
    end
  endgenerate
  edgemill_paths_cut #(PIPELINED, 8) cut (clk_i, read_q, word);
  always @(posedge clk_i) y_o <= square[15:8] + square[7:0];
endmodule
