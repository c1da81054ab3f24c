#include "reference/compare.h"

#include <fmt/core.h>

#include <cmath>

#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/subject.h"

namespace edgemill::reference {
using namespace ir;
namespace {

constexpr size_t kVerticesShown = 3;
constexpr size_t kMismatchesShown = 12;

class Comparison {
 public:
  Comparison(const Program& program, const graphs::Graph& graph, const Reference& reference, const Results& actual)
      : program_(program),
        graph_(graph),
        reference_(reference),
        actual_(actual),
        order_dependent_(FindOrderDependent(program)),
        mismatches_(reference.contradictions) {}

  std::vector<std::string> Run() {
    CompareLoops();
    for (const auto& [id, bits] : reference_.results.variables) CompareVariable(id, bits);
    for (const auto& [id, column] : reference_.results.properties) CompareProperty(id, column);
    if (mismatches_.size() > kMismatchesShown) mismatches_.resize(kMismatchesShown);
    return mismatches_;
  }

 private:
  void Report(const std::string& subject, const Expected& expected, Bits bits) {
    std::string note;
    if (IsFloat(expected.type)) {
      note = expected.slack > 0 ? fmt::format(" (within {:.3g})", expected.Allowed(reference_.tolerance))
                                : fmt::format(" (bits {:#010x}, not {:#010x})", expected.bits, bits);
    } else if (expected.slack > 0) {
      note = " (it comes from a float so near a boundary that rounding may have decided it)";
    }
    mismatches_.push_back(fmt::format("{} is {}, but the reference has {}{}", subject,
                                      ShowValue(expected.type, bits, graph_),
                                      ShowValue(expected.type, expected.bits, graph_), note));
  }

  std::string Ending(const Results& results) const {
    for (const Loop* loop : Loops(program_)) {
      if (results.unconverged_loop == loop->counter) return "reached the limit in the loop at " + ToString(loop->where);
    }
    return results.unconverged_loop ? "reached the limit in an unknown loop" : "finished";
  }

  void CompareLoops() {
    const Results& expected = reference_.results;
    if (actual_.unconverged_loop != expected.unconverged_loop) {
      mismatches_.push_back(fmt::format("the run {}, but the reference {}", Ending(actual_), Ending(expected)));
    }
    const auto [fewer, more] = std::minmax(actual_.iterations, expected.iterations);
    if (more - fewer > reference_.undecided_trips) {
      mismatches_.push_back(fmt::format("the run made {} iterations, but the reference made {}", actual_.iterations,
                                        expected.iterations));
    }
  }

  void CompareVariable(VariableId id, Bits bits) {
    const Variable& variable = program_.variables[id];
    const double slack = reference_.variable_slack.at(id);
    // A warning is no result: rounding may decide it either way.
    if (!variable.is_output && slack > 0) return;
    const std::string subject = variable.is_output ? variable.name : "the warning \"" + variable.warning + "\"";
    const Expected expected{variable.type, bits, slack, order_dependent_.variables.contains(id)};
    if (!actual_.variables.contains(id)) return mismatches_.push_back(subject + " is missing");
    if (!expected.Agrees(actual_.variables.at(id), reference_.tolerance))
      Report(subject, expected, actual_.variables.at(id));
  }

  void CompareProperty(PropertyId id, const std::vector<Bits>& column) {
    const Property& property = program_.properties[id];
    const auto actual = actual_.properties.find(id);
    if (actual == actual_.properties.end() || actual->second.size() != column.size()) {
      return mismatches_.push_back(property.name + " does not have one value for each vertex");
    }
    Expected expected{.type = property.type, .order_dependent = order_dependent_.properties.contains(id)};
    size_t wrong = 0;
    for (size_t vertex = 0; vertex < column.size(); ++vertex) {
      expected.bits = column[vertex];
      expected.slack = reference_.SlackOf(id, vertex);
      if (expected.Agrees(actual->second[vertex], reference_.tolerance) || ++wrong > kVerticesShown) continue;
      Report(Subject(property, graph_, vertex), expected, actual->second[vertex]);
    }
    if (wrong > kVerticesShown) {
      mismatches_.push_back(fmt::format("{} differs at {} of {} {}", property.name, wrong, column.size(),
                                        property.edges           ? "edges"
                                        : property.elements != 0 ? "elements"
                                                                 : "vertices"));
    }
  }

  const Program& program_;
  const graphs::Graph& graph_;
  const Reference& reference_;
  const Results& actual_;
  StateSet order_dependent_;
  std::vector<std::string> mismatches_;
};

}  // namespace

bool Expected::Agrees(Bits actual, Tolerance tolerance) const {
  if (actual == bits) return true;
  if (!IsFloat(type) || !order_dependent) return false;
  const double wanted = ToDouble(type, bits);
  const double value = ToDouble(type, actual);
  if (std::isnan(wanted) && std::isnan(value)) return true;
  return std::isfinite(value) && std::abs(value - wanted) <= Allowed(tolerance);
}

std::string ShowValue(Type type, Bits bits, const graphs::Graph& graph) {
  if (type == kVertex && bits == kNoVertex) return "no vertex";
  if (type != kVertex) return FormatValue(type, bits);
  if (bits >= graph.out_edges.VertexCount()) return fmt::format("rank {}, which no vertex has", bits);
  return graph.names.Name(static_cast<graphs::VertexRank>(bits));
}

std::vector<std::string> Compare(const Program& program, const graphs::Graph& graph, const Reference& reference,
                                 const Results& actual) {
  return Comparison(program, graph, reference, actual).Run();
}

}  // namespace edgemill::reference
