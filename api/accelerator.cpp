// Algorithms, accelerators, and what their runs are given.
#include <fmt/format.h>

#include <cmath>

#include "api/handover/design_folder.h"
#include "api/state.h"
#include "dsl/load_program.h"
#include "dsl/record.h"
#include "ir/schedule/schedule_json.h"

namespace edgemill {
namespace {

using api::Access;

double InRange(std::string_view name, double value, double most) {
  if (value >= 0 && value <= most) return value;
  throw UserError(fmt::format("{} is {}; give a number from 0 to {}", name, value, most));
}

api::RunOptions Translate(const RunOptions& given) {
  api::RunOptions options;
  api::Settings& settings = options.settings;
  for (const auto& [name, value] : given.set) settings.parameter_values.emplace_back(name, Access::Items(value));
  for (const auto& [name, values] : given.inputs) settings.input_values.emplace_back(name, Access::Items(values));
  settings.input_files.assign(given.input_files.begin(), given.input_files.end());
  settings.max_iterations = given.max_iterations;
  options.quick_build = given.quick_build;
  options.simulation.stall_probability = InRange("stall_probability", given.stall_probability, 0.99);
  options.simulation.trace_file = given.trace;
  options.tolerance.relative = InRange("rtol", given.rtol.value_or(options.tolerance.relative), 1);
  options.tolerance.absolute = InRange("atol", given.atol.value_or(options.tolerance.absolute), HUGE_VAL);
  return options;
}

template <typename Outcome>
Outcome Execute(std::shared_ptr<const ir::Program> program, std::shared_ptr<const rtlgen::Design> design,
                const Paths& files, const GraphData& data, const RunOptions& options) {
  api::ResultState state{std::move(program), std::move(design), Access::State(data)};
  state.options = Translate(options);
  state.options.simulation.seed = state.options.settings.seed = state.data->options.seed;
  const FileGuard guard({options.trace});
  std::ranges::for_each(files, NoteInput);
  std::ranges::for_each(state.data->files, NoteInput);
  const graphs::Graph& graph = state.data->graph;
  state.run = state.design ? api::SimulateDesign(*state.design, graph, state.options)
                           : api::RunReference(*state.program, graph, state.options.settings);
  state.files = guard.Inputs();
  state.run.seconds.read = state.data->read_seconds;
  state.options.settings.input_values.clear();
  if (state.run.status == api::Status::kOk) return Access::Make<Outcome>(std::move(state));
  throw RunError(fmt::format("{}: {}", Name(state.run.status), fmt::join(state.run.problems, "\n")), state.Report());
}

ir::Preset Translate(Preset preset) {
  if (preset == Preset::kFast) return ir::Preset::kFast;
  return preset == Preset::kNarrow ? ir::Preset::kNarrow : ir::Preset::kPaper;
}

rtlgen::DesignOptions Translate(const HardwareOptions& given) {
  rtlgen::DesignOptions options;
  if (!given.schedule.empty()) options.schedule = ir::LoadSchedule(given.schedule);
  if (given.preset) options.schedule.preset = Translate(*given.preset);
  for (const auto& [name, value] : given.tune) options.schedule.tunings.push_back({name, value, "tune"});
  options.board = given.board.value_or(options.board);
  options.disabled_passes.insert(given.no_pass.begin(), given.no_pass.end());
  return options;
}

}  // namespace

Argument::Argument(std::initializer_list<Argument> values) {
  for (const Argument& value : values) items_.insert(items_.end(), value.items_.begin(), value.items_.end());
}

// A long double holds every 64-bit integer, and whatever is not whole came from a float or a double.
std::string Argument::Text(long double number) {
  const bool is_whole = number == std::trunc(number) && std::abs(number) <= UINT64_MAX;
  return is_whole ? fmt::format("{:.0f}", number) : fmt::format("{}", static_cast<double>(number));
}

Algorithm::Algorithm(const std::string& name, const std::function<void(Program&)>& describe)
    : state_(std::make_shared<api::AlgorithmState>(api::AlgorithmState{dsl::Record(name, describe)})) {}

Algorithm Algorithm::Load(const std::string& program) {
  const FileGuard guard;
  return Access::Make<Algorithm>(api::AlgorithmState{dsl::LoadProgram(program), guard.Inputs()});
}

Result Algorithm::Interpret(const GraphData& graph, const RunOptions& options) const {
  return Execute<Result>({state_, &state_->program}, nullptr, state_->files, graph, options);
}

Accelerator::Accelerator(const Algorithm& algorithm, const HardwareOptions& options) {
  const api::AlgorithmState& source = *Access::State(algorithm);
  const FileGuard guard;
  std::ranges::for_each(source.files, NoteInput);
  state_ = std::make_shared<api::AcceleratorState>(
      api::AcceleratorState{rtlgen::CompileDesign(source.program, Translate(options)), guard.Inputs()});
}

double Accelerator::Setting(const std::string& name) const {
  return ir::FindKnob(name, "Setting").Get(state_->design.dataflow.schedule);
}

Simulation Accelerator::Simulate(const GraphData& graph, const RunOptions& options) const {
  return Execute<Simulation>({state_, &state_->design.source}, {state_, &state_->design}, state_->files, graph,
                             options);
}

std::vector<std::filesystem::path> Accelerator::Write(const std::filesystem::path& folder) const {
  return api::WriteDesignFolder(state_->design, folder);
}

}  // namespace edgemill
