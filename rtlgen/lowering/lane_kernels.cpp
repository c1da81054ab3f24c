#include "rtlgen/lowering/lane_kernels.h"

#include <algorithm>
#include <bit>
#include <list>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/multiplexer.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using Form = ReductionSlots::Form;

constexpr uint32_t kHeld = 0;
constexpr uint32_t kOwn = 1;
constexpr uint32_t kEdge = 2;
constexpr uint32_t kReduced = 2;
constexpr uint32_t kNeighbor = 3;
constexpr uint32_t kCarry = 3;

uint32_t PositionOf(const std::vector<PropertyId>& properties, uint64_t property) {
  const auto found = std::ranges::find(properties, property);
  if (found == properties.end()) throw InternalError("a kernel reads a property that has no storage");
  return static_cast<uint32_t>(found - properties.begin());
}

class LaneKernelBuilder {
 public:
  LaneKernelBuilder(std::string name, const EngineProgram& plan, const Accumulators& accumulators, Bus flags,
                    std::vector<PropertyId> own)
      : plan_(plan), accumulators_(accumulators), first_scalar_(1 + flags.size()), own_(std::move(own)) {
    Bus vertex = plan.BusOf(own_);
    if (!plan.is_scheduled) vertex.insert(vertex.begin(), {"slot", kWord});
    flags.insert(flags.begin(), {"task", UIntType(TaskBits(plan))});
    lane_.kernel = {std::move(name), {{"held", flags, true}, {"vertex", vertex}}};
  }

  Expressions& Nodes() { return lane_.kernel.expressions; }
  Bus& Input(uint32_t input) { return lane_.kernel.inputs[input].fields; }
  void AddInput(std::string name, Bus fields) { lane_.kernel.inputs.push_back({std::move(name), std::move(fields)}); }

  // The arms of each field, to be filled in before Finish.
  std::vector<Arms>& AddOutput(std::string name, Bus fields) {
    lane_.kernel.outputs.push_back({std::move(name), fields});
    return arms_.emplace_back(fields.size());
  }

  // `of_edges` stands in for all leaves but the scalars.
  NodeId Import(NodeId root, const std::function<NodeId(const Node&)>& of_edges) {
    return Nodes().Import(plan_.program.expressions, root,
                          [&](const Node& leaf) { return IsScalarLeaf(leaf.op) ? Held(leaf) : of_edges(leaf); });
  }

  // The record follows the weight, or what stands for none.
  NodeId Recorded(uint64_t property) { return Port(kEdge, 1 + PositionOf(plan_.record.fields, property)); }

  NodeId Import(uint32_t task, NodeId root) {
    return Nodes().Import(plan_.program.expressions, root, [&](const Node& leaf) { return Leaf(task, leaf); });
  }

  NodeId Stored(PropertyId property) { return Port(kOwn, (plan_.is_scheduled ? 0 : 1) + PositionOf(own_, property)); }

  // Only a final block's vertices count, and not the slots beyond the graph's in its last row.
  NodeId Counts() {
    const NodeId is_real =
        Nodes().Apply(Op::kLess, kBool, {Port(kOwn, 0), Held({.op = Op::kVertexCount, .type = kWord})});
    return Nodes().Apply(Op::kAnd, kBool, {Port(kHeld, 2), is_real});
  }

  // This block's reductions, joined to the carry that earlier blocks left.
  const std::vector<NodeId>& JoinCarry() {
    std::vector<NodeId> carry = PortLeaves(lane_.kernel, kCarry);
    for (uint32_t field = 0; field < carry.size(); ++field) {
      const Type type = Nodes()[carry[field]].type;
      const NodeId identity = Nodes().Constant(type, accumulators_.edges.IdentityOf(field));
      carry[field] = Nodes().Apply(Op::kSelect, type, {Port(kHeld, 1), carry[field], identity});
    }
    return reduced_ = accumulators_.edges.Combine(Form::kNarrow, Nodes(), carry, PortLeaves(lane_.kernel, kReduced));
  }

  void NarrowReduced() {
    reduced_ = PortLeaves(lane_.kernel, kReduced);
    for (uint32_t field = 0; field < reduced_.size(); ++field)
      reduced_[field] = accumulators_.edges.Convert(Form::kNarrow, Nodes(), field, reduced_[field]);
  }

  NodeId Port(uint32_t input, size_t field) {
    lane_.reads_vertex |= input == kOwn;
    const Type type = lane_.kernel.inputs[input].fields.at(field).type;
    return Nodes().Leaf(Op::kPort, type, input, static_cast<uint32_t>(field));
  }

