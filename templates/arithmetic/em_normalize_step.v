// Shifts a value left by as many strides as it has leading zeros for, but by three at most.
// Phases: count, shift. See em_cut.
module em_normalize_step #(
  parameter       WIDTH   = 24,  // Bits of the value.
  parameter       STRIDE  = 1,   // Bits that one stride shifts by.
  parameter [0:0] LIMITED = 0,   // Set to obey limit_i.
  parameter       LIMIT   = 3,   // Bits of limit_i.
  parameter [0:0] CUTS    = 0    // Set to put a register between the phases.
) (
  input  wire             clk_i,
  input  wire             enable_i,  // While low, every register holds.

  input  wire [WIDTH-1:0] value_i,   // Unsigned, with any number of leading zeros.
  input  wire [LIMIT-1:0] limit_i,   // The most strides to take, if LIMITED.

  output wire [WIDTH-1:0] value_o,   // Shifted, one enabled edge later if CUTS is set.
  output wire [1:0]       strides_o  // How many were taken; comes with value_o.
);
  if (STRIDE < 1 || STRIDE > 21) begin : g_bad_stride STRIDE_must_be_1_to_21 stop (); end
  if (LIMIT < 2 || LIMIT > 32) begin : g_bad_limit LIMIT_must_be_2_to_32 stop (); end

  genvar i;
  for (i = 0; i < 3; i = i + 1) begin : g_stride
    localparam [31:0] BEFORE = i;
    wire stop;
    if ((i + 1) * STRIDE < WIDTH) begin : g_tested
      assign stop = (|value_i[WIDTH-1-i*STRIDE-:STRIDE]) | (LIMITED & (limit_i == BEFORE[LIMIT-1:0]));
    end else begin : g_last
      assign stop = 1'b1;
    end
  end
  wire [1:0] strides = {!g_stride[0].stop & !g_stride[1].stop,
                        !g_stride[0].stop & (g_stride[1].stop | !g_stride[2].stop)};

  wire [WIDTH-1:0] value;
  em_cut #(.WIDTH(WIDTH), .CUTS(CUTS[0])) u_value (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(value_i), .data_o(value));
  em_cut #(.WIDTH(2), .CUTS(CUTS[0])) u_strides (
    .clk_i(clk_i), .enable_i(enable_i), .data_i(strides), .data_o(strides_o));
  em_shift_step #(.WIDTH(WIDTH), .STRIDE(STRIDE), .LEFT(1'b1)) u_shift (
    .value_i(value), .strides_i(strides_o), .value_o(value_o));
endmodule
