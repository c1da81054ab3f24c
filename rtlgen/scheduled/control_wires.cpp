#include "rtlgen/scheduled/engine.h"
#include "rtlgen/wiring/channel_wiring.h"

namespace edgemill::rtlgen {
namespace {

class EngineWiring : ChannelWiring {
 public:
  EngineWiring(const Assembly& assembly, const ControlPort& port, const std::vector<ScheduledEngine>& all,
               const ScheduledEngine& engine)
      : ChannelWiring(assembly, port, engine.site.Shared(), engine.w.pipelines > 1 ? 1 : 0), all_(all), e_(engine) {}

  void Build() {
    Reset();
    InstructModules();
    PointAtEdges();
    WireReadPorts();
    PointAtVertices();
    e_.frontier ? WireFrontier(*e_.frontier) : LeaveOutFrontier();
    JoinModules();
    Hold("process_invariants", e_.w.kernels.process, e_.w.lanes, e_.line_process.held);
    Hold("update_invariants", e_.w.kernels.update, e_.w.vertices, e_.slot_update.held);
    ReportToController();
  }

 private:
  using Host = ir::Argument::Role;

  void InstructModules() {
    Send(controller_.start, {sweep_.start});
    Give(Host::kPartitioned, 1,
         {sweep_.partitioned, e_.line_queue.shares_memory, e_.line_sequencer.partitioned, e_.state_store.partitioned,
          e_.source_loader.partitioned});
    Tell(State::kIsFirst, {sweep_.is_first});
    Tell(State::kHalf, {sweep_.half, e_.line_sequencer.half, e_.source_loader.half});
    Tell(State::kLoads, {sweep_.loads});
    Tell(State::kSaves, {sweep_.saves, e_.slot_update.saves});
    Tell(State::kWritesCache, {sweep_.writes_cache, e_.source_loader.writes_cache});
    Tell(State::kReadsState, {sweep_.reads_state});
    Tell(State::kWritesState, {sweep_.writes_state});
    Tell(State::kEdgeList, {sweep_.edge_list});
    Tell(State::kInPlace, {sweep_.in_place, e_.source_loader.in_place});
    Tell(State::kReadsEdges, {e_.line_sequencer.reads_edges, e_.drain.reads_edges});
    Tell(State::kReadsWeights, {e_.line_sequencer.reads_weights});

    Join(sweep_.sweep, {e_.line_sequencer.start, e_.drain.start, e_.slot_update.start, e_.source_loader.start});
    Join(sweep_.clear, {e_.line_queue.clear, e_.commands.clear, e_.weights.clear, e_.runs.clear, e_.words.clear,
                        e_.variables.clear, e_.constants.clear, e_.sources.clear});
    Join(sweep_.reads, {e_.drain.reads});
    Join(sweep_.writes, {e_.column_writer.writes});
  }

  void PointAtEdges() {
    Join(sweep_.fetch_edges, {e_.commands.start, e_.line_queue.start, e_.weights.start});
    Tell(State::kBlocksAddress, {e_.commands.address}, number_);
    Tell(State::kBlockBeats, {e_.commands.beats}, number_);
    Tell(State::kNeighborBeats, {e_.line_queue.beats}, number_);
    Tell(State::kWeightAddress, {e_.weights.address}, number_);
    Tell(State::kWeightBeats, {e_.weights.beats}, number_);
  }

  void WireReadPorts() {
    const LineQueue& queue = e_.line_queue;
    for (const auto& [controller, bridge] : e_.read_ports) {
      Join(sweep_.clear, {controller.flush});
      Join(controller.idle, {sweep_.reads_idle});
      Join(controller.error, {sweep_.read_errors});
      if (bridge.master >= e_.w.masters.OfLines(0)) continue;
      Join({}, {bridge.direct});
      Join({.width = LineQueue::kBurstBits}, {bridge.direct_burst});
    }
    Join(queue.idle, {sweep_.reads_idle});
    Join(queue.error, {sweep_.read_errors});
    for (uint32_t share = 0; share < e_.w.masters.of_lines; ++share) {
      const ReadBridge& bridge = e_.read_ports[e_.w.masters.OfLines(share)].bridge;
      Send(controller_.State({State::kNeighborAddress, number_, share}), {queue.address});
      Join(BitOf(queue.direct, share), {bridge.direct});
      Join(FieldOf(queue.direct_burst, share, LineQueue::kBurstBits), {bridge.direct_burst});
      Join(bridge.direct_taken, {queue.direct_taken});
      Join(bridge.direct_arrived, {queue.direct_arrived});
      Join(bridge.direct_failed, {queue.direct_failed});
      Join(bridge.port_valid, {queue.port_valid});
      Join(bridge.port_data, {queue.port_data});
    }
  }

