#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/access.h"
#include "api/run/metrics.h"
#include "api/values/user_value.h"
#include "ir/value_text.h"

namespace edgemill {
namespace {

using api::Output;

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

// An output with its values in the users' order.
struct api::Column {
  Output output;
  std::vector<ir::Bits> values;
};

api::Column Result::Find(const std::string& name, Owner owner) const {
  const api::RunRecord& record = state_->record;
  const auto [list, kind] = owner == Owner::kVertex ? std::pair(&api::PropertyOutputs, "per-vertex")
                            : owner == Owner::kEdge ? std::pair(&api::EdgeOutputs, "per-edge")
                                                    : std::pair(&api::ScalarOutputs, "scalar");
  const std::vector<Output> outputs = list(record.program, record.run.results);
  const auto found = std::ranges::find(outputs, name, &Output::name);
  if (found == outputs.end()) {
    std::vector<std::string_view> known;
    for (const Output& output : outputs) known.push_back(output.name);
    throw UserError(fmt::format("{} has no {} output '{}'; it has {}", record.program.name, kind, name,
                                known.empty() ? "none" : fmt::format("{}", fmt::join(known, ", "))));
  }
  if (owner != Owner::kEdge) return {*found, {found->values.begin(), found->values.end()}};
  api::Column column{*found};
  for (const uint32_t position : api::EdgePositions(record.graph, found->is_of_in_edges))
    column.values.push_back(found->values[position]);
  return column;
}

std::vector<long double> Result::Numbers(const std::string& name, Owner owner, bool whole, long double least,
                                         long double most) const {
  const auto [output, values] = Find(name, owner);
  std::vector<long double> numbers;
  numbers.reserve(values.size());
  for (const ir::Bits bits : values) {
    const long double number = NumberOf(output, bits, state_->record.graph).value_or(whole ? most : HUGE_VALL);
    if (whole && !(number >= least && number <= most && number == std::trunc(number))) {
      throw UserError(fmt::format(
          "{} is {} and holds {}, not a whole number from {:.0f} to {:.0f}; read it as a type "
          "that can hold that",
          name, ToString(output.type), api::FormatUserValue(output.type, bits, state_->record.graph), least, most));
    }
    numbers.push_back(number);
  }
  return numbers;
}

std::vector<std::string> Result::Texts(const std::string& name, Owner owner) const {
  const auto [output, values] = Find(name, owner);
  std::vector<std::string> texts;
  for (const ir::Bits bits : values) texts.push_back(output.Text(bits, state_->record.graph));
  return texts;
}

uint64_t Result::Iterations() const { return state_->record.run.results.iterations; }

std::vector<std::string> Result::Warnings() const { return state_->record.run.warnings; }

std::string Result::Report() const { return api::RunReport(state_->record); }

void Result::WriteValues(const std::filesystem::path& file) const { api::SaveValues(state_->record, file); }

void Result::WriteEdgeValues(const std::filesystem::path& file) const { api::SaveEdgeValues(state_->record, file); }

TimedResult::CycleCounts TimedResult::Cycles() const {
  const host::Cycles& cycles = state_->record.run.hardware->counters.cycles;
  return {cycles.load, cycles.compute, cycles.store, cycles.total};
}

TimedResult::Rates TimedResult::Mteps() const {
  const api::RunRecord& record = state_->record;
  const std::optional<api::Mteps> mteps = api::MtepsOf(*record.design, record.graph, record.run);
  if (!mteps) throw UserError(rtlgen::WhyNoRate(record.design->dataflow.schedule, record.run.hardware->timing));
  return {mteps->per_iteration, mteps->per_run, mteps->graph500, mteps->end_to_end};
}

double Modelled::Error() const { return api::ModelError(*Kept().record.design); }

std::map<std::string, uint64_t> Modelled::CyclesByCause() const {
  std::map<std::string, uint64_t> cycles;
  for (size_t cause = 0; const std::string_view name : host::kCauseNames)
    cycles.emplace(name, Kept().record.run.hardware->causes->at(cause++));
  return cycles;
}

}  // namespace edgemill
