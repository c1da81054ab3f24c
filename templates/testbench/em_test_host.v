// For simulation only: clocks and resets a design, writes its arguments, starts it, awaits its interrupt, and compares its
// results with expected.hex. Prints PASS, or stops with FAIL and a non-zero exit status. +trace writes testbench.vcd.
//
//   arguments.hex  {offset, value}
//   progress.hex   the offsets of counters, one of which moves while the design is alive
//   expected.hex   one value a line
//   checks.hex     for the same line, {in registers, its bits, place of the low word, of the high word, below, above}.
//                  A place is an offset, or a word of the memory. A float may be `below` or `above` values away.
module em_test_host #(
  parameter        ARGUMENTS         = 1,      // Lines of arguments.hex.
  parameter        COUNTERS          = 1,      // Lines of progress.hex.
  parameter        CHECKS            = 1,      // Lines of expected.hex, and of checks.hex.
  parameter [15:0] CYCLES_OFFSET     = 16'h0,  // The register of the run's cycles, which PASS quotes.
  parameter [15:0] ITERATIONS_OFFSET = 16'h0   // The register of its iterations, likewise.
) (
  output reg         clk_o,
  output reg         engine_clk_o,  // For a design with two clocks: at two thirds of clk_o's rate, and out of phase.
  output reg         reset_n_o,     // Low for the first RESET_CYCLES.
  input  wire        interrupt_i,   // Rises when the run has ended.

  // Reads results from em_test_memory, without a bus.
  output reg  [31:0] peek_index_o,  // In 32-bit words, from the start of memory.hex.
  input  wire [31:0] peek_word_i,

  // AXI4-Lite writes to the design's control port: one at a time, with the address or the data first, or both together.
  output reg         awvalid_o,
  input  wire        awready_i,
  output reg  [15:0] awaddr_o,      // A register's offset, in bytes.
  output reg         wvalid_o,
  input  wire        wready_i,
  output reg  [31:0] wdata_o,
  output wire [3:0]  wstrb_o,       // Always the whole word.
  input  wire        bvalid_i,
  output wire        bready_o,      // Always high.
  input  wire [1:0]  bresp_i,       // Must be OKAY.

  // AXI4-Lite reads, also one at a time.
  output reg         arvalid_o,
  input  wire        arready_i,
  output reg  [15:0] araddr_o,
  input  wire        rvalid_i,
  output wire        rready_o,      // Always high.
  input  wire [31:0] rdata_i,       // Must hold no X.
  input  wire [1:0]  rresp_i        // Must be OKAY.
);
  localparam [15:0] CONTROL = 16'h0, GLOBAL_ENABLE = 16'h4, INTERRUPT_ENABLE = 16'h8, INTERRUPT_STATUS = 16'hc;
  localparam RESET_CYCLES = 32, LAG_CYCLES = 12, ANSWER_CYCLES = 1000, WATCH_CYCLES = 20000, MISMATCHES_SHOWN = 10;

  reg [47:0]  arguments[1:ARGUMENTS];
  reg [15:0]  counters [1:COUNTERS];
  reg [63:0]  expected [1:CHECKS];
  reg [203:0] checks   [1:CHECKS];

  assign wstrb_o  = 4'hf;
  assign bready_o = 1'b1;
  assign rready_o = 1'b1;

  initial clk_o = 1'b0;
  always #4 clk_o = !clk_o;
  initial begin
    engine_clk_o = 1'b0;
    #1 forever #6 engine_clk_o = !engine_clk_o;
  end

  // The tasks drive and sample at falling edges, so nothing races with the design's clock.
  reg address_taken_q, data_taken_q, read_taken_q;
  always @(posedge clk_o) begin
    {address_taken_q, data_taken_q, read_taken_q} <= {awready_i, wready_i, arready_i};
    if (reset_n_o) begin
      if (^{interrupt_i, awready_i, wready_i, bvalid_i, arready_i, rvalid_i} === 1'bx) begin
        $fatal(1, "FAIL: the control port has an X on a valid, ready or interrupt signal");
      end
      if (bvalid_i && bresp_i !== 2'b00 || rvalid_i && rresp_i !== 2'b00) $fatal(1, "FAIL: the control port refuses an access");
      if (rvalid_i && ^rdata_i === 1'bx) $fatal(1, "FAIL: the register at %h holds an X", araddr_o);
    end
  end

  task await_answer(input late_address, input late_data);
    integer waited;
    begin
      for (waited = 0; waited == 0 || !(bvalid_i || rvalid_i); waited = waited + 1) begin
        if (waited == ANSWER_CYCLES) $fatal(1, "FAIL: the control port does not answer");
        @(negedge clk_o);
        if (address_taken_q) awvalid_o = 1'b0;
        if (data_taken_q) wvalid_o = 1'b0;
        if (read_taken_q) arvalid_o = 1'b0;
        if (waited == LAG_CYCLES) {awvalid_o, wvalid_o} = {awvalid_o || late_address, wvalid_o || late_data};
      end
    end
  endtask

  task write_register(input [15:0] offset, input [31:0] value);
    reg late_address, late_data;
    begin
      {late_address, late_data} = {offset[3:2] == 2'd1, offset[3:2] == 2'd2};
      @(negedge clk_o) {awvalid_o, wvalid_o, awaddr_o, wdata_o} = {!late_address, !late_data, offset, value};
      await_answer(late_address, late_data);
    end
  endtask

  task read_register(input [15:0] offset, output [31:0] value);
    begin
      @(negedge clk_o) {arvalid_o, araddr_o} = {1'b1, offset};
      await_answer(1'b0, 1'b0);
      value = rdata_i;
    end
  endtask

  task check_register(input [15:0] offset, input [31:0] wanted);
    reg [31:0] value;
    begin
      read_register(offset, value);
      if (value != wanted) $fatal(1, "FAIL: the register at %h holds %h, not %h", offset, value, wanted);
    end
  endtask

  task read_word(input in_registers, input [31:0] place, output [31:0] value);
    begin
      peek_index_o = place;
      if (in_registers) read_register(place[15:0], value);
      else @(negedge clk_o) value = peek_word_i;
    end
  endtask

  task await_interrupt;
    integer waited, counter;
    reg [31:0] count, work, earlier_work;
    begin
      work = 32'd0;
      for (waited = 1; !interrupt_i; waited = waited + 1) begin
        @(negedge clk_o);
        if (waited % WATCH_CYCLES == 0) begin
          {earlier_work, work} = {work, 32'd0};
          for (counter = 1; counter <= COUNTERS; counter = counter + 1) begin
            read_register(counters[counter], count);
            work = work + count;
          end
          if (work == earlier_work) $fatal(1, "FAIL: nothing has moved for %0d cycles", WATCH_CYCLES);
        end
      end
    end
  endtask

  // Numbers the floats of so many bits in ascending order.
  function [64:0] order(input [63:0] value, input [7:0] bits);
    order = {1'b0, value ^ (value[bits-1] ? ~(~64'd0 << bits) : 64'd1 << (bits - 1))};
  endfunction

  function agrees(input [63:0] actual, input [63:0] wanted, input [7:0] bits, input [63:0] below, input [63:0] above);
    agrees = (order(actual, bits) + below >= order(wanted, bits) &&
              order(actual, bits) <= order(wanted, bits) + above) === 1'b1;
  endfunction

  integer    line, mismatches;
  reg [3:0]  in_registers;
  reg [7:0]  width;
  reg [31:0] low_place, high_place, control, cycles, iterations;
  reg [63:0] actual, below, above;

  initial begin
    $readmemh("testbench/arguments.hex", arguments, 1, ARGUMENTS);
    $readmemh("testbench/progress.hex", counters, 1, COUNTERS);
    $readmemh("testbench/expected.hex", expected, 1, CHECKS);
    $readmemh("testbench/checks.hex", checks, 1, CHECKS);
    if (^arguments[1] === 1'bx) $fatal(1, "FAIL: simulate from the folder that holds testbench/");
    if ($test$plusargs("trace")) begin
      $dumpfile("testbench.vcd");
      $dumpvars;
    end
    {reset_n_o, awvalid_o, wvalid_o, arvalid_o} = 4'd0;
    repeat (RESET_CYCLES) @(negedge clk_o);
    reset_n_o = 1'b1;

    for (line = 1; line <= ARGUMENTS; line = line + 1) write_register(arguments[line][47:32], arguments[line][31:0]);
    write_register(GLOBAL_ENABLE, 32'd1);
    write_register(INTERRUPT_ENABLE, 32'd1);
    write_register(CONTROL, 32'd1);
    await_interrupt;
    read_register(CONTROL, control);
    if (control[2:0] != 3'b110) $fatal(1, "FAIL: after its interrupt the design is not done and idle");
    check_register(GLOBAL_ENABLE, 32'd1);
    check_register(INTERRUPT_ENABLE, 32'd1);
    check_register(INTERRUPT_STATUS, 32'd1);

    mismatches = 0;
    for (line = 1; line <= CHECKS; line = line + 1) begin
      {in_registers, width, low_place, high_place, below, above} = checks[line];
      actual = 64'd0;
      read_word(in_registers[0], low_place, actual[31:0]);
      if (width > 8'd32) read_word(in_registers[0], high_place, actual[63:32]);
      if (!agrees(actual, expected[line], width, below, above)) begin
        mismatches = mismatches + 1;
        if (mismatches <= MISMATCHES_SHOWN) begin
          $display("line %0d of expected.hex has %0h, but the design gave %0h", line, expected[line], actual);
        end
      end
    end
    if (mismatches != 0) $fatal(1, "FAIL: %0d of %0d results differ", mismatches, CHECKS);
    read_register(CYCLES_OFFSET, cycles);
    read_register(ITERATIONS_OFFSET, iterations);
    @(negedge clk_o) $display("PASS: %0d results agree, after %0d cycles and %0d iterations", CHECKS, cycles, iterations);
    $finish;
  end
endmodule
