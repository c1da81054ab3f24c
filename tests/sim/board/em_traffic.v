// Test traffic for one memory port. On start_i it reads and writes strided bursts as fast as the port allows, breaking
// one bus rule if asked. done_o is high while nothing is outstanding. The words are those of Job and Result.
module em_traffic #(
    parameter BITS = 512
) (
    input  wire         clk_i,
    input  wire         reset_i,
    input  wire         start_i,
    output wire         done_o,
    input  wire [319:0] job_i,
    output wire [191:0] results_o,

    output wire         awvalid,
    input  wire         awready,
    output wire [ 63:0] awaddr,
    output wire [  7:0] awlen,
    output wire [  2:0] awsize,
    output wire [  1:0] awburst,
    output wire         wvalid,
    input  wire         wready,
    output wire [BITS-1:0] wdata,
    output wire [BITS/8-1:0] wstrb,
    output wire         wlast,
    input  wire         bvalid,
    output wire         bready,
    input  wire [  1:0] bresp,
    output wire         arvalid,
    input  wire         arready,
    output wire [ 63:0] araddr,
    output wire [  7:0] arlen,
    output wire [  2:0] arsize,
    output wire [  1:0] arburst,
    input  wire         rvalid,
    output wire         rready,
    input  wire [BITS-1:0] rdata,
    input  wire [  1:0] rresp,
    input  wire         rlast
);
  localparam [31:0] NARROW = 1, WRAPPING = 2, EARLY_LAST = 3, NO_LAST = 4;
  localparam [31:0] WITHDRAW_READ = 5, CHANGE_READ = 6, WITHDRAW_WRITE = 7, CHANGE_DATA = 8, SLOW_READY = 9;

  wire [63:0] read_start, write_start;
  wire [31:0] reads, writes, beats, stride, strobes, quirk;
  assign {quirk, strobes, stride, beats, writes, reads, write_start, read_start} = job_i;

  reg [63:0] read_address_q, write_address_q;
  reg [31:0] ar_left_q, r_left_q, aw_left_q, w_left_q, b_left_q, written_q, cycles_q;
  reg [31:0] checksum_q, first_read_q, read_errors_q, write_errors_q, never_set_q;
  reg [7:0] beat_q;

  wire odd = cycles_q[0];
  wire burst_ends = beat_q == awlen;
  assign done_o = r_left_q == 0 && b_left_q == 0;
  assign results_o = {never_set_q, write_errors_q, read_errors_q, first_read_q, checksum_q, cycles_q};

  assign arvalid = ar_left_q != 0 && !(quirk == WITHDRAW_READ && odd);
  assign araddr = read_address_q ^ {57'd0, quirk == CHANGE_READ && odd, 6'd0};
  assign arlen = beats[7:0] - 8'd1;
  assign arsize = 3'($clog2(BITS / 8)) - 3'(quirk == NARROW);
  assign arburst = quirk == WRAPPING ? 2'd2 : 2'd1;
  assign rready = quirk != SLOW_READY || cycles_q[1:0] == 2'd0;
  assign awvalid = aw_left_q != 0 && !(quirk == WITHDRAW_WRITE && odd);
  assign {awaddr, awlen, awsize, awburst} = {write_address_q, arlen, arsize, arburst};
  assign wvalid = w_left_q != 0;
  assign wdata = {BITS/32{quirk == CHANGE_DATA ? cycles_q : written_q}};
  assign wstrb = {BITS/256{strobes}};
  assign wlast = quirk == EARLY_LAST || (burst_ends && quirk != NO_LAST);
  assign bready = rready;

  always @(posedge clk_i) begin
    never_set_q <= never_set_q;
    if (!done_o) cycles_q <= cycles_q + 1;
    if (arvalid && arready) {ar_left_q, read_address_q} <= {ar_left_q - 32'd1, read_address_q + {32'd0, stride}};
    if (awvalid && awready) {aw_left_q, write_address_q} <= {aw_left_q - 32'd1, write_address_q + {32'd0, stride}};
    if (rvalid && rready) begin
      checksum_q <= 3 * checksum_q + rdata[31:0] + rdata[BITS-1-:32];
      if (first_read_q == 0) first_read_q <= cycles_q;
      if (rresp == 2'd2) read_errors_q <= read_errors_q + 1;
      if (rlast) r_left_q <= r_left_q - 1;
    end
    if (wvalid && wready) begin
      written_q <= written_q + 1;
      beat_q <= burst_ends ? 8'd0 : beat_q + 8'd1;
      if (burst_ends) w_left_q <= w_left_q - 1;
    end
    if (bvalid && bready) begin
      b_left_q <= b_left_q - 1;
      if (bresp == 2'd2) write_errors_q <= write_errors_q + 1;
    end
    if (start_i) begin
      {read_address_q, write_address_q} <= {read_start, write_start};
      {ar_left_q, r_left_q, aw_left_q, w_left_q, b_left_q} <= {{2{reads}}, {3{writes}}};
      {written_q, cycles_q, checksum_q, first_read_q, read_errors_q, write_errors_q, beat_q} <= 200'd0;
    end
    if (reset_i) {ar_left_q, r_left_q, aw_left_q, w_left_q, b_left_q} <= 160'd0;
  end
endmodule
