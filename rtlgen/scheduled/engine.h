#pragma once

#include "rtlgen/modules/scheduled_lines.h"
#include "rtlgen/modules/scheduled_slots.h"
#include "rtlgen/modules/scheduled_support.h"
#include "rtlgen/scheduled/frontier_unit.h"
#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {

// The modules that serve one share of the vertices under the host's schedule.
struct ScheduledEngine {
  using enum StreamReader::Range;

  // In beats. A stream of data must keep a channel busy while its requests wait behind the edges'.
  static constexpr uint32_t kUnusedQueue = 16, kRecordQueue = 32, kDataQueue = 512;

  SiteIn<FrontierShape> whole_site;
  uint32_t accumulators_die;

  // Of items that are padded as steps and lines are.
  StreamReader AddReader(const char* name, const ir::Payload& record, StreamReader::Range range,
                         uint32_t queue_depth) const {
    return site.Add<StreamReader>(name, record, ir::Geometry::Padded(Width(record.fields)), range, queue_depth);
  }

  // In the order of ir::Stream.
  std::vector<const StreamReader*> StreamReaders() const {
    return {&commands, &weights, &runs, &words, &variables, &constants, &sources};
  }

  std::vector<MemoryReader> ReadersOn(uint32_t master) const {
    std::vector<MemoryReader> all, own;
    for (const StreamReader* reader : StreamReaders()) all.push_back(reader->Reader());
    if (frontier) all.push_back(frontier->reader.Reader());
    for (uint32_t stream = 0; stream < all.size(); ++stream) {
      if (w.masters.Of(static_cast<ir::Stream>(stream)) == master) own.push_back(all[stream]);
    }
    return own;
  }

  // What reads through one master. It has a bridge with one clock too, since the lines always come as direct bursts.
  struct ReadPort {
    MemoryController controller;
    ReadBridge bridge;
  };

  std::string NameOn(const char* module, uint32_t master) const {
    return module + (w.masters.count > 1 ? std::to_string(master) : "");
  }

  std::vector<ReadPort> AddReadPorts() const {
    std::vector<ReadPort> ports;
    for (uint32_t master = 0; master < w.masters.count; ++master) {
      ports.push_back({site.Add<MemoryController>(NameOn("memory_controller", master), ReadersOn(master), master),
                       site.Add<ReadBridge>(NameOn("read_bridge", master), master)});
    }
    return ports;
  }

  std::vector<WriteBridge> AddWriteBridges() const {
    std::vector<WriteBridge> bridges;
    for (const uint32_t master : column_writer.masters) {
      if (w.schedule.HasPortClock()) bridges.push_back(site.Add<WriteBridge>(NameOn("write_bridge", master), master));
    }
    return bridges;
  }

  SiteIn<ScheduledShape> site = whole_site.Shared<ScheduledShape>();
  const ScheduledShape& w = site.shape;
  SweepSequencer sweep_sequencer = site.Add<SweepSequencer>();
  StreamReader commands =
      site.Add<StreamReader>("command_reader", w.command, ir::LineCommand::kBits, kRepeats, kRecordQueue);
  StreamReader weights = AddReader("weight_reader", w.weights, kRepeats, w.weighted ? kDataQueue : kUnusedQueue);
  StreamReader runs = site.Add<StreamReader>("run_reader", w.run, ir::DrainRun::kBits, kRepeats, kRecordQueue);
  StreamReader words = AddReader("word_reader", w.words, kOnce, kDataQueue);
  StreamReader variables = AddReader("variable_reader", w.variables, kOnce, kDataQueue);
  StreamReader constants =
      AddReader("constant_reader", w.constants, kOnce, w.design.host.part_bits[1] > 0 ? kDataQueue : kUnusedQueue);
  StreamReader sources = AddReader("source_reader", w.source_words, kOnce, kDataQueue);
  std::optional<FrontierUnit> frontier = w.plan.frontier ? std::optional(FrontierUnit{whole_site}) : std::nullopt;
  std::vector<ReadPort> read_ports = AddReadPorts();

  LineSequencer line_sequencer = site.Add<LineSequencer>();
  LineQueue line_queue = site.Add<LineQueue>();
  LineDecoder line_decoder = site.Add<LineDecoder>();
  SourceStore source_store = site.Add<SourceStore>();
  Butterfly butterfly = site.Add<Butterfly>();
  LineProcess line_process = site.Add<LineProcess>();
  AccumulatorBanks accumulators = site.On(accumulators_die).Add<AccumulatorBanks>();

  Drain drain = site.Add<Drain>();
  PieceJoin piece_join = site.Add<PieceJoin>();
  StateStore state_store = site.Add<StateStore>();
  // The cycles from a step's leaving the drain until its reductions reach the update.
  int reduction_latency = static_cast<int>(2 * site.design.CrossingRegisters(drain.node, accumulators.node)) +
                          ScheduledModule::kDrainLatency + piece_join.latency;
  SlotUpdate slot_update = site.Add<SlotUpdate>("", reduction_latency - ScheduledModule::kRamLatency);
  SourceLoader source_loader = site.Add<SourceLoader>();
  ColumnWriter column_writer = site.Add<ColumnWriter>("", 2 + reduction_latency + slot_update.latency);
  std::vector<WriteBridge> write_bridges = AddWriteBridges();
};

// Links the streams within each engine, and between them.
void LinkStreams(const std::vector<ScheduledEngine>& engines);

// Adds the control port, and lays the control wires of each engine.
void WireControl(const Assembly& assembly, const std::vector<ScheduledEngine>& engines);

// Of a design that is fully wired.
ir::EngineFacts FactsOf(const Controller& controller, const std::vector<ScheduledEngine>& engines);

}  // namespace edgemill::rtlgen