  LaneKernel Finish() && {
    std::vector<Arms*> all;
    for (std::vector<Arms>& output : arms_) {
      for (Arms& arms : output) all.push_back(&arms);
    }
    const NodeId task = Port(kHeld, 0);
    ShareCostlyUnits(Nodes(), task, all);
    auto arms = all.begin();
    for (KernelOutput& output : lane_.kernel.outputs) {
      for (const Field& field : output.fields) output.values.push_back(Choose(Nodes(), task, **arms++, field.type));
    }
    return std::move(lane_);
  }

 private:
  NodeId Held(const Node& leaf) {
    const auto known = std::ranges::find_if(lane_.held, [&](const Node& held) {
      return held.op == leaf.op && held.index == leaf.index && held.element == leaf.element;
    });
    const size_t position = known - lane_.held.begin();
    if (known == lane_.held.end()) {
      lane_.held.push_back(leaf);
      const std::string name = leaf.op == Op::kVariable    ? plan_.program.variables[leaf.index].name
                               : leaf.op == Op::kParameter ? plan_.program.parameters[leaf.index].name
                                                           : std::string(Name(leaf.op));
      lane_.kernel.inputs[kHeld].fields.push_back({name, leaf.type});
    }
    return Port(kHeld, first_scalar_ + position);
  }

  NodeId Cached(uint64_t property) { return Port(kNeighbor, PositionOf(plan_.cached, property)); }

  NodeId Leaf(uint32_t task, const Node& leaf) {
    switch (leaf.op) {
      case Op::kOwnId:
        return plan_.renumbered ? Stored(plan_.id_property) : Nodes().Apply(Op::kReinterpret, kVertex, {Port(kOwn, 0)});
      case Op::kOwnProperty: return Stored(static_cast<PropertyId>(leaf.index));
      case Op::kNeighborId: return Cached(plan_.id_property);
      case Op::kNeighborProperty: return Cached(leaf.index);
      case Op::kWeight: return Port(kEdge, 0);
      case Op::kEdgeProperty: return Recorded(leaf.index);
      case Op::kReduced: return reduced_.at(accumulators_.edge_fields[task][leaf.index] + leaf.element);
      case Op::kPort: return Port(static_cast<uint32_t>(lane_.kernel.inputs.size() - 1), leaf.element);
      default: return Held(leaf);
    }
  }

  const EngineProgram& plan_;
  const Accumulators& accumulators_;
  size_t first_scalar_;
  std::vector<PropertyId> own_;
  std::vector<NodeId> reduced_;
  LaneKernel lane_;
  std::list<std::vector<Arms>> arms_;
};

NodeId NextValue(LaneKernelBuilder& builder, const Sweep& sweep, uint32_t task, PropertyId property) {
  const auto update = std::ranges::find(sweep.updates, property, &Update::property);
  return update == sweep.updates.end() ? builder.Stored(property) : builder.Import(task, update->value);
}

void Widen(KernelOutput& output, const ReductionSlots& slots, Expressions& nodes) {
  for (uint32_t field = 0; field < output.values.size(); ++field)
    output.values[field] = slots.Convert(Form::kWide, nodes, field, output.values[field]);
  output.fields = slots.Fields(Form::kWide);
}

// Widens the terms, and gives the identity in their place unless they count.
void KeepOnly(NodeId counts, KernelOutput& terms, const ReductionSlots& slots, Expressions& nodes) {
  for (uint32_t field = 0; field < terms.values.size(); ++field) {
    const Type type = terms.fields[field].type;
    const NodeId identity = nodes.Constant(type, slots.IdentityOf(field));
    terms.values[field] = nodes.Apply(Op::kSelect, type, {counts, terms.values[field], identity});
  }
  Widen(terms, slots, nodes);
}

Bus ColumnBus(const EngineProgram& plan) { return Bus(plan.column_words, {"word", kWord}); }

// A bus with no fields would have no bit of its own beside the record.
Bus WithRecord(const EngineProgram& plan, Bus bus) {
  if (plan.record.bits == 0) return bus;
  if (bus.empty()) bus.push_back({"nothing", kBool});
  std::ranges::copy(plan.BusOf(plan.record.fields), std::back_inserter(bus));
  bus.push_back({"present", kBool});
  return bus;
}