  struct Range {
    Input start, address, beats;
  };

  // Has a reader or writer cover the words, the variables or the constants: whole, or as `ranges` cuts them.
  void Cover(uint32_t stream, const Output& starts, const Output& uses, const Range& range, const Output& busy,
             const VisitRanges* ranges) {
    const Range whole = ranges != nullptr ? Range{ranges->start, ranges->address, ranges->beats} : range;
    Join(BitOf(starts, stream), {whole.start});
    if (stream == 0) {
      Join(sweep_.word_address, {whole.address});
      Give(Host::kWordBeats, 32, {whole.beats});
    } else {
      Give(Host::kStates, 64, {whole.address}, stream - 1);
      Give(Host::kStateBeats, 32, {whole.beats}, stream - 1);
    }
    if (ranges == nullptr) return;
    Join(BitOf(uses, stream), {ranges->uses});
    Join(busy, {ranges->busy});
    Join(ranges->starts, {range.start});
    Join(ranges->part_address, {range.address});
    Join(ranges->part_beats, {range.beats});
  }

  void PointAtVertices() {
    const ColumnWriter& writer = e_.column_writer;
    Join(sweep_.fetch_runs, {e_.runs.start});
    Give(Host::kBlocks, 64, {e_.runs.address}, ir::kNoDirection);
    Give(Host::kBlockBeats, 32, {e_.runs.beats}, ir::kNoDirection);

    Join(BitOf(sweep_.fetch, 0), {e_.words.start});
    Tell(State::kColumnAddress, {sweep_.column, e_.words.address}, number_);
    Give(Host::kWordBeats, 32, {e_.words.beats});
    for (uint32_t part = 0; const StreamReader* reader : {&e_.variables, &e_.constants}) {
      const VisitRanges* ranges = e_.frontier ? &e_.frontier->read_ranges[part] : nullptr;
      Cover(1 + part++, sweep_.fetch, sweep_.reads, {reader->start, reader->address, reader->beats}, reader->busy,
            ranges);
    }
    // No thin sweep writes the constants.
    for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream) {
      const VisitRanges* ranges = e_.frontier && stream < 2 ? &e_.frontier->write_ranges[stream] : nullptr;
      Cover(stream, sweep_.store, sweep_.writes, {writer.start, writer.addresses, writer.beats},
            BitOf(writer.busy, stream), ranges);
    }

    for (const uint32_t generation : {0, 1}) Give(Host::kValues, 64, {sweep_.values}, generation);
    Join(sweep_.source_address, {e_.source_loader.address});
    Join(e_.source_loader.fetch, {e_.sources.start});
    Join(e_.source_loader.fetch_address, {e_.sources.address});
    Join(e_.source_loader.fetch_beats, {e_.sources.beats});
  }

  void LeaveOutFrontier() {
    Join({}, {sweep_.follows, sweep_.finished, e_.drain.thin, e_.source_loader.thin, e_.slot_update.resumes});
    Join({.width = ir::kTileBits}, {sweep_.tiles, e_.line_sequencer.tiles, e_.drain.tiles});
    Join({.width = 32}, {e_.drain.first_step, e_.drain.first_place});
  }

