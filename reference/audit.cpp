#include "reference/audit.h"

#include <fmt/core.h>

#include <cmath>

#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/failure.h"
#include "reference/subject.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// From here up, a float may be the rounding of another whole number.
double FirstDoubtfulWhole(Type type) { return std::ldexp(2, FractionBits(type)); }

// The first value that is infinite through an overflow.
std::optional<size_t> FindOverflowed(const Stored& stored, Type type) {
  for (size_t i = 0; i < stored.blame.size(); ++i) {
    if (stored.blame[i].cause != 0 && IsInfinite(type, stored.bits[i])) return i;
  }
  return std::nullopt;
}

bool ReadsWholeWeightsAs(const State& state, Type type) {
  return state.program.weight && state.program.weight->type == type &&
         std::ranges::all_of(state.graph.out_edges.weights, [](double weight) { return weight == std::trunc(weight); });
}

bool AddsWeights(const Expressions& expressions) {
  const auto is_weight = [&](NodeId id) { return expressions[id].op == Op::kWeight; };
  return std::ranges::any_of(expressions.Nodes(), [&](const Node& node) {
    return node.op == Op::kAdd && std::ranges::any_of(node.Operands(), is_weight);
  });
}

// Sums below the first doubtful number are exact, and rounding takes no larger one below it.
void RequireExactDistances(const State& state, const Property& property, const std::vector<Bits>& values) {
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    const double distance = std::abs(ToDouble(property.type, values[vertex]));
    if (distance < FirstDoubtfulWhole(property.type) || !std::isfinite(distance)) continue;
    throw Failure(property.where,
                  fmt::format("{} is about {}, and from {} up {} rounds whole numbers; run sssp-integer, or give "
                              "a program of your own UInt<64> weights and distances",
                              Subject(property, state.graph, vertex), FormatValue(property.type, values[vertex]),
                              FirstDoubtfulWhole(property.type), ToString(property.type)));
  }
}

// A rounded weight may be an output itself, such as the narrowest on a path; or a negative one may bring it back below
// the first doubtful number.
void RequireExactWeights(const State& state, const Property& property, const std::vector<Bits>& values, bool is_sum) {
  const std::vector<double>& weights = state.graph.out_edges.weights;
  std::map<Bits, double> rounded;
  for (const double weight : weights) {
    if (std::abs(weight) <= FirstDoubtfulWhole(property.type)) continue;
    const Bits bits = FromDouble(property.type, weight).value();
    const bool prints_right = !is_sum && std::stod(FormatValue(property.type, bits)) == weight;
    if (ToDouble(property.type, bits) != weight && !prints_right) rounded[bits] = weight;
  }
  const auto fail = [&](const std::pair<const Bits, double>& weight, const std::string& output) {
    throw Failure(
        state.program.weight->where,
        fmt::format("{} rounds the whole weight {} to {}, which spoils {}; read the weights as a 64-bit "
                    "integer, in a copy of the program if it is a shipped one",
                    ToString(property.type), weight.second, FormatValue(property.type, weight.first), output));
  };
  if (rounded.empty()) return;
  if (is_sum && std::ranges::min(weights) < 0) fail(*rounded.begin(), property.name);
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    if (rounded.contains(values[vertex])) fail(*rounded.find(values[vertex]), Subject(property, state.graph, vertex));
  }
}

}  // namespace

void AuditOutputs(const State& state) {
  const Program& program = state.program;
  const OverflowLog& overflows = state.context.overflows;
  for (VariableId id = 0; id < program.variables.size(); ++id) {
    const Variable& variable = program.variables[id];
    const Stored& stored = state.variables[id];
    if (!IsReported(variable)) continue;
    overflows.Keep(stored.blame);
    if (IsFloat(variable.type) && FindOverflowed(stored, variable.type))
      overflows.FailInfinite(stored.blame[0], variable.name, /*is_distance=*/false);
  }
  const std::set<PropertyId> weighed =
      program.weight ? FindWeightDependent(program).properties : std::set<PropertyId>();
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    const Property& property = program.properties[id];
    const Stored& stored = state.properties[id];
    if (!property.is_output || (!IsFloat(property.type) && !property.is_distance)) continue;
    if (const std::optional<size_t> vertex = FindOverflowed(stored, property.type))
      overflows.FailInfinite(stored.blame[*vertex], Subject(property, state.graph, *vertex), property.is_distance);
    // Whoever sums floats expects them to round.
    if (!IsFloat(property.type) || !stored.slack.empty() || !weighed.contains(id) ||
        !ReadsWholeWeightsAs(state, property.type))
      continue;
    const bool is_sum = property.is_distance || AddsWeights(program.expressions);
    if (is_sum) RequireExactDistances(state, property, stored.bits);
    RequireExactWeights(state, property, stored.bits, is_sum);
  }
}

}  // namespace edgemill::reference
