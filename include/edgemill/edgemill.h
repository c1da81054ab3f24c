// Edgemill as a library: see docs/library.md.
//
//   Accelerator bfs(Algorithm::Load("bfs"), {.preset = Preset::kNarrow});
//   Simulation run = bfs.Simulate(GraphData::Load("edges.txt"), {.set = {{"source", 30}}});
//   std::vector<uint32_t> depth = run.Values<uint32_t>("depth");
//
// Objects of these classes never change, but for what a LoadedGraph holds. They are cheap to copy, and keep alive
// whatever they were made from.
#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <string>

#include "edgemill/dsl.h"
#include "edgemill/support/error.h"

namespace edgemill {

// Not for programs to use.
namespace api {
struct Access;
struct Column;
struct KeptRun;
struct Loaded;
struct Runnable;
struct Workload;
}  // namespace api

// The C++ types in which values are given and read. As text, a value is written as in a --values file.
template <typename T>
concept HostValue = std::is_arithmetic_v<T> || std::same_as<T, std::string>;

// Each member does what the flag of its name does.
struct GraphOptions {
  bool undirected = false;
  bool drop_self_loops = false;
  bool drop_duplicates = false;
  uint64_t seed = 1;
  std::string format = "auto";
  std::vector<std::string> columns = {};
  bool reverse = false;
  std::optional<char> delimiter = {};
  std::optional<bool> header = {};
  bool named_ids = false;
  bool decimal_comma = false;
  std::string encoding = {};
  std::string member = {};
  std::filesystem::path edge_file = {};
  std::optional<std::string> snap_url = {};
  bool directed = false;
  std::optional<bool> bipartite = {};
  uint64_t skip_lines = 0;
};

// A graph in the host's memory. A vertex's rank, from 0, is its place in the order of the ids.
class GraphData {
 public:
  struct Edge {
    uint32_t source = 0;
    uint32_t target = 0;
    double weight = 1;
  };

  // The ids are 0 to vertex_count - 1.
  GraphData(uint32_t vertex_count, const std::vector<Edge>& edges);
  // A file, a data set such as "snap:wiki-Vote", or a generator such as "kron:16".
  static GraphData Load(const std::string& source, const GraphOptions& options = {});

  uint32_t VertexCount() const;
  uint64_t EdgeCount() const;
  std::vector<Edge> Edges() const;  // By their source's rank, and then by their target's.
  std::string Id(uint32_t rank) const;
  uint32_t Rank(const std::string& id) const;

 private:
  friend api::Access;
  explicit GraphData(std::shared_ptr<const api::Workload> state) : state_(std::move(state)) {}

  std::shared_ptr<const api::Workload> state_;
};

// A number, a vertex's id, or a list of them. It must fit the type that the program declares.
class Argument {
 public:
  template <HostValue T>
  Argument(const T& value) {
    Add(value);
  }
  template <HostValue T>
  Argument(const std::vector<T>& values) {
    for (const auto& value : values) Add(value);
  }
  Argument(const char* text) { Add(text); }
  Argument(std::initializer_list<Argument> values);

 private:
  friend api::Access;
  void Add(long double number) { items_.push_back(Text(number)); }
  void Add(const std::string& text) { items_.push_back(text); }
  static std::string Text(long double number);

  std::vector<std::string> items_;
};

struct RunOptions {
  std::map<std::string, Argument> set = {};     // Parameters.
  std::map<std::string, Argument> inputs = {};  // For an input or one of its fields, each vertex's value, by rank.
  std::map<std::string, std::filesystem::path> input_files = {};
  std::optional<uint32_t> max_iterations = {};

  // For simulation only: Interpret and Model refuse a trace. Each does what the flag of its name does.
  bool quick_build = false;
  double stall_probability = 0;
  std::filesystem::path trace = {};
  std::optional<double> rtol = {};
  std::optional<double> atol = {};

  std::optional<char> input_decimal = {};  // '.' or ',': the decimal mark of input_files.

  // What is traced: the first and the last cycle, or one sweep.
  std::optional<std::pair<uint64_t, uint64_t>> trace_cycles = {};
  std::optional<uint64_t> trace_sweep = {};
};

// A run that ended, but with no results to trust. The message says where and why.
struct RunError : std::runtime_error {
  RunError(const std::string& message, std::string run_report)
      : std::runtime_error(message), report(std::move(run_report)) {}

  std::string report;  // As Result::Report gives it.
};

// What a program computed. An integer type must hold each value exactly; a floating type rounds it. A vertex reads as
// its id. An unreached distance or an absent vertex reads as infinity, or else as the type's largest value.
class Result {
 public:
  // An output property, a field such as "best.depth" or a vector's element such as "features.3", by rank.
  template <HostValue T>
  std::vector<T> Values(const std::string& name) const {
    return Read<T>(name, Owner::kVertex);
  }
  // An output property of the edges, in the order of GraphData::Edges.
  template <HostValue T>
  std::vector<T> EdgeValues(const std::string& name) const {
    return Read<T>(name, Owner::kEdge);
  }
  // What program.Output(name, value) reported.
  template <HostValue T>
  T Value(const std::string& name) const {
    return Read<T>(name, Owner::kProgram).front();
  }

  uint64_t Iterations() const;
  std::vector<std::string> Warnings() const;
  // The JSON of --json, and the CSVs of --values and --edge-values.
  std::string Report() const;
  void WriteValues(const std::filesystem::path& file) const;
  void WriteEdgeValues(const std::filesystem::path& file) const;

