// Starts each of an engine's sweeps, says which streams it uses, and reports its end.
//
// The streams that the host laid out are the same in every sweep, so they are read round and round, and the next
// sweep's beginning is at hand when this one ends. A sweep that needs other edges first drops what was read ahead,
// and so does one that follows a sweep which left tiles out.
module em_sweep_sequencer #(
  parameter WORKERS = 2,  // The modules that must be idle before a sweep ends.
  parameter READERS = 2   // The memory controllers and the line queue.
) (
  input  wire clk_i,
  input  wire reset_i,  // Synchronous; high between runs.

  // From and to the controller.
  input  wire start_i,        // A pulse, from which the settings stand still.
  output reg  done_o,         // A pulse, once all that the sweep writes has arrived.
  output reg  memory_idle_o,  // Every read has been answered.
  output reg  read_error_o,   // One was answered with an error.

  // The graph.
  input  wire            partitioned_i,  // Vertices live in memory, not on chip.
  input  wire [2*64-1:0] values_i,       // Then, the two generations of what neighbours read.

  // The sweep. The two parts of a vertex's state are its variables and its constants.
  input  wire        is_first_i,      // Of the run.
  input  wire        half_i,          // The generation that it reads.
  input  wire        loads_i,         // It reads a column.
  input  wire        saves_i,         // It writes one.
  input  wire [63:0] column_i,        // That column.
  input  wire        writes_cache_i,  // It writes the other generation.
  input  wire [1:0]  reads_state_i,   // The parts that it needs.
  input  wire [1:0]  writes_state_i,  // The parts that it changes.
  input  wire [2:0]  edge_list_i,     // Names the edges that it or a later sweep reads, from 1 to 6; 0 for none.
  input  wire [7:0]  tiles_i,         // It reads the edges of only so many tiles; 0 for all.
  input  wire        in_place_i,      // It writes the generation that it reads.
  input  wire        follows_i,       // It follows lists of edges into the accumulators, and updates nothing.

  // Orders. The three streams of vertex data are words, variables and constants.
  output reg        sweep_o,           // A pulse that begins the sweep.
  output reg        follow_o,          // One that begins to follow the lists instead.
  output reg        clear_o,           // The readers drop all that they hold or await.
  output reg        fetch_edges_o,     // A pulse that starts the readers of commands, lines and weights.
  output reg        fetch_runs_o,      // A pulse that starts that of the drain's runs.
  output reg [2:0]  reads_o,           // The streams that the sweep reads.
  output wire [2:0] fetch_o,           // A pulse that starts each one's reader.
  output reg [2:0]  writes_o,          // Those that it writes.
  output wire [2:0] store_o,           // A pulse that starts each one's writer.
  output reg [63:0] word_address_o,    // Where the words go.
  output reg [63:0] source_address_o,  // Where the sources come from.

  // How it is getting on.
  input  wire [1:0]         finished_i,    // A pulse, once the last vertex has been updated, or the last list followed.
  input  wire [WORKERS-1:0] idle_i,        // Nothing is left for the line sequencer, the writer and what feeds that.
  input  wire [READERS-1:0] reads_idle_i,  // Nothing is on its way to each of those.
  input  wire [READERS-1:0] read_errors_i  // Each has had an error.
);
  localparam [2:0] ABANDONED = 3'd7;

  if (WORKERS < 1) begin : g_bad_workers WORKERS_must_be_at_least_1 stop (); end

  reg [2:0] edge_list_q;  // What is being read round.
  reg [2:0] flush_q;      // Long enough for the ports' clock to see it, and for the last request to be counted.
  reg       finished_q;

  wire other_edges = edge_list_i != 3'd0 && edge_list_i != edge_list_q;
  wire flushes = start_i && other_edges && edge_list_q != 3'd0;
  wire flushed = flush_q == 3'd1 && memory_idle_o;
  wire begins = (start_i && !flushes) || flushed;
  wire ends = (|finished_i || finished_q) && &idle_i;

  always @(posedge clk_i) begin
    if (flushes) flush_q <= 3'd7;
    else if (flush_q > 3'd1 || flushed) flush_q <= flush_q - 3'd1;
    if (begins && other_edges) edge_list_q <= edge_list_i;
    if (ends && tiles_i != 8'd0) edge_list_q <= ABANDONED;

    sweep_o       <= begins && !follows_i;
    follow_o      <= begins && follows_i;
    clear_o       <= flushes || (flush_q != 3'd0 && !flushed);
    fetch_edges_o <= begins && other_edges;
    fetch_runs_o  <= flushed || (begins && is_first_i);
    finished_q    <= (|finished_i || finished_q) && !ends;
    done_o        <= ends;
    memory_idle_o <= &reads_idle_i;
    read_error_o  <= |read_errors_i;

    reads_o          <= {partitioned_i ? reads_state_i : 2'b00, loads_i};
    writes_o         <= {partitioned_i ? writes_state_i : 2'b00, saves_i || (partitioned_i && writes_cache_i)};
    word_address_o   <= saves_i ? column_i : half_i != in_place_i ? values_i[0+:64] : values_i[64+:64];
    source_address_o <= half_i ? values_i[64+:64] : values_i[0+:64];

    if (reset_i) begin
      {edge_list_q, flush_q, finished_q, sweep_o, follow_o, done_o} <= 10'd0;
      clear_o <= 1'b1;
    end
  end

  assign fetch_o = sweep_o ? reads_o : 3'd0;
  assign store_o = sweep_o ? writes_o : 3'd0;
endmodule
