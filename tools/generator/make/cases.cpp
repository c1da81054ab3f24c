#include "tools/generator/make/cases.h"

#include <algorithm>
#include <cmath>

#include "edgemill/support/error.h"
#include "ir/passes/optimise.h"
#include "ir/schedule/choices.h"
#include "ir/schedule/resolve.h"
#include "target/board_json.h"
#include "tools/generator/make/programs.h"

namespace edgemill::generator {
namespace {

constexpr int kAttempts = 2000;

enum class Topology : uint8_t { kUniform, kHub, kChain, kClustered, kSparse, kTiny, kCount };

EdgeList MakeGraph(Topology topology, const Config& config, const Case& test, Dice& dice) {
  const uint32_t size = topology == Topology::kTiny ? dice.Between(1, std::min(3U, config.vertices))
                                                    : dice.Between(config.vertices / 4 + 1, config.vertices);
  const bool is_sparse = topology == Topology::kSparse || topology == Topology::kTiny;
  const uint32_t count = is_sparse ? dice.Below(size / 2 + 4) : dice.Between(config.edges / 4, config.edges);
  const uint32_t hub = dice.Below(size);
  const bool has_weights = dice.Percent(85);
  const double step = IsInteger(test.weight_type)
                          ? 1
                          : std::ldexp(1, IsFloat(test.weight_type) ? -2 : -std::min(2, test.weight_type.fraction));

  EdgeList graph{size};
  for (uint32_t i = 0; i < count; ++i) {
    graphs::Edge edge{dice.Below(size), dice.Below(size)};
    if (topology == Topology::kHub && dice.Percent(80)) (dice.Percent(65) ? edge.target : edge.source) = hub;
    if (topology == Topology::kChain) edge.target = (edge.source + size - 1 + dice.Below(5)) % size;
    // Long runs of vertices with no edge, and sources that share a bank.
    if (topology == Topology::kClustered) edge = {edge.source / 8 * 8, (hub + edge.target % 5) % size};
    if (has_weights)
      edge.weight =
          step * (test.negative_weights ? static_cast<int>(dice.Below(15)) - 7 : static_cast<int>(dice.Below(8)));
    graph.edges.push_back(edge);
  }
  return graph;
}

// A knob that the configuration does not list is drawn too, if it is a switch or a power of two.
std::map<std::string, double> DrawKnobs(const Config& config, Dice& dice) {
  std::map<std::string, double> knobs;
  if (config.knobs.contains("engine")) knobs["engine"] = dice.Pick(config.knobs.at("engine"));
  const ir::EngineKind engine = RequestedEngine(RequestFor(knobs));
  for (const ir::Knob& knob : ir::Knobs(engine)) {
    const std::string name(knob.name);
    if (knobs.contains(name) || !knob.AppliesTo(engine)) continue;
    if (config.knobs.contains(name)) {
      knobs[name] = dice.Pick(config.knobs.at(name));
    } else if (knob.steps == ir::Knob::Steps::kPowersOfTwo) {
      knobs[name] = std::min(knob.most, std::ldexp(knob.least, dice.Pick<int>({0, 0, 1, 2, 5})));
    } else if (knob.most <= 1) {
      knobs[name] = dice.Below(2);
    }
  }
  return knobs;
}

std::map<std::string, double> MakeSchedule(const Config& config, const target::Board& board, Dice& dice) {
  for (int attempt = 1;; ++attempt) {
    const std::map<std::string, double> knobs = DrawKnobs(config, dice);
    try {
      ir::Resolve(RequestFor(knobs), {}, board);
      return knobs;
    } catch (const UserError&) {
      if (attempt == kAttempts) throw;
    }
  }
}

}  // namespace

Case CaseMaker::Make(uint64_t seed) const {
  Dice dice(seed);
  Case test{.seed = seed, .weight_type = dice.Pick(config_.weight_types)};
  test.negative_weights = test.weight_type.kind != ir::Kind::kUInt && dice.Percent(40);
  for (int attempt = 0; test.programs.size() < config_.programs_per_case; ++attempt) {
    if (attempt == kAttempts) {
      throw UserError(
          "the grammar gives no program that keeps to the configuration; allow more operations, above all Cast, Less "
          "and Select");
    }
    Block program = MakeProgram(config_, vocabulary_, test, "_" + std::to_string(test.programs.size()), dice);
    if (!IsPermitted(program, required_)) continue;
    test.programs.push_back(std::move(program));
    attempt = 0;
  }
  while (test.graphs.size() < config_.graphs_per_case) {
    const auto last = test.graphs.empty() ? Topology::kClustered : Topology::kCount;
    test.graphs.push_back(MakeGraph(static_cast<Topology>(dice.Below(static_cast<size_t>(last))), config_, test, dice));
  }
  test.stall_probability = dice.Pick<double>({0, 0, 0.1, 0.6});
  // These follow the compiler's tables, so they are drawn last: a new knob or pass leaves a seed's programs alone.
  test.board = dice.Pick(config_.boards);
  test.knobs = MakeSchedule(config_, target::LoadBoard(test.board), dice);
  if (dice.Percent(70)) return test;
  for (const std::string& pass : ir::PassNames()) {
    if (dice.Percent(35)) test.disabled_passes.insert(pass);
  }
  return test;
}

}  // namespace edgemill::generator
