// The four cells of UltraScale+ for which Yosys has no model, the RAMs after AMD's UG573. They cover only the ways in
// which Yosys uses them, and stop the simulation at any other. Contents start as junk.

// RAMB18E2 and RAMB36E2 alike. Each side's pins have BYTES bytes, and a parity bit for each.
module em_block_ram_cell #(
  parameter BYTES = 4,
  parameter READ_WIDTH_A = 0, READ_WIDTH_B = 0, WRITE_WIDTH_A = 0, WRITE_WIDTH_B = 0,
  parameter [87:0] WRITE_MODE_A = "", WRITE_MODE_B = "",
  parameter [9*BYTES-1:0] SRVAL_A = 0, SRVAL_B = 0
) (
  input  wire               clk_a, clk_b, enable_a, enable_b, reset_a, reset_b,
  input  wire [31:0]        address_a, address_b,  // Of a bit of data.
  input  wire [7:0]         writes_a, writes_b,
  input  wire [9*BYTES-1:0] in_a, in_b,            // The parity lies above the data.
  output reg  [9*BYTES-1:0] out_a, out_b
);
  localparam DATA = 8 * BYTES;
  // Then side A reads and side B writes, each through the pins of both.
  localparam IS_WIDE = READ_WIDTH_A > 9 * BYTES || WRITE_WIDTH_B > 9 * BYTES;
  localparam [87:0] READ_FIRST = "READ_FIRST", NO_CHANGE = "NO_CHANGE";

  // A row is 64 bits of data under 8 of parity.
  /* verilator lint_off MULTIDRIVEN */
  reg [71:0] rows[0:128*BYTES-1];
  /* verilator lint_on MULTIDRIVEN */

  function [63:0] ones(input integer count);
    ones = ~(~64'd0 << count);
  endfunction
  function integer data_bits(input integer width);
    data_bits = width - width / 9;
  endfunction
  function integer first_bit(input integer width, input [31:0] address);
    first_bit = address % 64 & ~(data_bits(width) - 1);
  endfunction

  function [71:0] read(input integer width, input [31:0] address);
    reg [71:0] row;
    begin
      row = rows[address/64];
      read = {row[71:64] >> first_bit(width, address) / 8, row[63:0] >> first_bit(width, address)};
    end
  endfunction

  function [71:0] written(input integer width, input [31:0] address, input [7:0] writes, input [71:0] value);
    reg [71:0] mask;
    integer    i;
    begin
      for (i = 0; i < 8; i = i + 1) {mask[64+i], mask[8*i+:8]} = {writes[i] && i < width / 9, {8{writes[i]}}};
      mask[63:0] = mask[63:0] & ones(data_bits(width));
      i = first_bit(width, address);
      mask = {mask[71:64] << i / 8, mask[63:0] << i};
      written = (rows[address/64] & ~mask) | ({value[71:64] << i / 8, value[63:0] << i} & mask);
    end
  endfunction

  function [71:0] from_pins(input [9*BYTES-1:0] low, input [9*BYTES-1:0] high);
    begin
      from_pins = 72'd0;
      from_pins[0+:2*DATA]   = {high[0+:DATA], low[0+:DATA]};
      from_pins[64+:2*BYTES] = {high[DATA+:BYTES], low[DATA+:BYTES]};
    end
  endfunction

  wire a_writes = enable_a && WRITE_WIDTH_A != 0 && |writes_a, b_writes = enable_b && WRITE_WIDTH_B != 0 && |writes_b;
  // Reading what the other side is writing gives junk, unless that side reads first.
  wire overlaps = address_a / 64 == address_b / 64;

  function collides(input integer read_width, input integer write_width, input [87:0] mode);
    collides = overlaps && mode != READ_FIRST &&
               first_bit(read_width > write_width ? read_width : write_width, address_a ^ address_b) == 0;
  endfunction

  reg [71:0] value_a, value_b;
  reg [9*BYTES-1:0] high_a, own_b;

  always @(posedge clk_a) begin
    if (a_writes) rows[address_a/64] <= written(WRITE_WIDTH_A, address_a, writes_a, from_pins(in_a, in_a));
    value_a = read(READ_WIDTH_A, address_a);
    if (b_writes && collides(READ_WIDTH_A, WRITE_WIDTH_B, WRITE_MODE_B)) value_a = ~value_a;
    if (a_writes && READ_WIDTH_A != 0 && WRITE_MODE_A != READ_FIRST && WRITE_MODE_A != NO_CHANGE)
      $fatal(1, "%m reads what it writes, which has no model");
    if (enable_a && !(a_writes && WRITE_MODE_A == NO_CHANGE))
      {high_a, out_a} <= {value_a[64+BYTES+:BYTES], value_a[DATA+:DATA], value_a[64+:BYTES], value_a[0+:DATA]};
    if (enable_a && reset_a) {high_a, out_a} <= {SRVAL_B, SRVAL_A};
  end

  always @(posedge clk_b) begin
    if (b_writes)
      rows[address_b/64] <= written(WRITE_WIDTH_B, address_b, writes_b, from_pins(IS_WIDE ? in_a : in_b, in_b));
    value_b = read(READ_WIDTH_B, address_b);
    if (a_writes && collides(READ_WIDTH_B, WRITE_WIDTH_A, WRITE_MODE_A)) value_b = ~value_b;
    if (b_writes && READ_WIDTH_B != 0 && WRITE_MODE_B != READ_FIRST && WRITE_MODE_B != NO_CHANGE)
      $fatal(1, "%m reads what it writes, which has no model");
    if (enable_b && !(b_writes && WRITE_MODE_B == NO_CHANGE)) own_b <= {value_b[64+:BYTES], value_b[0+:DATA]};
    if (enable_b && reset_b) own_b <= SRVAL_B;
  end

  always @* out_b = IS_WIDE ? high_a : own_b;
endmodule

`define EM_BLOCK_RAM(NAME, BYTES) \
module NAME #( \
  parameter READ_WIDTH_A = 0, READ_WIDTH_B = 0, WRITE_WIDTH_A = 0, WRITE_WIDTH_B = 0, \
  parameter WRITE_MODE_A = "", WRITE_MODE_B = "", DOA_REG = 1, DOB_REG = 1, \
  parameter INIT_A = 0, INIT_B = 0, SRVAL_A = 0, SRVAL_B = 0 \
) ( \
  input wire CLKARDCLK, CLKBWRCLK, ENARDEN, ENBWREN, RSTRAMARSTRAM, RSTRAMB, \
  input wire REGCEAREGCE, REGCEB, RSTREGARSTREG, RSTREGB, ADDRENA, ADDRENB, SLEEP, \
  input wire [12+BYTES/2:0] ADDRARDADDR, ADDRBWRADDR, \
  input wire [BYTES-1:0] WEA, DINPADINP, DINPBDINP, \
  input wire [2*BYTES-1:0] WEBWE, \
  input wire [8*BYTES-1:0] DINADIN, DINBDIN, \
  output wire [8*BYTES-1:0] DOUTADOUT, DOUTBDOUT, \
  output wire [BYTES-1:0] DOUTPADOUTP, DOUTPBDOUTP \
); \
  initial if (DOA_REG != 0 || DOB_REG != 0) $fatal(1, "%m has output registers, which have no model"); \
  em_block_ram_cell #(BYTES, READ_WIDTH_A, READ_WIDTH_B, WRITE_WIDTH_A, WRITE_WIDTH_B, WRITE_MODE_A, WRITE_MODE_B, \
                      SRVAL_A, SRVAL_B) ram ( \
    CLKARDCLK, CLKBWRCLK, ENARDEN, ENBWREN, RSTRAMARSTRAM, RSTRAMB, ADDRARDADDR, ADDRBWRADDR, WEA, WEBWE, \
    {DINPADINP, DINADIN}, {DINPBDINP, DINBDIN}, {DOUTPADOUTP, DOUTADOUT}, {DOUTPBDOUTP, DOUTBDOUT}); \
endmodule

`EM_BLOCK_RAM(RAMB18E2, 2)
`EM_BLOCK_RAM(RAMB36E2, 4)

// In each cycle port A acts first, and then port B.
module URAM288 #(
  parameter [143:0] BWE_MODE_A = "", BWE_MODE_B = "",
  parameter EN_AUTO_SLEEP_MODE = "FALSE", IREG_PRE_A = "FALSE", IREG_PRE_B = "FALSE", OREG_A = "FALSE", OREG_B = "FALSE",
  parameter IS_CLK_INVERTED = 0, RST_MODE_A = "SYNC", RST_MODE_B = "SYNC"
) (
  input  wire        CLK, SLEEP, EN_A, EN_B, RDB_WR_A, RDB_WR_B, RST_A, RST_B,
  input  wire        INJECT_DBITERR_A, INJECT_SBITERR_A, INJECT_DBITERR_B, INJECT_SBITERR_B,
  input  wire [22:0] ADDR_A, ADDR_B,
  input  wire [8:0]  BWE_A, BWE_B,
  input  wire [71:0] DIN_A, DIN_B,
  output reg  [71:0] DOUT_A, DOUT_B
);
  localparam [143:0] INTERLEAVED = "PARITY_INTERLEAVED";

  initial begin
    if ({IREG_PRE_A, IREG_PRE_B, OREG_A, OREG_B} != {4{"FALSE"}} || IS_CLK_INVERTED != 0)
      $fatal(1, "%m has registers or an inverted clock, which have no model");
  end

  reg [71:0] words[0:4095];

  function [71:0] merged(input [71:0] old, input [71:0] value, input [8:0] writes, input [143:0] mode);
    reg [71:0] mask;
    integer    i;
    begin
      for (i = 0; i < 8; i = i + 1) {mask[64+i], mask[8*i+:8]} = {writes[mode == INTERLEAVED ? i : 8], {8{writes[i]}}};
      merged = (old & ~mask) | (value & mask);
    end
  endfunction

  always @(posedge CLK) begin
    if (EN_A && RDB_WR_A) words[ADDR_A[11:0]] = merged(words[ADDR_A[11:0]], DIN_A, BWE_A, BWE_MODE_A);
    if (EN_A && !RDB_WR_A) DOUT_A <= words[ADDR_A[11:0]];
    if (EN_B && RDB_WR_B) words[ADDR_B[11:0]] = merged(words[ADDR_B[11:0]], DIN_B, BWE_B, BWE_MODE_B);
    if (EN_B && !RDB_WR_B) DOUT_B <= words[ADDR_B[11:0]];
    if (RST_A) DOUT_A <= 72'd0;
    if (RST_B) DOUT_B <= 72'd0;
  end
endmodule

// As a bare multiplier.
module DSP48E2 #(
  parameter ACASCREG = 1, ADREG = 1, ALUMODEREG = 1, AREG = 1, BCASCREG = 1, BREG = 1, CARRYINREG = 1,
  parameter CARRYINSELREG = 1, CREG = 1, DREG = 1, INMODEREG = 1, MREG = 1, OPMODEREG = 1, PREG = 1,
  parameter A_INPUT = "", B_INPUT = "", USE_MULT = "", USE_SIMD = "", AMULTSEL = "", BMULTSEL = ""
) (
  input  wire [29:0] A, ACIN,
  input  wire [17:0] B, BCIN,
  input  wire [47:0] C, PCIN,
  input  wire [26:0] D,
  input  wire [8:0]  OPMODE,
  input  wire [4:0]  INMODE,
  input  wire [3:0]  ALUMODE,
  input  wire [2:0]  CARRYINSEL,
  input  wire        CARRYIN,
  output wire [47:0] P
);
  localparam [8:0] PRODUCT = 9'b000000101;

  initial if (AREG + BREG + MREG + PREG != 0) $fatal(1, "%m has registers, which have no model");
  always @* if ({OPMODE, INMODE, ALUMODE, CARRYIN} != {PRODUCT, 10'd0}) $fatal(1, "%m is used in a way that has no model");

  wire signed [47:0] left = {{21{A[26]}}, A[26:0]}, right = {{30{B[17]}}, B};

  assign P = left * right;
endmodule
