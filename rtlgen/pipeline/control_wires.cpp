#include "rtlgen/pipeline/side_wires.h"
#include "rtlgen/wiring/channel_wiring.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

class PipelineWiring : ChannelWiring {
 public:
  PipelineWiring(const Assembly& assembly, const ControlPort& port, const Pipeline& pipeline)
      : ChannelWiring(assembly, port, pipeline.site.Shared(), /*registers=*/0), p_(pipeline) {}

  void Build() {
    if (design_.schedule.HasPortClock()) AddBridges();
    InstructSequencer();
    ConfigureModules();
    HoldScalars();
    ReportToController();
    WireSideUnits(assembly_, port_, p_);
    Reset();
  }

 private:
  using ChannelWiring::Join;

  void Join(const BlockSequencer::Range& range, Input address, Input beats) {
    Join(range.address, {address});
    Join(range.beats, {beats});
  }

  void AddBridges() {
    const auto reads = site_.Add<ReadBridge>();
    Join(Output{}, {reads.direct});
    Join(Output{.width = 72}, {reads.direct_burst});
    site_.Add<WriteBridge>();
  }

  void InstructSequencer() {
    using Host = Argument::Role;
    Join(controller_.start, {p_.vertex_update.new_sweep});
    Join(controller_.resume, {sequencer_.resume});
    Give(Host::kPartitioned, 1, {sequencer_.partitioned, p_.offset_receive.partitioned, p_.cache_filler.partitioned});
    Give(Host::kRows, 32, {sequencer_.graph_rows});
    Give(Host::kWordBeats, 32, {sequencer_.column_beats});
    Give(Host::kStates, 64, {sequencer_.states});
    Give(Host::kCarries, 64, {sequencer_.carries});
    for (const uint32_t generation : {0, 1}) Give(Host::kValues, 64, {sequencer_.values}, generation);

    Tell(State::kColumnAddress, {sequencer_.column});
    Tell(State::kOffsetsAddress, {sequencer_.offsets});
    Tell(State::kNeighborAddress, {sequencer_.neighbors});
    Tell(State::kNeighborBeats, {sequencer_.neighbor_beats});
    Tell(State::kWeightAddress, {sequencer_.weights});
    Tell(State::kWeightBeats, {sequencer_.weight_beats});
    Tell(State::kBlocksAddress, {sequencer_.blocks});
    Tell(State::kBlockCount, {sequencer_.block_count});
    Tell(State::kHalf, {sequencer_.half});
    Tell(State::kIsFirst, {sequencer_.is_first});
    Tell(State::kLoads, {sequencer_.loads});
    Tell(State::kSaves, {sequencer_.saves, p_.vertex_update.saves});
    Tell(State::kReadsEdges, {sequencer_.reads_edges});
    Tell(State::kReadsWeights, {sequencer_.reads_weights, p_.edge_join.reads_weights});
    Tell(State::kWritesCache, {sequencer_.writes_cache});
    Tell(State::kRepeats, {sequencer_.repeats});

    Join(p_.edge_join.drained, {sequencer_.drained});
    Join(p_.vertex_update.done, {sequencer_.updated});
    Join(p_.memory_controller.idle, {sequencer_.memory_idle});
    for (const Output& idle : {p_.result_writer.idle, p_.write_port.idle, p_.cache_filler.idle})
      Join(idle, {sequencer_.idle});
  }

  void ConfigureModules() {
    Join(sequencer_.sweep, {p_.vertex_source.start, p_.edge_scheduler.start, p_.result_writer.start});
    Join(sequencer_.fetch,
         {p_.offset_request.fetch, p_.offset_receive.fetch, p_.edge_scheduler.fetch, p_.edge_join.fetch});
    Join(sequencer_.flush, {p_.offset_request.flush, p_.memory_controller.flush, p_.edge_scheduler.flush});
    Join(sequencer_.first_row, {p_.vertex_source.first_row});
    Join(sequencer_.rows, {p_.vertex_source.rows});
    Join(sequencer_.reads, {p_.offset_receive.reads});
    Join(sequencer_.read_half, {p_.vertex_cache.read_half});
    Join(sequencer_.is_final, {p_.vertex_update.is_final});
    Join(sequencer_.fill, {p_.cache_filler.start});
    Join(sequencer_.fill_rows, {p_.cache_filler.rows});
    Join(p_.result_writer.row_limits, {p_.vertex_source.row_limits});
    Join(p_.write_port.clear, {p_.result_writer.clear});
    Join(Output{}, {p_.block_unpacker.discard});

    for (const auto& range : {sequencer_.offset_read, sequencer_.word_read, sequencer_.state_read})
      Join(range, p_.offset_request.addresses, p_.offset_request.beats);
    Join(sequencer_.neighbor_read, p_.edge_scheduler.addresses, p_.edge_scheduler.beats);
    if (p_.site.shape.weighted) Join(sequencer_.weight_read, p_.edge_scheduler.addresses, p_.edge_scheduler.beats);
    Join(sequencer_.fill_read, p_.cache_filler.address, p_.cache_filler.beats);
    for (const auto& range : {sequencer_.word_write, sequencer_.state_write})
      Join(range, p_.result_writer.addresses, p_.result_writer.beats);

    Tell(State::kReadsNeighbors, {p_.neighbor_request.reads_neighbors});
  }

  void HoldScalars() {
    const Shape& shape = p_.site.shape;
    Hold("process_invariants", shape.kernels.process, shape.lanes, p_.edge_process.held);
    Hold("update_invariants", shape.kernels.update, shape.vertices, p_.vertex_update.held,
         {sequencer_.has_carry, sequencer_.is_final});
  }

  void ReportToController() {
    Join(sequencer_.more_blocks, {controller_.more_blocks});
    Join(p_.vertex_update.total, {controller_.totals});
    Join(p_.write_port.error, {controller_.write_error});
    Join(p_.memory_controller.error, {controller_.read_error});
    for (const Output& idle : {p_.memory_controller.idle, p_.write_port.idle}) Join(idle, {controller_.memory_idle});
  }

  const Pipeline& p_;
  const BlockSequencer& sequencer_ = p_.block_sequencer;
};

}  // namespace

void WireControl(const Assembly& assembly, const Pipeline& pipeline) {
  Watched watched{pipeline.memory_controller, pipeline.vertex_update.state, pipeline.edge_tagger.edges,
                  pipeline.write_port.sent};
  if (pipeline.units.tally) watched.tally_steps = pipeline.units.tally->table.working;
  const ControlPort port = AddControlPort(assembly, {watched});
  PipelineWiring(assembly, port, pipeline).Build();
}

}  // namespace edgemill::rtlgen
