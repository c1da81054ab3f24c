#include <fmt/core.h>

#include "rtlgen/pipeline/engine.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using State = StateField::Role;

class PipelineWiring {
 public:
  PipelineWiring(const Engine& engine, const ControlPort& port, const Pipeline& pipeline)
      : engine_(engine), port_(port), p_(pipeline) {}

  void Build() {
    Reset();
    InstructSequencer();
    ConfigureModules();
    HoldScalars();
    ReportToController();
  }

 private:
  using Inputs = std::initializer_list<Input>;

  // Between the controller's side and this pipeline, or between pipelines.
  void Send(const Output& from, Inputs to) {
    for (const Input& input : to) engine_.Drive(input, from, CrossingRegisters(design_.schedule));
  }
  void Join(const Output& from, Inputs to) {
    for (const Input& input : to) engine_.Drive(input, from);
  }
  void Join(const BlockSequencer::Range& range, Input address, Input beats) {
    Join(range.address, {address});
    Join(range.beats, {beats});
  }
  void Tell(State role, Inputs to, uint32_t pipeline = 0) { Send(controller_.State({role, pipeline}), to); }

  Fanout AddTree(uint32_t die, const std::string& signal, const Record& users, uint32_t count, uint32_t loads) {
    const FanoutTree tree = PlanFanoutTree(design_.schedule, count, loads);
    if (number_ == 0) {
      const std::string verdict = tree.levels == 0
                                      ? fmt::format("not replicated: about {} loads", count * loads)
                                      : fmt::format("replicated for {} users by a tree of {} registers in {} levels",
                                                    count, tree.nodes, tree.levels);
      design_.remarks.push_back({{}, "fanout-trees", signal + ": " + verdict});
    }
    return p_.site.On(die).Add<Fanout>(signal + "_tree", tree, users);
  }

  // Every module that has an input named `reset` gets a leaf.
  void Reset() {
    constexpr uint32_t kLoadsInModule = 16;
    std::vector<Input> inputs;
    Record leaves;
    for (uint32_t index = 0; index < design_.nodes.size(); ++index) {
      const DataflowNode& node = design_.nodes[index];
      const auto reset = std::ranges::find(node.ports, "reset", &ir::Port::name);
      if (node.pipeline != number_ || reset == node.ports.end()) continue;
      inputs.push_back({{index, static_cast<uint32_t>(reset - node.ports.begin())}});
      leaves.push_back({node.module});
    }
    const Fanout tree = AddTree(p_.site.die, "reset", leaves, static_cast<uint32_t>(leaves.size()), kLoadsInModule);
    Send(controller_.engine_reset, {tree.data});
    for (uint32_t leaf = 0; leaf < inputs.size(); ++leaf)
      Join({Output::Kind::kOutput, tree.copies.at, 1, leaf}, {inputs[leaf]});
    Send({Output::Kind::kHostReset}, {p_.memory_controller.bus_reset, p_.result_writer.bus_reset});
  }

  void InstructSequencer() {
    using Host = Argument::Role;
    Send(controller_.start, {sequencer_.start, p_.vertex_update.new_sweep});
    Send(controller_.resume, {sequencer_.resume});
    Send(port_.Given({Host::kPartitioned}, 1),
         {sequencer_.partitioned, p_.offset_receive.partitioned, p_.cache_filler.partitioned});
    Send(port_.Given({Host::kRows}, 32), {sequencer_.graph_rows, p_.active_set.rows});
    Send(port_.Given({Host::kWordBeats}, 32), {sequencer_.column_beats});
    Send(port_.Given({Host::kStates, 0, 0, number_}, 64), {sequencer_.states});
    Send(port_.Given({Host::kCarries, 0, 0, number_}, 64), {sequencer_.carries});
    for (const uint32_t generation : {0, 1})
      Send(port_.Given({Host::kValues, generation, 0, number_}, 64), {sequencer_.values});

    Tell(State::kColumnAddress, {sequencer_.column}, number_);
    Tell(State::kOffsetsAddress, {sequencer_.offsets}, number_);
    Tell(State::kNeighborAddress, {sequencer_.neighbors}, number_);
    Tell(State::kNeighborBeats, {sequencer_.neighbor_beats}, number_);
    Tell(State::kWeightAddress, {sequencer_.weights}, number_);
    Tell(State::kWeightBeats, {sequencer_.weight_beats}, number_);
    Tell(State::kBlocksAddress, {sequencer_.blocks}, number_);
    Tell(State::kBlockCount, {sequencer_.block_count});
    Tell(State::kHalf, {sequencer_.half});
    Tell(State::kIsFirst, {sequencer_.is_first});
    Tell(State::kLoads, {sequencer_.loads});
    Tell(State::kSaves, {sequencer_.saves, p_.vertex_update.saves});
    Tell(State::kReadsEdges, {sequencer_.reads_edges});
    Tell(State::kReadsWeights, {sequencer_.reads_weights, p_.edge_join.reads_weights});
    Tell(State::kWritesCache, {sequencer_.writes_cache});
    Tell(State::kInPlace, {sequencer_.in_place});
    Tell(State::kSkips, {sequencer_.skips});
    Tell(State::kRepeats, {sequencer_.repeats});

    Join(p_.edge_join.drained, {sequencer_.drained});
    Join(p_.vertex_update.done, {sequencer_.updated});
    Join(p_.memory_controller.idle, {sequencer_.memory_idle});
    for (const Output& idle : {p_.result_writer.idle, p_.cache_filler.idle, p_.active_set.idle})
      Join(idle, {sequencer_.idle});
    for (const Pipeline& other : engine_.pipelines) Send(other.vertex_update.changed, {sequencer_.changed});
  }

