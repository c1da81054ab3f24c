#include "rtlgen/lowering/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "edgemill/support/error.h"
#include "ir/walk.h"
#include "rtlgen/lowering/errand_tasks.h"
#include "rtlgen/lowering/lane_kernels.h"
#include "support/arithmetic.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

void AddParameters(const Program& program, std::vector<Argument>& arguments) {
  using enum Argument::Role;
  for (uint32_t index = 0; index < program.parameters.size(); ++index) {
    const Parameter& parameter = program.parameters[index];
    if (parameter.IsSet()) continue;
    const std::string name = "parameter_" + parameter.name;
    const int words = (parameter.type.bits + 31) / 32;
    arguments.push_back(parameter.list_capacity == 0 ? Argument{kParameter, index, 0, 0, name, words}
                                                     : Argument{kListSize, index, 0, 0, name + "_size"});
    for (uint32_t element = 0; element < parameter.list_capacity; ++element) {
      arguments.push_back({kParameter, index, element, 0, fmt::format("{}_{}", name, element), words});
    }
  }
}

std::string DirectionName(uint32_t direction) {
  static constexpr std::array kNames{"in", "out", "both", "vertex"};
  return kNames.at(direction);
}

Stream StreamOf(const Argument& buffer) {
  using enum Argument::Role;
  switch (buffer.role) {
    case kNeighbors: return Stream::kLines;
    case kBlocks: return buffer.index == kNoDirection ? Stream::kRuns : Stream::kCommands;
    case kWeights: return Stream::kWeights;
    case kLists: return Stream::kLists;
    case kStates: return VertexStream(1 + buffer.index);
    default: return Stream::kWords;
  }
}

void AddBuffers(const EngineProgram& plan, const Masters& masters, uint32_t pipeline,
                std::vector<Argument>& arguments) {
  using enum Argument::Role;
  const auto add = [&](Argument::Role role, uint32_t index, const std::string& name, uint32_t share = 0) {
    Argument& argument =
        arguments.emplace_back(role, index, share, pipeline, fmt::format("channel{}_{}", pipeline, name));
    if (!argument.IsAddress()) return;
    const Stream stream = StreamOf(argument);
    argument.words = 2;
    argument.master =
        pipeline * masters.count + (stream == Stream::kLines ? masters.OfLines(share) : masters.Of(stream));
  };
  for (const EdgeUse& use : plan.EdgeUses()) {
    const auto direction = static_cast<uint32_t>(use.direction);
    const std::string name = DirectionName(direction);
    if (plan.is_scheduled) {
      for (uint32_t share = 0; share < masters.of_lines; ++share)
        add(kNeighbors, direction, name + "_lines" + (masters.of_lines > 1 ? std::to_string(share) : ""), share);
      add(kNeighborBeats, direction, name + "_line_beats");
      add(kBlocks, direction, name + "_commands");
      add(kBlockBeats, direction, name + "_command_beats");
    } else {
      add(kNeighbors, direction, name + "_neighbors");
      add(kNeighborBeats, direction, name + "_neighbor_beats");
      add(kOffsets, direction, name + "_offsets");
      add(kBlocks, direction, name + "_blocks");
    }
    if (use.weighted) add(kWeights, direction, name + "_weights");
    if (use.weighted) add(kWeightBeats, direction, name + "_weight_beats");
    if (plan.record.bits == 0) continue;
    add(RoleOfRecords(plan, use.direction), direction, name + "_records");
    add(kRecordBeats, direction, name + "_record_beats");
  }
  add(kBlocks, kNoDirection, plan.is_scheduled ? "runs" : "vertex_blocks");
  if (plan.is_scheduled) add(kBlockBeats, kNoDirection, "run_beats");
  if (plan.frontier) add(kLists, 0, "lists");
  for (uint32_t column = 0; column < plan.loaded.size(); ++column)
    add(kLoadedColumn, column, fmt::format("input{}", column));
  for (uint32_t column = 0; column < plan.saved.size(); ++column)
    add(kSavedColumn, column, fmt::format("output{}", column));
  if (plan.is_scheduled) {
    add(kStates, 0, "variables");
    add(kStates, 1, "constants");
  } else {
    add(kStates, 0, "states");
    add(kCarries, 0, "carries");
  }
  for (uint32_t generation = 0; generation < 2; ++generation)
    add(kValues, generation, fmt::format("values{}", generation));
  for (uint32_t id = 0; id < plan.program.properties.size(); ++id) {
    const Property& property = plan.program.properties[id];
    if (property.elements != 0) add(RoleOfVector(property), id, "vector_" + property.name);
  }
  for (uint32_t id = 0; id < plan.program.matrices.size(); ++id)
    add(kMatrix, id, "matrix_" + plan.program.matrices[id].name);
  if (plan.Has(Unit::kTable) || plan.Has(Unit::kTally)) add(kErrandColumn, 0, "errand_entries");
  if (plan.Has(Unit::kTable)) add(kErrandColumn, 1, "errand_items");
}

void AddFrontierSizes(const FrontierState& frontier, std::vector<Argument>& arguments) {
  using enum Argument::Role;
  arguments.insert(arguments.end(), {{.role = kSlotSteps, .name = "slot_steps"},
                                     {.role = kGranuleShift, .name = "granule_shift"},
                                     {.role = kFirstWindow, .name = "first_window"},
                                     {.role = kWindowSteps, .name = "window_steps"}});
  for (uint32_t list = 0; list < frontier.lists.size(); ++list)
    arguments.push_back({kThinLimit, list, 0, 0, fmt::format("thin_limit{}", list)});
}

