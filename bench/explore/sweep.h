#pragma once

#include "api/flow.h"
#include "bench/explore/front.h"
#include "bench/explore/grid.h"

namespace edgemill::bench {

// In a sweep's folder, beside the result files.
inline constexpr const char* kBestFile = "best.json";
inline constexpr const char* kPlotFile = "pareto.svg";

struct SweepOptions {
  api::Request request;  // All but its graph.
  std::vector<std::string> graphs;
  std::vector<Dimension> grid;  // Empty for the default.
  std::filesystem::path folder = "explore";
  Resource resource = kResources.front();
  // What ranks the points. With none, the model ranks those that it covers under `fast`, and the RTL the others.
  std::optional<api::Backend> backend;
  bool confirms = true;  // The model's front is then simulated.
};

// Every combination of a grid's values, on each graph. All its state is in the result files, each the report of one
// `edgemill run`.
class Sweep {
 public:
  // Prunes the points that cannot be built, fit or hold the graphs, and reads the results that are there. Throws
  // UserError for a bad grid or parameter, or if no point is left.
  explicit Sweep(SweepOptions options);

  // Makes the runs that are wanted, the model's first. Each result is saved whole as soon as it is known.
  void RunPending();

  // For each pending run of the last stage, a line for a POSIX shell that makes it in any folder. The model's runs are
  // made here if they only choose those. `run` is the words of an `edgemill run` that is right for the current folder,
  // less the program and the graph.
  std::string Commands(const std::vector<std::string>& run);

  Front Result() const;

 private:
  struct SweptGraph {
    api::Workload workload;
    std::string checksum, inputs_checksum;
  };

  api::Runnable Compile(const SweepPoint& point) const;
  void ReadGraphs();
  SweepPoint Plan(Tunings tunings) const;
  PointRuns FindRuns(const rtlgen::Design& design, const std::string& label, api::Backend backend) const;
  Measurement ReadResult(const rtlgen::Design& design, const SweptGraph& graph, api::Backend backend,
                         const std::filesystem::path& file) const;
  void ChooseForRtl();
  // Says whether there were any.
  bool RunWanted(api::Backend backend);

  SweepOptions options_;
  rtlgen::DesignOptions design_;  // Each point's tunings go over it.
  bool is_modelled_ = false;
  ir::Program program_;
  std::string program_checksum_;
  std::vector<SweptGraph> graphs_;
  std::vector<SweepPoint> points_;
};

}  // namespace edgemill::bench
