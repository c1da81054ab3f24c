#include "tools/generator/make/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "edgemill/support/error.h"
#include "tools/generator/make/dice.h"

namespace edgemill::generator {
namespace {

using Arguments = std::map<std::string, uint32_t>;

struct Template {
  std::map<std::string, Range> ranges;
  Instance (*make)(const Arguments&, Dice&);
};

Block ConvolutionProgram(Type type, const std::vector<int32_t>& signal) {
  Statement a{Action::kInput, "a", type};
  for (const int32_t sample : signal) a.values.push_back(Constant(type, sample));
  const Statement c{Action::kProperty, "c", type, {Constant(type, 0)}};
  const Statement sum{Action::kReduction, "sum", type};
  const Statement feed{
      Action::kReduce, sum.name, type, {Apply("Multiply", type, {Read(a, Neighbor()), {Form::kWeight, type}})}};
  const Statement update{Action::kUpdate, c.name, type, {Named(sum.name, type)}};
  return {a,
          c,
          {.action = Action::kSweep, .body = {sum, {.action = Action::kEdges, .body = {feed}}, update}},
          {Action::kOutputProperty, c.name}};
}

// c[i] = sum of a[i + j] * b[j], with a zero past its end: vertex i pulls from i + j along an edge of weight b[j].
Instance Convolution(const Arguments& arguments, Dice& dice) {
  const uint32_t length = arguments.at("N");
  const auto samples = [&](uint32_t count) {
    std::vector<int32_t> values(count);
    for (int32_t& value : values) value = static_cast<int32_t>(dice.Below(201)) - 100;
    return values;
  };
  const std::vector<int32_t> a = samples(length);
  const std::vector<int32_t> b = samples(arguments.at("K"));

  const Type type = ir::IntType(32);
  Instance instance{.test = {.programs = {ConvolutionProgram(type, a)}, .weight_type = type, .negative_weights = true}};
  EdgeList band{length};
  for (uint32_t j = 0; j < b.size(); ++j) {
    for (uint32_t source = j; source < length; ++source)
      band.edges.push_back({source, source - j, static_cast<double>(b[j])});
  }
  instance.test.graphs = {band};
  instance.test.knobs = {
      {"edge_lanes", 4}, {"vertex_lanes", 2}, {"banks", 4}, {"chip_vertices", std::max(length, 4096U)}};
  for (uint32_t i = 0; i < length; ++i) {
    int64_t c = 0;
    for (uint32_t j = 0; j < b.size() && i + j < length; ++j) c += int64_t{a[i + j]} * b[j];
    instance.expected["c"].push_back(static_cast<uint32_t>(c));
  }
  return instance;
}

const std::map<std::string, Template> kTemplates{
    {"convolution", {{{"N", {1, 201, 50}}, {"K", {1, 13, 4}}}, Convolution}}};

template <typename Table>
const auto& Find(const Table& table, std::string_view what, const std::string& name) {
  if (table.contains(name)) return table.at(name);
  std::vector<std::string> known;
  for (const auto& entry : table) known.push_back(entry.first);
  throw UserError(fmt::format("there is no {} '{}'; choose from {}", what, name, fmt::join(known, ", ")));
}

}  // namespace

std::vector<Instance> Instantiate(const std::string& name, const std::map<std::string, Range>& ranges, uint64_t seed) {
  Template chosen = Find(kTemplates, "template", name);
  for (const auto& [parameter, range] : ranges) {
    Find(chosen.ranges, "parameter", parameter);
    if (range.low < 1 || range.high < range.low || range.step < 1) {
      throw UserError(fmt::format("the range of {} needs 1 <= low <= high, and a step of 1 or more", parameter));
    }
    chosen.ranges[parameter] = range;
  }
  std::vector<Arguments> points(1);
  for (const auto& [parameter, range] : chosen.ranges) {
    for (Arguments point : std::exchange(points, {})) {
      for (uint64_t value = range.low; value <= range.high; value += range.step) {
        point[parameter] = static_cast<uint32_t>(value);
        points.push_back(point);
      }
    }
  }
  std::vector<Instance> instances;
  for (const Arguments& point : points) {
    Dice dice(seed);
    Instance& instance = instances.emplace_back(chosen.make(point, dice));
    instance.test.seed = seed;
    instance.label = name;
    for (const auto& [parameter, value] : point) instance.label += fmt::format("-{}{}", parameter, value);
  }
  return instances;
}

}  // namespace edgemill::generator
