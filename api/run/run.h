#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/values/bindings.h"
#include "api/workbench/fault.h"
#include "api/workbench/profile.h"
#include "host/driver.h"
#include "reference/tolerance.h"
#include "rtlgen/fit.h"
#include "sim/board/simulated_board.h"

namespace edgemill::api {

enum class Status : uint8_t { kOk, kMismatch, kHung, kNotConverged, kMemoryError, kFailed, kBreach };
inline constexpr auto kStatusNames =
    std::to_array<std::string_view>({"ok", "mismatch", "hung", "not_converged", "memory_error", "failed", "breach"});
inline std::string_view Name(Status status) { return kStatusNames.at(static_cast<size_t>(status)); }

enum class Backend : uint8_t { kRtl, kReference, kXrt, kModel };

struct RunOptions {
  Settings settings;
  reference::Tolerance tolerance;
  sim::SimulationOptions simulation;  // Its clock is taken from the design.
  bool quick_build = false;           // Builds a slower simulator sooner.
  bool of_netlist = false;            // Simulates what Yosys makes of the Verilog.
  std::string xclbin;                 // If given, a card runs the design, which was linked into this file.
  uint32_t card = 0;
  std::optional<uint64_t> trace_sweep;  // It sets the cycles that are traced.
};

struct HostSeconds {
  double read = 0;
  double layout = 0;
  double build = 0;
  double simulate = 0;
};

// What only a run of hardware has.
struct HardwareRun {
  host::Counters counters;
  host::Transfers transfers;
  rtlgen::Timing timing = rtlgen::Timing::kUnchecked;
  bool is_partitioned = false;                // The graph was beyond the chip.
  std::optional<host::CyclesByCause> causes;  // Only the cycle model has these.
  std::optional<double> card_clock_mhz;       // Of the engine, on a card; 0 if its xclbin does not say.

  double ClockMhz(const ir::Schedule& schedule) const { return card_clock_mhz.value_or(schedule.clock_mhz); }
};

// Empty if a rate may be quoted.
std::string WhyNoRate(const rtlgen::Design& design, const HardwareRun& run);

struct Run {
  Status status = Status::kOk;
  bool verified = false;              // The hardware's results equal the reference interpreter's.
  std::vector<std::string> problems;  // Why the status is not kOk.
  std::vector<std::string> warnings;
  ir::Inputs inputs;
  ir::Results results;
  std::optional<HardwareRun> hardware;
  HostSeconds seconds;
  std::optional<Profile> profile;  // Of a simulated or modelled run that has results.
  std::optional<Fault> fault;

  bool IsModelled() const { return hardware && hardware->causes; }
  bool HasResults() const {
    return status != Status::kHung && status != Status::kMemoryError && status != Status::kFailed &&
           status != Status::kBreach;
  }
};

// Runs the design on the simulated board, and checks it against the reference interpreter. A program that fails in
// the interpreter is not simulated.
Run SimulateDesign(const rtlgen::Design& design, const graphs::Graph& graph, const RunOptions& options = {});

// Throws UserError unless the cycle model covers the design.
void RequireModel(const rtlgen::Design& design);

// Runs the design in the cycle model. The values are the interpreter's, and the model's own must match them.
// `inputs` stand for the settings in `options`.
Run ModelDesign(const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                const RunOptions& options = {});

// A run on a board that holds the design already.
Run RunOnDevice(host::Device& device, const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                reference::Tolerance tolerance);

Run RunReference(const ir::Program& program, const graphs::Graph& graph, const Settings& settings);

}  // namespace edgemill::api