// `outputs` end in the record's fields and in whether the lane holds an edge.
void AddRecordOutputs(LaneKernelBuilder& builder, const EngineProgram& plan, std::span<Arms> outputs) {
  const std::vector<PropertyId>& fields = plan.record.fields;
  outputs = outputs.last(fields.size() + 1);
  outputs.back()[0] = builder.Port(kEdge, fields.size() + 1);
  for (uint32_t task = 0; task < plan.tasks.size(); ++task) {
    std::map<PropertyId, NodeId> updated;
    for (const Update& update : plan.tasks[task].sweep.edge_updates) updated[update.property] = update.value;
    for (size_t i = 0; !updated.empty() && i < fields.size(); ++i)
      outputs[i][task] =
          updated.contains(fields[i]) ? builder.Import(task, updated.at(fields[i])) : builder.Recorded(fields[i]);
  }
}

// The outputs that both engines' updates have: state, value, term and saved.
void AddUpdateOutputs(LaneKernelBuilder& builder, const EngineProgram& plan, const Accumulators& accumulators) {
  std::vector<Arms>& state = builder.AddOutput("state", plan.BusOf(plan.stored));
  std::vector<Arms>& value = builder.AddOutput("value", plan.BusOf(plan.cached));
  std::vector<Arms>& terms = builder.AddOutput("term", accumulators.totals.Fields(Form::kNarrow));
  std::vector<Arms>& words = builder.AddOutput("saved", ColumnBus(plan));
  for (uint32_t index = 0; index < plan.tasks.size(); ++index) {
    const Task& task = plan.tasks[index];
    for (size_t i = 0; i < plan.stored.size(); ++i)
      state[i][index] = NextValue(builder, task.sweep, index, plan.stored[i]);
    for (size_t i = 0; i < plan.cached.size() && task.GivesValues(); ++i) {
      value[i][index] = NextValue(builder, task.sweep, index, plan.cached[i]);
    }
    auto first_field = accumulators.total_fields[index].begin();
    for (const GlobalReduction& reduction : task.sweep.global_reductions) {
      uint32_t field = *first_field++;
      for (const NodeId term : reduction.terms) terms[field++][index] = builder.Import(index, term);
    }
    for (size_t i = 0; task.saves && i < words.size(); ++i)
      words[i][index] =
          i < task.saved_words.size() ? builder.Import(index, task.saved_words[i]) : builder.Nodes().Constant(kWord, 0);
  }
}

// A task that tracks no frontier leaves every vertex awake.
void AddFrontierOutputs(LaneKernelBuilder& builder, const EngineProgram& plan) {
  Arms& awake = builder.AddOutput("awake", {{"flag", kBool}})[0];
  Arms& listed = builder.AddOutput("listed", {{"flag", kBool}})[0];
  Arms& first = builder.AddOutput("first", {{"packet", UIntType(kListFirstBits)}})[0];
  Arms& count = builder.AddOutput("count", {{"packets", UIntType(kListCountBits)}})[0];
  for (uint32_t index = 0; plan.frontier && index < plan.tasks.size(); ++index) {
    const Task& task = plan.tasks[index];
    awake[index] = task.tracked ? builder.Import(index, task.tracked->awake) : builder.Nodes().Constant(kBool, 1);
    if (!task.Lists()) continue;
    listed[index] = builder.Import(index, task.tracked->listing->listed);
    first[index] = builder.Import(index, task.tracked->listing->first);
    count[index] = builder.Import(index, task.tracked->listing->count);
  }
}

}  // namespace

Accumulators::Accumulators(const EngineProgram& plan, uint32_t sum_bits)
    : edges(plan.program.expressions, {ir::Kind::kFloat, static_cast<int>(sum_bits)}),
      totals(plan.program.expressions, sum_bits == 32 ? kFloat32 : kFloat64),
      errands(plan.program) {
  for (const Task& task : plan.tasks) {
    edge_fields.push_back(edges.Allocate(Reducers(task.sweep.edge_reductions)));
    total_fields.push_back(totals.Allocate(Reducers(task.sweep.global_reductions)));
  }
}

int TaskBits(const EngineProgram& plan) { return std::max(1, static_cast<int>(std::bit_width(plan.tasks.size() - 1))); }

