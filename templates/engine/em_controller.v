// Runs the program's steps. The program is the control kernel, a function from the state to the next state; a step lets
// it settle and then takes its result. A step that sets `launch` runs a sweep on every pipeline before the next. A
// sweep of several blocks resumes after each, once every pipeline is done with it.
//
// Between runs the engine is held in reset. An error response from memory ends the run that way too, once every burst
// that was begun has been completed.
module em_controller #(
  parameter                PIPELINES     = 1,   // In the engine.
  parameter                STEPS         = 2,   // Of the program.
  parameter                STATE_BITS    = 3,   // Of the state.
  parameter                LAUNCH_BIT    = 0,   // Where the state has its field `launch`.
  parameter                HALT_BIT      = 1,   // Where it has `halt`.
  parameter                STEP_LSB      = 2,   // Where it has the step's number.
  parameter                ARGUMENT_BITS = 32,  // Of the host's registers.
  parameter                TOTAL_BITS    = 1,   // Of all pipelines' global reductions.
  parameter                RESET_CYCLES  = 12,  // Longer than the registered paths to the farthest module and back.
  parameter [16*STEPS-1:0] WAITS         = 0,   // For each step, the cycles that the kernel needs.
  parameter [3*STEPS-1:0]  PHASES        = 0    // For each step, phase_o during it and its sweep.
) (
  input  wire clk_i,
  input  wire reset_i,  // The host's.

  // The control port.
  input  wire                     run_i,        // A pulse that starts a run.
  output reg                      finished_o,   // A pulse at its end.
  input  wire [ARGUMENT_BITS-1:0] arguments_i,  // The host's registers, which stand still meanwhile.

  // Orders for the pipelines.
  // The program's variables and the sweep's settings. The top module names its fields.
  output reg  [STATE_BITS-1:0] state_o,
  output reg                   engine_reset_o,  // High between runs.
  output reg                   start_o,         // A pulse that begins a sweep.
  output reg                   resume_o,        // A pulse that begins its next block.

  // Their reports.
  input  wire [PIPELINES-1:0]   done_i,         // A pulse from each at the end of a block.
  input  wire                   more_blocks_i,  // The sweep has another.
  input  wire [TOTAL_BITS-1:0]  totals_i,       // Each one's global reductions.
  input  wire [2*PIPELINES-1:0] memory_idle_i,  // Each one's reads, and its writes, have all been answered.
  input  wire [PIPELINES-1:0]   read_error_i,   // A read was answered with an error.
  input  wire [PIPELINES-1:0]   write_error_i,  // A write was.

  // For the host's readouts.
  output reg  [1:0] memory_errors_o,  // {write, read}, as they ended the run.
  output reg  [2:0] phase_o,          // One bit each for loading, computing and storing.
  output wire       running_o,        // A run is under way.
  output wire       stepped_o         // The state moves on in this cycle.
);
  localparam STEP_BITS = $clog2(STEPS);
  localparam [2:0] IDLE = 3'd0, WAKE = 3'd1, EVALUATE = 3'd2, SWEEP = 3'd3, STOP = 3'd4;

  if (STEPS < 2 || STEP_LSB + STEP_BITS > STATE_BITS) begin : g_bad_steps
    the_state_must_number_2_or_more_STEPS stop ();
  end

  reg  [2:0]            mode_q;
  reg  [15:0]           elapsed_q;
  reg  [PIPELINES-1:0]  pending_q;
  wire [STATE_BITS-1:0] next_state;
  wire [STEP_BITS-1:0]  step = state_o[STEP_LSB+:STEP_BITS];
  wire [PIPELINES-1:0]  pending = pending_q & ~done_i;
  wire [15:0]           waits[0:STEPS-1];
  wire [2:0]            phases[0:STEPS-1];

  genvar s;
  for (s = 0; s < STEPS; s = s + 1) begin : g_step
    assign waits[s]  = WAITS[16*s+:16];
    assign phases[s] = PHASES[3*s+:3];
  end

  edgemill_control kernel (
    .clk_i(clk_i), .enable_i(mode_q == EVALUATE),
    .state_i(state_o), .arguments_i(arguments_i), .totals_i(totals_i), .next_o(next_state));

  always @(posedge clk_i) begin
    start_o    <= 1'b0;
    resume_o   <= 1'b0;
    finished_o <= 1'b0;
    elapsed_q  <= elapsed_q + 16'd1;
    if (stepped_o) state_o <= next_state;

    case (mode_q)
      IDLE: begin
        elapsed_q <= 16'd0;
        if (run_i) begin
          mode_q          <= WAKE;
          engine_reset_o  <= 1'b0;
          memory_errors_o <= 2'b00;
          phase_o         <= phases[0];
        end
      end
      WAKE: begin
        state_o <= {STATE_BITS{1'b0}};
        if (elapsed_q == RESET_CYCLES[15:0]) begin
          mode_q    <= EVALUATE;
          elapsed_q <= 16'd0;
        end
      end
      EVALUATE: begin
        phase_o <= phases[step];
        if (stepped_o) begin
          mode_q    <= next_state[LAUNCH_BIT] ? SWEEP : next_state[HALT_BIT] ? STOP : EVALUATE;
          start_o   <= next_state[LAUNCH_BIT];
          pending_q <= {PIPELINES{1'b1}};
          elapsed_q <= 16'd0;
        end
      end
      SWEEP: begin
        pending_q       <= pending;
        elapsed_q       <= 16'd0;
        memory_errors_o <= {|write_error_i, |read_error_i};
        if (|read_error_i) begin
          mode_q <= STOP;
        end else if (~|pending && more_blocks_i) begin
          resume_o  <= 1'b1;
          pending_q <= {PIPELINES{1'b1}};
        end else if (~|pending) begin
          mode_q <= |write_error_i ? STOP : EVALUATE;
        end
      end
      default: begin
        engine_reset_o <= 1'b1;
        if (~&memory_idle_i) begin
          elapsed_q <= 16'd0;
        end else if (elapsed_q == RESET_CYCLES[15:0]) begin
          mode_q     <= IDLE;
          finished_o <= 1'b1;
          phase_o    <= 3'b000;
        end
      end
    endcase

    if (reset_i) begin
      mode_q         <= IDLE;
      engine_reset_o <= 1'b1;
      start_o        <= 1'b0;
      finished_o     <= 1'b0;
      phase_o        <= 3'b000;
    end
  end

  assign running_o = mode_q != IDLE;
  assign stepped_o = mode_q == EVALUATE && elapsed_q == waits[step];
endmodule