void AddSizes(const EngineProgram& plan, std::vector<Argument>& arguments) {
  using enum Argument::Role;
  if (!plan.is_scheduled) arguments.push_back({.role = kRows, .name = "rows"});
  arguments.insert(arguments.end(),
                   {{.role = kWordBeats, .name = "word_beats"}, {.role = kPartitioned, .name = "partitioned"}});
  if (plan.is_scheduled) {
    arguments.insert(arguments.end(),
                     {{kStateBeats, 0, 0, 0, "variable_beats"}, {kStateBeats, 1, 0, 0, "constant_beats"}});
    return;
  }
  arguments.push_back({kBlockCount, kNoDirection, 0, 0, "vertex_block_count"});
  for (const EdgeUse& use : plan.EdgeUses()) {
    const auto direction = static_cast<uint32_t>(use.direction);
    arguments.push_back({kBlockCount, direction, 0, 0, DirectionName(direction) + "_block_count"});
  }
}

}  // namespace

std::vector<Argument> ListArguments(const EngineProgram& plan, uint32_t pipelines, const Masters& masters) {
  using enum Argument::Role;
  std::vector<Argument> arguments{{.role = kVertexCount, .name = "vertex_count"},
                                  {.role = kEdgeCount, .name = "edge_count"},
                                  {.role = kMaxIterations, .name = "max_iterations"}};
  AddSizes(plan, arguments);
  if (plan.frontier) AddFrontierSizes(*plan.frontier, arguments);
  for (uint32_t pipeline = 0; pipeline < pipelines; ++pipeline) AddBuffers(plan, masters, pipeline, arguments);
  AddParameters(plan.program, arguments);
  return arguments;
}

Argument::Role RoleOfRecords(const EngineProgram& plan, Direction direction) {
  const auto is_there = [&](const SavedField& field) {
    return plan.program.properties[field.property].edges == direction;
  };
  return std::ranges::any_of(plan.record.saved, is_there) ? Argument::Role::kSavedRecords : Argument::Role::kRecords;
}

HostInterface DescribeHost(const EngineProgram& plan, std::vector<Argument> arguments) {
  const auto in_words = [](int bits) { return CeilDivide(bits, 32) * 32; };
  const int state_bits = BusWidth(plan.BusOf(plan.stored));
  const int variable_bits =
      BusWidth(plan.BusOf({plan.stored.begin(), plan.stored.begin() + std::ptrdiff_t(plan.variables)}));
  const Accumulators accumulators(plan, kFloat32.bits);
  const int partial_bits = plan.is_scheduled ? 0 : BusWidth(accumulators.edges.Fields(ReductionSlots::Form::kNarrow));
  int word_bits = in_words(std::max({partial_bits, BusWidth(plan.BusOf(plan.cached)), kWord.bits * plan.column_words}));
  // The units take both as plain arrays, and the table takes either.
  const auto in_array = [](int bits) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(bits))); };
  int record_bits = plan.record.bits == 0 ? 0 : in_array(in_words(plan.record.bits));
  if (plan.Has(Unit::kTable) || plan.Has(Unit::kTally)) word_bits = in_array(word_bits);
  if (accumulators.errands.table_takes_records) word_bits = record_bits = std::max(word_bits, record_bits);
  const std::vector<const Errand*> errands = Errands(plan.program);
  const auto of_edges = std::ranges::find_if(errands, [](const Errand* errand) { return errand->edges.has_value(); });
  std::vector<EdgeList> lists;
  if (plan.frontier)
    std::ranges::transform(plan.frontier->lists, std::back_inserter(lists), &FrontierState::List::edges);
  const auto follows_weights = [](const Task& task) { return task.FollowsList() && task.reads_weights; };
  const auto stops_early = [](const Task& task) { return task.tracked && task.tracked->last_tile; };
  return {.arguments = std::move(arguments),
          .loaded = plan.loaded,
          .saved = plan.saved,
          .edges = plan.EdgeUses(),
          .lists = std::move(lists),
          .word_bits = word_bits,
          .state_bits = in_words(state_bits),
          .part_bits = {variable_bits, state_bits - variable_bits},
          .list_weight_bits = std::ranges::any_of(plan.tasks, follows_weights) ? plan.program.weight->type.bits : 0,
          .record_bits = record_bits,
          .saved_fields = plan.record.saved,
          .stops_early = std::ranges::any_of(plan.tasks, stops_early),
          .needs_whole_graph = of_edges == errands.end() ? std::nullopt : std::optional(Describe(**of_edges)),
          .in_place = std::ranges::any_of(plan.tasks, &Task::in_place)};
}

uint32_t FindArgument(const std::vector<Argument>& arguments, const Argument& wanted) {
  const auto key = [](const Argument& a) { return std::tuple(a.role, a.index, a.element, a.pipeline); };
  const auto found = std::ranges::find(arguments, key(wanted), key);
  if (found == arguments.end()) throw InternalError("the design reads an argument that it does not have");
  return static_cast<uint32_t>(found - arguments.begin());
}

Argument ArgumentOf(const Node& leaf) {
  using enum Argument::Role;
  const auto index = static_cast<uint32_t>(leaf.index);
  switch (leaf.op) {
    case Op::kParameter: return {kParameter, index, leaf.element};
    case Op::kListSize: return {kListSize, index};
    case Op::kVertexCount: return {kVertexCount};
    case Op::kEdgeCount: return {kEdgeCount};
    default: throw InternalError(fmt::format("{} is not a scalar that the host gives", Name(leaf.op)));
  }
}

}  // namespace edgemill::rtlgen