 private:
  friend api::Access;
  friend class TimedResult;
  enum class Owner { kProgram, kVertex, kEdge };

  explicit Result(std::shared_ptr<const api::KeptRun> state) : state_(std::move(state)) {}

  template <typename T>
  std::vector<T> Read(const std::string& name, Owner owner) const {
    if constexpr (std::is_arithmetic_v<T>) {
      using Limits = std::numeric_limits<T>;
      const auto numbers = Numbers(name, owner, Limits::is_integer, Limits::lowest(), Limits::max());
      return std::vector<T>(numbers.begin(), numbers.end());
    } else {
      return Texts(name, owner);
    }
  }
  api::Column Find(const std::string& name, Owner owner) const;
  std::vector<long double> Numbers(const std::string& name, Owner owner, bool whole, long double least,
                                   long double most) const;
  std::vector<std::string> Texts(const std::string& name, Owner owner) const;

  std::shared_ptr<const api::KeptRun> state_;
};

// A design's results, and how fast they came.
class TimedResult : public Result {
 public:
  // As the report defines them.
  struct CycleCounts {
    uint64_t load = 0;
    uint64_t compute = 0;
    uint64_t store = 0;
    uint64_t total = 0;
  };
  struct Rates {
    std::optional<double> per_iteration;
    double per_run = 0;
    std::optional<double> graph500;
    double end_to_end = 0;
  };

  CycleCounts Cycles() const;
  // Throws UserError if the design's clock may not be quoted until `edgemill synth` passes it.
  Rates Mteps() const;

 protected:
  friend api::Access;
  explicit TimedResult(std::shared_ptr<const api::KeptRun> state) : Result(std::move(state)) {}
  const api::KeptRun& Kept() const { return *state_; }
};

// Of simulated hardware, verified against the interpreter.
class Simulation : public TimedResult {
 private:
  friend api::Access;
  explicit Simulation(std::shared_ptr<const api::KeptRun> state) : TimedResult(std::move(state)) {}
};

// Of the cycle model, which runs no RTL. The values are the interpreter's.
class Modelled : public TimedResult {
 public:
  // The most by which the model was measured to be off for such a design, as a share of the RTL's compute cycles.
  double Error() const;
  // The compute cycles, as the report has them.
  std::map<std::string, uint64_t> CyclesByCause() const;

 private:
  friend api::Access;
  explicit Modelled(std::shared_ptr<const api::KeptRun> state) : TimedResult(std::move(state)) {}
};

// A program, apart from any hardware.
class Algorithm {
 public:
  // Calls `describe` once, now.
  Algorithm(const std::string& name, const std::function<void(Program&)>& describe);
  // A shipped algorithm's name, a .cpp file, or saved IR.
  static Algorithm Load(const std::string& program);

  // Runs it on the reference interpreter.
  Result Interpret(const GraphData& graph, const RunOptions& options = {}) const;

 private:
  friend api::Access;
  explicit Algorithm(std::shared_ptr<const api::Runnable> state) : state_(std::move(state)) {}

  std::shared_ptr<const api::Runnable> state_;
};

enum class Preset : uint8_t { kPaper, kNarrow, kFast };

// Each member does what the flag of its name does.
struct HardwareOptions {
  std::optional<Preset> preset = {};
  std::filesystem::path schedule = {};
  std::map<std::string, double> tune = {};
  std::optional<std::string> board = {};
  std::vector<std::string> no_pass = {};
  std::string name = {};  // What the Verilog's modules are named after; empty for the algorithm's name.
  std::map<std::string, std::filesystem::path> replace = {};  // Your own Verilog, by the module that it replaces.
};

// Each member does what the flag of its name does.
struct CardOptions {
  std::filesystem::path xclbin = {};
  uint32_t card = 0;
};

// A graph in an accelerator's memory. Its first run lays it out and sends it there, and each later one sends only the
// parameters and inputs that differ. No run sees anything of an earlier one, even of one that failed. Copies share the
// accelerator, and take turns on it.
class LoadedGraph {
 public:
  // Verified against the interpreter.
  TimedResult Run(const RunOptions& options = {}) const;

 private:
  friend api::Access;
  explicit LoadedGraph(std::shared_ptr<const api::Loaded> state) : state_(std::move(state)) {}

  std::shared_ptr<const api::Loaded> state_;
};

// An algorithm compiled to Verilog. It runs any graph.
class Accelerator {
 public:
  explicit Accelerator(const Algorithm& algorithm, const HardwareOptions& options = {});
  // A folder that Write or `edgemill compile` wrote, with its Verilog as it stands now.
  static Accelerator Open(const std::filesystem::path& folder);

  // The value chosen for a name that `tune` takes.
  double Setting(const std::string& name) const;

  // The first call builds the simulator, unless it is in the cache.
  Simulation Simulate(const GraphData& graph, const RunOptions& options = {}) const;
  // Builds no simulator. Throws UserError unless the design has the scheduled engine.
  Modelled Model(const GraphData& graph, const RunOptions& options = {}) const;

  // For many runs on one graph: on the simulated board, or on a card.
  LoadedGraph Load(const GraphData& graph) const;
  LoadedGraph Load(const GraphData& graph, const CardOptions& card) const;

  // Writes the folder that `edgemill compile` writes. Returns the new names of an earlier design's edited files.
  std::vector<std::filesystem::path> Write(const std::filesystem::path& folder) const;

 private:
  friend api::Access;
  explicit Accelerator(std::shared_ptr<const api::Runnable> state) : state_(std::move(state)) {}

  std::shared_ptr<const api::Runnable> state_;
};

}  // namespace edgemill