  void WireFrontier(const FrontierUnit& unit) {
    const FrontierState& state = *e_.w.plan.frontier;
    const auto& [variables, constants] = unit.read_ranges;
    const auto& [words_out, variables_out] = unit.write_ranges;
    Tell(State::kVariable,
         {e_.drain.thin, e_.source_loader.thin, unit.marks.thin, unit.runs.thin, variables.thin, constants.thin,
          words_out.thin, variables_out.thin},
         state.thin);
    Tell(State::kVariable, {unit.list.notes}, state.notes);
    Tell(State::kFollows, {sweep_.follows, unit.deposit.follows});
    Tell(State::kGathers, {unit.gate.gathers});
    Tell(State::kMerges, {unit.gate.merges});
    Tell(State::kResumes, {e_.slot_update.resumes, unit.marks.resumes});
    Tell(State::kTiles, {sweep_.tiles, e_.line_sequencer.tiles, e_.drain.tiles});
    Tell(State::kWindow, {unit.marks.window, unit.runs.window, unit.gate.window, unit.deposit.window});
    Give(Host::kSlotSteps, 32, {unit.marks.steps});
    Give(Host::kGranuleShift, 4,
         {unit.marks.shift, unit.walk.shift, unit.runs.shift, variables.shift, constants.shift, words_out.shift,
          variables_out.shift});
    Give(Host::kLists, 64, {unit.reader.address});
    Hold("list_invariants", e_.w.kernels.process, e_.w.vertices, unit.process.held);
    if (unit.total) Tell(State::kGathers, {unit.total->gathers});
    if (unit.lookup) {
      Tell(State::kFollows, {unit.lookup->follows});
      Tell(State::kGathers, {unit.lookup->gathers});
      Tell(State::kHalf, {unit.lookup->half});
    }

    Join(sweep_.sweep, {unit.marks.start, unit.list.start});
    Join(sweep_.follow, {unit.list.follow});
    Join(unit.runs.step, {e_.drain.first_step});
    Join(unit.runs.place, {e_.drain.first_place});
    Join(unit.deposit.done, {sweep_.finished});
    for (const VisitRanges& ranges : unit.write_ranges) Join(ranges.idle, {sweep_.idle});
    for (const ScheduledEngine& other : all_)
      Join(BitOf(other.frontier->merge.credit_pulses, number_), {unit.reader.credit_pulses});
  }

  void JoinModules() {
    Join(e_.accumulators.landed, {e_.drain.landed});
    Join(e_.drain.freed, {e_.line_sequencer.freed});
    Join(e_.column_writer.has_room, {e_.drain.has_room});
    Join(e_.line_queue.hungry, {e_.drain.yields});
    Join(e_.source_store.filled, {e_.line_sequencer.filled});
    for (const ScheduledEngine& other : all_) Join(other.line_sequencer.released, {e_.source_loader.released});

    for (const Output& idle : {e_.line_sequencer.idle, e_.column_writer.idle}) Join(idle, {sweep_.idle});
    Join(e_.slot_update.done, {sweep_.finished});
  }

  void ReportToController() {
    if (number_ == 0) Join(Output{}, {controller_.more_blocks});
    Send(sweep_.done, {controller_.done});
    Send(e_.slot_update.total, {controller_.totals});
    if (e_.frontier) Send(e_.frontier->list.overflowed, {controller_.totals});
    Send(e_.column_writer.error, {controller_.write_error});
    Send(sweep_.read_error, {controller_.read_error});
    for (const Output& idle : {sweep_.memory_idle, e_.column_writer.idle}) Send(idle, {controller_.memory_idle});
  }

  const std::vector<ScheduledEngine>& all_;
  const ScheduledEngine& e_;
  const SweepSequencer& sweep_ = e_.sweep_sequencer;
};

}  // namespace

void WireControl(const Assembly& assembly, const std::vector<ScheduledEngine>& engines) {
  std::vector<Watched> watched;
  for (const ScheduledEngine& e : engines) {
    watched.push_back({e.read_ports[0].controller, e.slot_update.state, e.line_decoder.edges, e.column_writer.sent,
                       e.line_queue.received, e.frontier ? std::optional(e.frontier->gate.count) : std::nullopt});
    for (uint32_t master = 1; master < e.read_ports.size(); ++master)
      watched.back().other_masters_beats.push_back(e.read_ports[master].controller.received);
  }
  const ControlPort port = AddControlPort(assembly, watched);
  for (const ScheduledEngine& engine : engines) EngineWiring(assembly, port, engines, engine).Build();
}

}  // namespace edgemill::rtlgen
