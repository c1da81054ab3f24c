// Algorithms, accelerators, and what their runs are given.
#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <mutex>
#include <tuple>
#include <utility>

#include "api/access.h"
#include "api/handover/design_folder.h"
#include "api/handover/open_folder.h"
#include "api/workbench/replacing.h"
#include "dsl/load_program.h"
#include "dsl/record.h"

namespace edgemill {
namespace {

using api::Access;

api::RunOptions Translate(const RunOptions& given) {
  api::RunOptions options;
  api::Settings& settings = options.settings;
  for (const auto& [name, value] : given.set) settings.parameter_values.emplace_back(name, Access::Items(value));
  for (const auto& [name, values] : given.inputs) settings.input_values.emplace_back(name, Access::Items(values));
  settings.input_files.assign(given.input_files.begin(), given.input_files.end());
  if (const std::optional<char> mark = given.input_decimal) {
    if (mark != '.' && mark != ',')
      throw UserError(fmt::format("'{}' is not a decimal mark; give a point or a comma", *mark));
    settings.input_decimal = api::DecimalMark{*mark};
  }
  settings.max_iterations = given.max_iterations;
  options.quick_build = given.quick_build;
  options.simulation.stall_probability = given.stall_probability;
  options.simulation.trace_file = given.trace;
  if (given.trace_cycles) options.simulation.traced = {given.trace_cycles->first, given.trace_cycles->second};
  options.trace_sweep = given.trace_sweep;
  options.tolerance.relative = given.rtol.value_or(options.tolerance.relative);
  options.tolerance.absolute = given.atol.value_or(options.tolerance.absolute);
  return options;
}

template <typename Outcome>
Outcome ResultOrThrow(api::KeptRun kept) {
  const api::Run& run = kept.record.run;
  if (run.status == api::Status::kOk) return Access::Make<Outcome>(std::move(kept));
  throw RunError(fmt::format("{}: {}", Name(run.status), fmt::join(run.problems, "\n")), api::RunReport(kept.record));
}

template <typename Outcome>
Outcome RunOrThrow(const std::shared_ptr<const api::Runnable>& runnable, const GraphData& data,
                   const RunOptions& options, api::Backend backend) {
  return ResultOrThrow<Outcome>(
      {runnable, Access::State(data), api::Execute(*runnable, *Access::State(data), Translate(options), backend)});
}

ir::Preset Translate(Preset preset) {
  if (preset == Preset::kFast) return ir::Preset::kFast;
  return preset == Preset::kNarrow ? ir::Preset::kNarrow : ir::Preset::kPaper;
}

api::HardwareChoices Translate(const HardwareOptions& given) {
  rtlgen::DesignOptions options;
  for (const auto& [name, value] : given.tune) options.schedule.tunings.push_back({name, value, "tune"});
  options.board = given.board.value_or(options.board);
  options.name = given.name;
  options.disabled_passes.insert(given.no_pass.begin(), given.no_pass.end());
  return {given.schedule,
          given.preset ? std::optional(Translate(*given.preset)) : std::nullopt,
          options,
          {given.replace.begin(), given.replace.end()}};
}

}  // namespace

struct api::Loaded {
  struct Device {
    ~Device() { Claim(); }
    // The child of a fork must leave its parent's board alone, and not even close it.
    void Claim() {
      if (std::exchange(process, getpid()) != getpid()) std::ignore = session.release();
    }

    std::mutex turn;
    pid_t process = getpid();
    std::unique_ptr<Session> session;
  };

  std::shared_ptr<const Runnable> runnable;
  std::shared_ptr<const Workload> workload;
  std::optional<CardOptions> card;
  std::unique_ptr<Device> device = std::make_unique<Device>();
};

TimedResult LoadedGraph::Run(const RunOptions& options) const {
  const auto& [runnable, workload, card, device] = *state_;
  api::RunOptions translated = Translate(options);
  if (card) std::tie(translated.xclbin, translated.card) = std::tie(card->xclbin, card->card);
  const std::lock_guard turn(device->turn);
  device->Claim();
  return ResultOrThrow<TimedResult>({runnable, workload,
                                     api::Execute(*runnable, *workload, std::move(translated),
                                                  card ? api::Backend::kXrt : api::Backend::kRtl, device->session)});
}

Argument::Argument(std::initializer_list<Argument> values) {
  for (const Argument& value : values) items_.insert(items_.end(), value.items_.begin(), value.items_.end());
}

// A long double holds every 64-bit integer, and whatever is not whole came from a float or a double.
std::string Argument::Text(long double number) {
  const bool is_whole = number == std::trunc(number) && std::abs(number) <= UINT64_MAX;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{}", static_cast<double>(number));
}

Algorithm::Algorithm(const std::string& name, const std::function<void(Program&)>& describe)
    : state_(std::make_shared<api::Runnable>(api::Runnable{dsl::Record(name, describe)})) {}

Algorithm Algorithm::Load(const std::string& program) {
  const FileGuard guard;
  return Access::Make<Algorithm>(api::Runnable{dsl::LoadProgram(program), {}, guard.Inputs()});
}

Result Algorithm::Interpret(const GraphData& graph, const RunOptions& options) const {
  return RunOrThrow<Result>(state_, graph, options, api::Backend::kReference);
}

Accelerator::Accelerator(const Algorithm& algorithm, const HardwareOptions& options) {
  const api::Runnable& source = *Access::State(algorithm);
  const FileGuard guard;
  std::ranges::for_each(source.files, NoteInput);
  state_ = std::make_shared<api::Runnable>(
      api::Runnable{source.program, api::CompileChecked(source.program, Translate(options).Resolve()), guard.Inputs()});
}

Accelerator Accelerator::Open(const std::filesystem::path& folder) {
  const FileGuard guard;
  const rtlgen::Design design = api::OpenDesignFolder(folder);
  return Access::Make<Accelerator>(api::Runnable{design.source, design, guard.Inputs()});
}

double Accelerator::Setting(const std::string& name) const {
  return ir::FindKnob(name, "Setting").Get(state_->design->dataflow.schedule);
}

Simulation Accelerator::Simulate(const GraphData& graph, const RunOptions& options) const {
  return RunOrThrow<Simulation>(state_, graph, options, api::Backend::kRtl);
}

Modelled Accelerator::Model(const GraphData& graph, const RunOptions& options) const {
  return RunOrThrow<Modelled>(state_, graph, options, api::Backend::kModel);
}

LoadedGraph Accelerator::Load(const GraphData& graph) const {
  return Access::Make<LoadedGraph>(api::Loaded{state_, Access::State(graph)});
}

LoadedGraph Accelerator::Load(const GraphData& graph, const CardOptions& card) const {
  return Access::Make<LoadedGraph>(api::Loaded{state_, Access::State(graph), card});
}

std::vector<std::filesystem::path> Accelerator::Write(const std::filesystem::path& folder) const {
  return api::WriteDesignFolder(*state_->design, folder);
}

}  // namespace edgemill
