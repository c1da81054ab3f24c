// Hands each of the controller's tasks to the block sequencer or, if it is an errand, to one of the units.
module em_errand_dispatch #(
  parameter UNITS  = 4,  // Kinds of unit, whether or not the design has them all.
  parameter IDLERS = 1   // The modules that an errand's end waits for.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // The controller.
  input  wire             start_i,  // A pulse that begins a task.
  input  wire [UNITS-1:0] unit_i,   // The bit of the unit that runs it; none for a sweep.
  output wire             done_o,   // A pulse at the end of an errand, or of a sweep's block.

  // The block sequencer.
  output wire sweep_o,
  input  wire swept_i,

  // The units.
  output reg  [UNITS-1:0]  starts_o,  // A pulse for each.
  input  wire [IDLERS-1:0] idle_i     // One of them falls in the cycle after such a pulse.
);
  if (IDLERS < 1) begin : g_bad_idlers IDLERS_must_be_at_least_1 stop (); end

  reg waits_q, done_q;

  always @(posedge clk_i) begin
    starts_o <= start_i ? unit_i : {UNITS{1'b0}};
    waits_q  <= |starts_o || (waits_q && ~&idle_i);
    done_q   <= waits_q && &idle_i;
    if (reset_i) {starts_o, waits_q, done_q} <= {(UNITS + 2){1'b0}};
  end

  assign sweep_o = start_i && ~|unit_i;
  assign done_o  = swept_i || done_q;
endmodule
