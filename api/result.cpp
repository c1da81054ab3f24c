#include <fmt/format.h>

#include <cmath>
#include <span>

#include "api/run/metrics.h"
#include "api/state.h"
#include "api/values/user_value.h"
#include "api/values/values_csv.h"
#include "ir/value_text.h"
#include "support/files.h"

namespace edgemill {
namespace {

struct Output {
  std::string_view name;
  ir::Type type;
  bool is_distance = false;
  std::span<const ir::Bits> values;

  bool IsUnreached(ir::Bits bits) const { return is_distance && bits == Largest(type); }
};

std::vector<Output> Outputs(const api::ResultState& state, bool per_vertex) {
  std::vector<Output> outputs;
  if (per_vertex) {
    for (const auto& [id, values] : state.run.results.properties) {
      const ir::Property& property = state.program->properties[id];
      outputs.push_back({property.name, property.type, property.is_distance, values});
    }
    return outputs;
  }
  for (const auto& [id, bits] : state.run.results.variables) {
    const ir::Variable& variable = state.program->variables[id];
    if (variable.is_output) outputs.push_back({variable.name, variable.type, false, {&bits, 1}});
  }
  return outputs;
}

Output FindOutput(const api::ResultState& state, const std::string& name, bool per_vertex) {
  std::vector<std::string_view> known;
  for (const Output& output : Outputs(state, per_vertex)) {
    if (output.name == name) return output;
    known.push_back(output.name);
  }
  throw UserError(fmt::format("{} has no {} output '{}'; it has {}", state.program->name,
                              per_vertex ? "per-vertex" : "scalar", name,
                              known.empty() ? "none" : fmt::format("{}", fmt::join(known, ", "))));
}

// Nothing for an unreached distance or an absent vertex.
std::optional<long double> NumberOf(const Output& output, ir::Bits bits, const graphs::Graph& graph) {
  if (output.IsUnreached(bits)) return std::nullopt;
  if (output.type != ir::kVertex) return ir::ToLongDouble(output.type, bits);
  const std::string id = api::FormatUserValue(output.type, bits, graph);
  if (id.empty()) return std::nullopt;
  if (graph.names.AllIntegers()) return std::stold(id);
  throw UserError(fmt::format("{} holds vertices with names, such as '{}'; read it as std::string", output.name, id));
}

}  // namespace

std::string api::ResultState::Report() const {
  return api::RunReport({*program, design.get(), design ? api::Backend::kRtl : api::Backend::kReference, data->source,
                         data->options, data->graph, options, run});
}

std::vector<long double> Result::Numbers(const std::string& name, bool per_vertex, bool whole, long double least,
                                         long double most) const {
  const Output output = FindOutput(*state_, name, per_vertex);
  std::vector<long double> numbers;
  numbers.reserve(output.values.size());
  for (const ir::Bits bits : output.values) {
    const long double number = NumberOf(output, bits, state_->data->graph).value_or(whole ? most : HUGE_VALL);
    if (whole && !(number >= least && number <= most && number == std::trunc(number))) {
      throw UserError(fmt::format(
          "{} is {} and holds {}, not a whole number from {:.0f} to {:.0f}; read it as a type "
          "that can hold that",
          name, ToString(output.type), api::FormatUserValue(output.type, bits, state_->data->graph), least, most));
    }
    numbers.push_back(number);
  }
  return numbers;
}

std::vector<std::string> Result::Texts(const std::string& name, bool per_vertex) const {
  const Output output = FindOutput(*state_, name, per_vertex);
  std::vector<std::string> texts;
  for (const ir::Bits bits : output.values) {
    texts.push_back(output.IsUnreached(bits) ? "inf" : api::FormatUserValue(output.type, bits, state_->data->graph));
  }
  return texts;
}

uint64_t Result::Iterations() const { return state_->run.results.iterations; }

std::vector<std::string> Result::Warnings() const { return state_->run.warnings; }

std::string Result::Report() const { return state_->Report(); }

void Result::WriteValues(const std::filesystem::path& file) const {
  RefuseIfInput(file, state_->files);
  WriteFile(file, [&](std::ostream& out) {
    api::WriteValues(out, *state_->program, state_->data->graph, state_->run.results);
  });
}

Simulation::CycleCounts Simulation::Cycles() const {
  const host::Cycles& cycles = state_->run.hardware->counters.cycles;
  return {cycles.load, cycles.compute, cycles.store, cycles.total};
}

Simulation::Rates Simulation::Mteps() const {
  const std::optional<api::Mteps> mteps = api::MtepsOf(*state_->design, state_->data->graph, state_->run);
  if (!mteps) throw UserError(rtlgen::WhyNoRate(state_->design->dataflow.schedule, state_->run.hardware->timing));
  return {mteps->per_iteration, mteps->per_run, mteps->graph500, mteps->end_to_end};
}

}  // namespace edgemill
