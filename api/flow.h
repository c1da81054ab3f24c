// What the commands and the classes of edgemill.h do. Each flow makes its cheap checks before its slow steps.
#pragma once

#include <memory>

#include "api/run/report.h"
#include "api/run/session.h"

namespace edgemill::api {

// What a user says about the hardware. The tunings go over the schedule file, which goes over the preset.
struct HardwareChoices {
  std::string schedule_file;
  std::optional<ir::Preset> preset;
  rtlgen::DesignOptions options;
  std::vector<std::pair<std::string, std::string>> replacements;  // Modules, and their files.

  bool IsEmpty() const;
  // Reads the files. `labels` are further presets that the caller will put in the result.
  rtlgen::DesignOptions Resolve(std::vector<ir::Preset> labels = {}) const;
};

// What a command is asked to work on.
struct Request {
  std::string program;  // For a run, a compilation or a synthesis, it may be a compiled folder.
  std::string graph;
  HardwareChoices hardware;
  graphs::ReadOptions reading;
  RunOptions run;
  Paths outputs;  // What the caller will write. Each must be writable, and none of them is read.
  // So that a program that has none is refused before it runs.
  bool saves_values = false;
  bool saves_edge_values = false;
};

// A program, with its design unless the interpreter is to run it.
struct Runnable {
  ir::Program program;
  std::optional<rtlgen::Design> design;
  Paths files;  // Here and below: what was read to make it, which no output may replace.

  const rtlgen::Design* DesignOrNull() const { return design ? &*design : nullptr; }
};

// A graph, read once for many runs.
struct Workload {
  std::string source;
  graphs::ReadOptions reading;
  graphs::Graph graph;
  double read_seconds = 0;
  Paths files;

  // The seed that made the graph also draws a run's samples of vertices.
  ir::Inputs Bind(const ir::Program& program, Settings settings) const;
};

// A run's record, with what it refers to.
struct KeptRun {
  std::shared_ptr<const Runnable> runnable;
  std::shared_ptr<const Workload> workload;
  RunRecord record;
};

// Loads the program, and refuses parameters that it could take on no graph.
ir::Program LoadProgram(const Request& request);
Workload ReadWorkload(const std::string& source, const graphs::ReadOptions& reading);

// Refuses a run that cannot fit the board or this machine. A generator's graph can be judged before it is made.
void CheckRoom(const Runnable& runnable, const Workload& workload, Backend backend);
void CheckRoomAhead(const Runnable& runnable, const std::string& source, const graphs::ReadOptions& reading,
                    Backend backend);

// Runs the design, and checks it against the interpreter. Only that needs no design.
RunRecord Execute(const Runnable& runnable, const Workload& workload, RunOptions options, Backend backend);
// The same for one of many runs of that runnable on that workload, by that backend. The graph stays loaded in the
// session, which starts out null.
RunRecord Execute(const Runnable& runnable, const Workload& workload, RunOptions options, Backend backend,
                  std::unique_ptr<Session>& session);
// Writes the CSV of --values.
void SaveValues(const RunRecord& record, const std::filesystem::path& file);
// And that of --edge-values.
void SaveEdgeValues(const RunRecord& record, const std::filesystem::path& file);

// `edgemill run`.
KeptRun RunProgram(const Request& request, Backend backend);

// The graphs of the runs that go into a design's folder.
struct FolderGraphs {
  std::optional<std::string> testbench;
  std::optional<std::string> image;
};

// The two halves of `edgemill compile`. The second returns the new names of an earlier design's edited files.
rtlgen::Design Compile(const Request& request, const FolderGraphs& runs = {});
Paths WriteFolder(const rtlgen::Design& design, const std::filesystem::path& folder, const Request& request,
                  const FolderGraphs& runs);

// `edgemill synth`. An estimate needs no Yosys, and leaves the clock unchecked. With a graph in the request, the
// netlist is simulated on it too.
Synthesis Synthesise(const Request& request, bool estimate);

}  // namespace edgemill::api
