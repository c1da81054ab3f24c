// Covers a range of memory with bursts. None crosses a multiple of BURST beats, and so none crosses 4 KiB.
module em_burst_counter #(
  parameter BURST     = 8,   // The most beats that one request asks for.
  parameter BEAT_BITS = 512  // Of the memory port.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The range. The next may start once burst_valid_o has fallen.
  input  wire        start_i,    // A pulse.
  input  wire [63:0] address_i,  // In bytes, at the start of a beat.
  input  wire [31:0] beats_i,    // May be 0.

  // Its bursts, in order.
  output wire        burst_valid_o,
  input  wire        burst_ready_i,
  output wire [63:0] burst_address_o,  // In bytes.
  output wire [7:0]  burst_length_o    // The beats, less one, as in AXI.
);
  localparam BURST_BITS = $clog2(BURST);
  localparam BEAT_SHIFT = $clog2(BEAT_BITS / 8);

  if (BURST < 2 || BURST != 1 << BURST_BITS) begin : g_bad_burst BURST_must_be_a_power_of_2_from_2 stop (); end
  if (BURST * BEAT_BITS > 8 * 4096) begin : g_bad_span a_burst_must_not_exceed_4_KiB stop (); end

  reg                   valid_q;
  reg [63-BEAT_SHIFT:0] beat_q;
  reg [31:0]            later_beats_q;

  wire [31:0] before_boundary = {{(32 - BURST_BITS){1'b0}}, ~beat_q[BURST_BITS-1:0]};
  wire        is_final = later_beats_q <= before_boundary;
  wire        unused = &{1'b0, address_i[BEAT_SHIFT-1:0]};

  always @(posedge clk_i) begin
    if (start_i) begin
      valid_q       <= beats_i != 32'd0;
      beat_q        <= address_i[63:BEAT_SHIFT];
      later_beats_q <= beats_i - 32'd1;
    end else if (valid_q && burst_ready_i) begin
      valid_q       <= !is_final;
      beat_q        <= {beat_q[63-BEAT_SHIFT:BURST_BITS] + 1'b1, {BURST_BITS{1'b0}}};
      later_beats_q <= later_beats_q + ~before_boundary;
    end
    if (reset_i) valid_q <= 1'b0;
  end

  assign burst_valid_o   = valid_q;
  assign burst_address_o = {beat_q, {BEAT_SHIFT{1'b0}}};
  assign burst_length_o  = is_final ? later_beats_q[7:0] : before_boundary[7:0];
endmodule