LaneKernel BuildProcessKernel(const EngineProgram& plan, const Accumulators& accumulators) {
  std::vector<PropertyId> own = plan.is_scheduled ? plan.cached : plan.stored;
  if (plan.is_scheduled) own.resize(plan.read_of_destination);
  LaneKernelBuilder builder("edgemill_process", plan, accumulators, {}, own);
  const bool weighted = std::ranges::any_of(plan.tasks, &Task::reads_weights);
  builder.AddInput("edge", WithRecord(plan, weighted ? Bus{{"weight", plan.program.weight->type}} : Bus{}));
  builder.AddInput("neighbor", plan.BusOf(plan.cached));
  std::vector<Arms>& terms = builder.AddOutput("term", WithRecord(plan, accumulators.edges.Fields(Form::kNarrow)));
  if (plan.record.bits != 0) AddRecordOutputs(builder, plan, terms);
  for (uint32_t task = 0; task < plan.tasks.size(); ++task) {
    auto first_field = accumulators.edge_fields[task].begin();
    for (const EdgeReduction& reduction : plan.tasks[task].sweep.edge_reductions) {
      uint32_t field = *first_field++;
      for (const NodeId term : reduction.terms) terms[field++][task] = builder.Import(task, term);
    }
  }
  LaneKernel lane = std::move(builder).Finish();
  if (plan.is_scheduled) Widen(lane.kernel.outputs[0], accumulators.edges, lane.kernel.expressions);
  return lane;
}

LaneKernel BuildCommonKernel(const EngineProgram& plan, const Accumulators& accumulators, int id_bits) {
  const ReductionSlots& slots = accumulators.errands.common;
  const RecordLayout& record = plan.record;
  const Type id = UIntType(id_bits);
  LaneKernelBuilder builder("edgemill_common", plan, accumulators, {}, {});
  builder.Input(kOwn) = {{"present", kBool}, {"vertex", id}, {"neighbor", id}};
  const Bus fields = plan.BusOf(record.fields);
  Bus entry{{"common", id}};
  std::ranges::copy(std::span(fields).subspan(record.first_listed, record.listed), std::back_inserter(entry));
  builder.AddInput("edge", fields);
  builder.AddInput("near", entry);
  builder.AddInput("far", entry);

  Expressions& nodes = builder.Nodes();
  const auto read = [&](const Node& leaf) {
    if (leaf.op == Op::kEdgeProperty) {
      const size_t field = PositionOf(record.fields, leaf.index);
      return builder.Port(kEdge + leaf.element, leaf.element == 0 ? field : 1 + field - record.first_listed);
    }
    const NodeId bits =
        leaf.op == Op::kCommonId ? builder.Port(kEdge + 1, 0) : builder.Port(kOwn, leaf.op == Op::kOwnId ? 1 : 2);
    return nodes.Apply(Op::kReinterpret, kVertex, {nodes.Apply(Op::kCast, kWord, {bits})});
  };
  std::vector<Arms>& terms = builder.AddOutput("term", slots.Fields(Form::kNarrow));
  for (uint32_t task = 0; task < plan.tasks.size(); ++task) {
    if (!plan.tasks[task].order) continue;
    for (const auto& [field, term] : plan.tasks[task].order->terms) terms[field][task] = builder.Import(term, read);
  }
  const NodeId is_present = builder.Port(kOwn, 0);
  LaneKernel lane = std::move(builder).Finish();
  KeepOnly(is_present, lane.kernel.outputs[0], slots, lane.kernel.expressions);
  return lane;
}

LaneKernel BuildSlotUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators) {
  LaneKernelBuilder builder("edgemill_update", plan, accumulators, {}, plan.stored);
  builder.AddInput("reduced", accumulators.edges.Fields(Form::kWide));
  builder.AddInput("loaded", ColumnBus(plan));
  builder.NarrowReduced();
  AddUpdateOutputs(builder, plan, accumulators);
  AddFrontierOutputs(builder, plan);
  LaneKernel lane = std::move(builder).Finish();
  Widen(lane.kernel.outputs[2], accumulators.totals, lane.kernel.expressions);
  return lane;
}

LaneKernel BuildUpdateKernel(const EngineProgram& plan, const Accumulators& accumulators) {
  LaneKernelBuilder builder("edgemill_update", plan, accumulators, {{"has_carry", kBool}, {"is_final", kBool}},
                            plan.stored);
  const Bus& reduced = accumulators.edges.Fields(Form::kNarrow);
  builder.AddInput("reduced", reduced);
  builder.AddInput("carry", reduced);
  builder.AddInput("loaded", ColumnBus(plan));
  const std::vector<NodeId> partial = builder.JoinCarry();
  AddUpdateOutputs(builder, plan, accumulators);

  const NodeId counts = builder.Counts();
  LaneKernel lane = std::move(builder).Finish();
  lane.kernel.outputs.push_back({"partial", reduced, partial});
  KeepOnly(counts, lane.kernel.outputs[2], accumulators.totals, lane.kernel.expressions);
  return lane;
}

}  // namespace edgemill::rtlgen