  void ConfigureModules() {
    Join(sequencer_.sweep, {p_.vertex_source.start, p_.offset_match.start, p_.edge_scheduler.start,
                            p_.result_writer.start, p_.active_set.start, p_.vertex_update.new_block});
    Join(sequencer_.fetch,
         {p_.offset_request.fetch, p_.offset_receive.fetch, p_.edge_scheduler.fetch, p_.edge_join.fetch});
    Join(sequencer_.flush, {p_.offset_request.flush, p_.memory_controller.flush, p_.edge_scheduler.flush});
    Join(sequencer_.first_row, {p_.vertex_source.first_row});
    Join(sequencer_.rows, {p_.vertex_source.rows});
    Join(sequencer_.reads, {p_.offset_receive.reads});
    Join(sequencer_.read_half, {p_.vertex_cache.read_half});
    for (const Pipeline& writer : engine_.pipelines)
      Send(writer.block_sequencer.write_half, {p_.vertex_cache.write_half});
    Join(sequencer_.is_final, {p_.vertex_update.is_final});
    Join(sequencer_.fill, {p_.cache_filler.start});
    Join(sequencer_.fill_rows, {p_.cache_filler.rows});
    Join(p_.result_writer.row_limits, {p_.vertex_source.row_limits});
    Join(Output{}, {p_.block_unpacker.discard});

    for (const auto& range : {sequencer_.offset_read, sequencer_.word_read, sequencer_.state_read})
      Join(range, p_.offset_request.addresses, p_.offset_request.beats);
    Join(sequencer_.neighbor_read, p_.edge_scheduler.addresses, p_.edge_scheduler.beats);
    if (p_.site.shape.weighted) Join(sequencer_.weight_read, p_.edge_scheduler.addresses, p_.edge_scheduler.beats);
    Join(sequencer_.fill_read, p_.cache_filler.address, p_.cache_filler.beats);
    for (const auto& range : {sequencer_.word_write, sequencer_.state_write})
      Join(range, p_.result_writer.addresses, p_.result_writer.beats);

    Send(design_.host.packs_lines ? Output{} : controller_.State({State::kListed}),
         {sequencer_.listed, p_.active_set.listed, p_.vertex_source.listed, p_.offset_request.listed,
          p_.offset_receive.listed, p_.offset_match.listed, p_.edge_scheduler.listed});
    Tell(State::kPushes, {p_.active_set.pushes, p_.neighbor_request.pushes});
    Tell(State::kSettles, {p_.offset_match.settles});
    Tell(State::kReadsNeighbors, {p_.neighbor_request.reads_neighbors});
  }

  // These stand still from well before a block's first step reaches the lanes, so filling a tree costs no cycle.
  void Hold(const char* signal, const LaneKernel& lane, int lanes, Input held, std::initializer_list<Output> flags) {
    const Fanout tree = AddTree(design_.nodes[held.node].die, signal,
                                {{"", BusWidth(lane.kernel.inputs[0].fields), lanes}}, lanes, HeldLoads(lane.kernel));
    Tell(State::kTask, {tree.data});
    for (const Output& flag : flags) Join(flag, {tree.data});
    for (const Node& leaf : lane.held) {
      Send(leaf.op == Op::kVariable ? controller_.State({State::kVariable, static_cast<uint32_t>(leaf.index)})
                                    : port_.Given(ArgumentOf(leaf), leaf.type.bits),
           {tree.data});
    }
    Join(tree.copies, {held});
  }

  void HoldScalars() {
    const Shape& shape = p_.site.shape;
    Hold("process_invariants", shape.kernels.process, shape.lanes, p_.edge_process.held, {});
    Hold("update_invariants", shape.kernels.update, shape.vertices, p_.vertex_update.held,
         {sequencer_.has_carry, sequencer_.is_final});
  }

  void ReportToController() {
    if (number_ == 0) Join(sequencer_.more_blocks, {controller_.more_blocks});
    Send(sequencer_.done, {controller_.done});
    Send(p_.vertex_update.total, {controller_.totals});
    Send(p_.result_writer.error, {controller_.write_error});
    Send(p_.memory_controller.error, {controller_.read_error});
    for (const Output& idle : {p_.memory_controller.idle, p_.result_writer.idle}) Send(idle, {controller_.memory_idle});
  }

  const Engine& engine_;
  const ControlPort& port_;
  const Pipeline& p_;
  Dataflow& design_ = engine_.site.design;
  const Controller& controller_ = engine_.controller;
  const BlockSequencer& sequencer_ = p_.block_sequencer;
  const uint32_t number_ = *p_.site.pipeline;
};

}  // namespace

void WireControl(const Engine& engine, const ControlPort& port) {
  for (const Pipeline& pipeline : engine.pipelines) PipelineWiring(engine, port, pipeline).Build();
}

}  // namespace edgemill::rtlgen
