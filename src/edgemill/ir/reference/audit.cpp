#include "edgemill/ir/reference/audit.h"

#include <fmt/core.h>

#include <cmath>

#include "edgemill/ir/reference/failure.h"
#include "edgemill/ir/reference/slack.h"
#include "edgemill/ir/value_text.h"
#include "edgemill/ir/walk.h"

namespace edgemill::ir::reference {
namespace {

// From here up, a Float32 may be the rounding of another whole number.
constexpr double kFirstDoubtfulWhole = 0x1p24;

std::string Subject(const State& state, const Property& property, size_t vertex) {
  return fmt::format("{} of vertex {}", property.name, state.graph.names.Name(static_cast<uint32_t>(vertex)));
}

// The first value that is infinite through an overflow.
std::optional<size_t> FindOverflowed(const Stored& stored, Type type) {
  for (size_t i = 0; i < stored.blame.size(); ++i) {
    if (stored.blame[i].cause != 0 && IsInfinite(type, stored.bits[i])) return i;
  }
  return std::nullopt;
}

bool ReadsWholeWeightsAsFloats(const State& state) {
  return state.program.weight && state.program.weight->type == kFloat32 &&
         std::ranges::all_of(state.graph.out_edges.weights, [](double weight) { return weight == std::trunc(weight); });
}

// Sums below the first doubtful number are exact, and rounding takes no larger one below it.
void RequireExactDistances(const State& state, const Property& property, const std::vector<Bits>& values) {
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    const double distance = std::abs(FloatValue(values[vertex]));
    if (distance < kFirstDoubtfulWhole || !std::isfinite(distance)) continue;
    throw Failure(
        property.where,
        fmt::format("{} is about {}, and from {} up Float32 rounds whole numbers; make the weights and the "
                    "Distance UInt<64>, as the shipped sssp-integer does",
                    Subject(state, property, vertex), FormatValue(kFloat32, values[vertex]), kFirstDoubtfulWhole));
  }
}

// An output may be one of the weights itself, such as the narrowest on a path.
void RequireExactWeights(const State& state, const Property& property, const std::vector<Bits>& values) {
  std::map<Bits, double> misprinted;
  for (const double weight : state.graph.out_edges.weights) {
    if (std::abs(weight) <= kFirstDoubtfulWhole) continue;
    const Bits bits = FromDouble(kFloat32, weight).value();
    if (FloatValue(bits) != weight && std::stod(FormatValue(kFloat32, bits)) != weight) misprinted[bits] = weight;
  }
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    const auto weight = misprinted.find(values[vertex]);
    if (weight == misprinted.end()) continue;
    throw Failure(
        state.program.weight->where,
        fmt::format("Float32 rounds the whole weight {} to {}, which is the {}; read the weights as UInt<64>, "
                    "in a copy of the program if it is a shipped one",
                    weight->second, FormatValue(kFloat32, weight->first), Subject(state, property, vertex)));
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
    if (variable.type == kFloat32 && FindOverflowed(stored, kFloat32))
      overflows.FailInfinite(stored.blame[0], variable.name, /*is_distance=*/false);
  }
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    const Property& property = program.properties[id];
    const Stored& stored = state.properties[id];
    if (!property.is_output || (property.type != kFloat32 && !property.is_distance)) continue;
    if (const std::optional<size_t> vertex = FindOverflowed(stored, property.type))
      overflows.FailInfinite(stored.blame[*vertex], Subject(state, property, *vertex), property.is_distance);
    // Whoever sums floats expects them to round.
    if (property.type != kFloat32 || !stored.slack.empty() || !ReadsWholeWeightsAsFloats(state)) continue;
    (property.is_distance ? RequireExactDistances : RequireExactWeights)(state, property, stored.bits);
  }
}

}  // namespace edgemill::ir::reference
