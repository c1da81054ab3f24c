// Cuts a stream of items of one width into items of another, from bit 0 up, and wastes no bit. An item leaves in the
// cycle in which the one that holds its last bit is offered. Where both streams end together, it is as after a reset.
module em_gearbox #(
  parameter IN_BITS  = 512,  // Of an item that enters.
  parameter OUT_BITS = 192   // Of one that leaves.
) (
  input  wire                clk_i,
  input  wire                reset_i,  // Synchronous; drops what it holds.

  input  wire                in_valid_i,
  output wire                in_ready_o,  // Always high, if OUT_BITS is the wider and out_ready_i is high.
  input  wire [IN_BITS-1:0]  in_data_i,

  output wire                out_valid_o,
  input  wire                out_ready_i,
  output wire [OUT_BITS-1:0] out_data_o
);
  function integer common_divisor(input integer most);
    integer divisor;
    for (divisor = 1; divisor <= most; divisor = 2 * divisor) begin
      if (IN_BITS % divisor == 0 && OUT_BITS % divisor == 0) common_divisor = divisor;
    end
  endfunction

  // Both widths are counted in grains.
  localparam integer GRAIN = common_divisor(IN_BITS), IN = IN_BITS / GRAIN, OUT = OUT_BITS / GRAIN, FIRST = OUT - 1;
  localparam BITS = $clog2(IN + OUT), CHOICE_BITS = IN > 1 ? $clog2(IN) : 1;

  if (GRAIN < 32) begin : g_bad_widths both_widths_must_be_multiples_of_32 stop (); end

  // Where the next item's last grain lies, from the start of the one that is offered.
  reg  [BITS-1:0] last_q;
  wire            ends_here = last_q < IN[BITS-1:0];
  wire [BITS-1:0] next = ends_here ? last_q + OUT[BITS-1:0] : last_q;
  wire            used_up = next >= IN[BITS-1:0];
  wire            may_step = !ends_here || out_ready_i;

  wire [IN_BITS+OUT_BITS-GRAIN-1:0] window;

  if (OUT == 1) begin : g_whole
    assign window = in_data_i;
  end else begin : g_spanning
    reg [OUT_BITS-GRAIN-1:0] earlier_q;
    always @(posedge clk_i) if (in_valid_i && in_ready_o) earlier_q <= window[IN_BITS+:OUT_BITS-GRAIN];
    assign window = {in_data_i, earlier_q};
  end

  always @(posedge clk_i) begin
    if (reset_i) last_q <= FIRST[BITS-1:0];
    else if (in_valid_i && may_step) last_q <= used_up ? next - IN[BITS-1:0] : next;
  end

  if (IN == 1) begin : g_fixed
    assign out_data_o = window;
  end else begin : g_sliding
    assign out_data_o = window[last_q[CHOICE_BITS-1:0]*GRAIN+:OUT_BITS];
  end

  assign in_ready_o  = may_step && used_up;
  assign out_valid_o = in_valid_i && ends_here;
endmodule
