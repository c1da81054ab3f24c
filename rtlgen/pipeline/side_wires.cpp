#include "rtlgen/pipeline/side_wires.h"

#include "rtlgen/wiring/channel_wiring.h"

namespace edgemill::rtlgen {
namespace {

class SideWiring : ChannelWiring {
 public:
  SideWiring(const Assembly& assembly, const ControlPort& port, const Pipeline& pipeline)
      : ChannelWiring(assembly, port, pipeline.site.Shared(), /*registers=*/0), p_(pipeline) {}

  void Build() {
    const SideUnits& units = p_.units;
    for (const ItemWriter* writer : units.Writers()) Join(p_.write_port.clear, {writer->clear});
    if (units.records) Wire(*units.records);
    if (units.table) Wire(*units.table);
    if (units.tally) Wire(*units.tally);
    if (units.lists) Wire(*units.lists);
    if (units.constants) Wire(*units.constants);
    if (!p_.site.shape.plan.HasUnits()) {
      Join(controller_.start, {p_.block_sequencer.start});
      return Join(p_.block_sequencer.done, {controller_.done});
    }
    Dispatch();
  }

 private:
  using Host = ir::Argument::Role;

  void Dispatch() {
    idle_.push_back(p_.write_port.idle);
    const auto dispatch = p_.site.Add<ErrandDispatch>("", static_cast<int>(idle_.size()));
    Join(controller_.start, {dispatch.start});
    Tell(State::kUnit, {dispatch.unit});
    Join(dispatch.sweep, {p_.block_sequencer.start});
    Join(p_.block_sequencer.done, {dispatch.swept});
    Join(dispatch.done, {controller_.done});
    for (const Output& idle : idle_) Join(idle, {dispatch.idle});
    for (const auto& [unit, start] : starts_) Join(BitOf(dispatch.starts, static_cast<uint32_t>(unit)), {start});
  }

  void Start(Unit unit, Inputs inputs) {
    for (const Input& input : inputs) starts_.emplace_back(unit, input);
  }

  void Wire(const RecordPath& path) {
    const BlockSequencer& sequencer = p_.block_sequencer;
    const RecordJoin& join = path.join;
    Join(sequencer.sweep, {join.start});
    Tell(State::kReadsRecords, {join.reads});
    Tell(State::kWritesRecords, {join.writes, path.split.writes});
    Tell(State::kItemsAddress, {join.records});
    Tell(State::kNeighborAddress, {join.neighbors});
    Join(sequencer.neighbor_read.address, {join.block_neighbors});
    Join(sequencer.neighbor_read.beats, {join.block_beats});
    Join(join.read, {path.reader.start});
    Join(join.write, {path.writer.start});
    Join(join.address, {path.reader.address, path.writer.address});
    Join(join.lines, {path.reader.count, path.writer.count});
    Join(join.beats, {path.writer.beats});
    Join(path.split.end, {path.writer.end});
    Join(path.writer.has_room, {join.has_room});
    for (const Output& idle : {path.reader.idle, path.writer.idle}) Join(idle, {sequencer.idle});
  }

  void Wire(const TableUnit& unit) {
    const VertexTable& table = unit.table;
    Start(Unit::kTable, {table.start});
    Tell(State::kReduces, {table.reduces});
    Tell(State::kColumnAddress, {table.column});
    Give(Host::kWordBeats, 32, {table.column_beats});
    Tell(State::kItemsAddress, {table.items});
    Tell(State::kItemBeats, {table.item_beats});
    Tell(State::kItemCount, {table.item_count});
    Join(table.read, {unit.reader.start});
    Join(table.write, {unit.writer.start});
    Join(table.address, {unit.reader.address, unit.writer.address});
    Join(table.count, {unit.reader.count, unit.writer.count});
    Join(table.beats, {unit.writer.beats});
    Join(Output{}, {unit.writer.end});
    Join(unit.writer.has_room, {table.has_room});
    for (const Output& idle : {unit.reader.idle, unit.writer.idle, p_.write_port.idle}) Join(idle, {table.settled});
    idle_.push_back(table.idle);
  }

  void Wire(const TallyUnit& unit) {
    Start(Unit::kTally,
          {unit.offsets.start, unit.groups.start, unit.source.start, unit.table.start, unit.writer.start});
    Tell(State::kOffsetsAddress, {unit.offsets.address});
    Give(Host::kVertexCount, 32, {unit.offsets.count, unit.writer.count});
    Tell(State::kItemsAddress, {unit.groups.address, unit.again.addresses});
    Tell(State::kItemCount, {unit.groups.count, unit.source.edges});
    Tell(State::kColumnAddress, {unit.writer.address});
    Give(Host::kWordBeats, 32, {unit.writer.beats});
    Join(Output{}, {unit.writer.end});
    Join(unit.table.judged, {unit.source.judged});
    Join(unit.table.dropped, {unit.source.dropped});
    Join(unit.writer.has_room, {unit.table.has_room});
    idle_.insert(idle_.end(), {unit.offsets.idle, unit.groups.idle, unit.writer.idle});
  }

  void Wire(const ListUnit& unit) {
    Start(Unit::kLists, {unit.offsets.start, unit.neighbors.start, unit.records.start, unit.source.start,
                         unit.reduce.start, unit.writer.start});
    Tell(State::kReduces, {unit.source.compares});
    Tell(State::kOffsetsAddress, {unit.offsets.address});
    Give(Host::kVertexCount, 32, {unit.offsets.count});
    Tell(State::kNeighborAddress, {unit.neighbors.address, unit.near.addresses});
    Tell(State::kItemsAddress, {unit.records.address, unit.writer.address});
    Tell(State::kItemCount, {unit.neighbors.count, unit.records.count, unit.reduce.count, unit.writer.count});
    Tell(State::kItemBeats, {unit.writer.beats});
    Tell(State::kFarOffsetsAddress, {unit.bounds.addresses});
    Tell(State::kFarNeighborAddress, {unit.far.addresses});
    if (unit.near.streams > 1) {
      Tell(State::kItemsAddress, {unit.near.addresses});
      Tell(State::kFarRecordsAddress, {unit.far.addresses});
    }
    Hold("common_invariants", *p_.site.shape.kernels.common, 1, unit.reduce.held);
    Join(Output{}, {unit.writer.end});
    Join(unit.writer.has_room, {unit.reduce.has_room});
    idle_.insert(idle_.end(), {unit.offsets.idle, unit.neighbors.idle, unit.records.idle, unit.writer.idle});
  }

  void Wire(const ConstantUnit& unit) {
    Start(Unit::kConstants, {unit.reader.start});
    Tell(State::kColumnAddress, {unit.reader.address});
    Tell(State::kItemCount, {unit.reader.count});
    Join(unit.entry.value, {controller_.totals});
    idle_.push_back(unit.reader.idle);
  }

  const Pipeline& p_;
  std::vector<Output> idle_;
  std::vector<std::pair<Unit, Input>> starts_;
};

}  // namespace

void WireSideUnits(const Assembly& assembly, const ControlPort& port, const Pipeline& pipeline) {
  SideWiring(assembly, port, pipeline).Build();
}

}  // namespace edgemill::rtlgen
