#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/scheduled/engine.h"

namespace edgemill::rtlgen {
namespace {

uint32_t RegistersOn(const ir::Dataflow& design, const Output& from, Input to) {
  const auto wire =
      std::ranges::find_if(design.wires, [&](const ir::Wire& w) { return w.from.at == from.at && w.to == to; });
  if (wire == design.wires.end()) throw InternalError("the cycle model expects a wire to " + design.NameOf(to));
  return wire->registers;
}

uint32_t RegistersOn(const ir::Dataflow& design, StreamOut from, StreamIn to) {
  const auto link = std::ranges::find_if(design.links, [&](const ir::Link& l) { return l.from == from && l.to == to; });
  if (link == design.links.end()) throw InternalError("the cycle model expects a link to " + design.NameOf(to));
  return link->depth;
}

ir::ControlFacts ControlFactsOf(const Controller& controller) {
  const Shape& w = controller.w;
  ir::ControlFacts facts{controller.steps, controller.reset_cycles, w.kernels.process.held, w.kernels.update.held};
  if (w.plan.frontier) std::tie(facts.thin, facts.notes) = std::tie(w.plan.frontier->thin, w.plan.frontier->notes);
  return facts;
}

ir::QueueFacts QueueFactsOf(const ScheduledEngine& e) {
  ir::QueueFacts facts{.burst = static_cast<uint32_t>(e.w.burst),
                       .line_rows = LineQueue::kRows,
                       .line_bursts = LineQueue::kBursts,
                       .bridge_addresses = ReadBridge::kAddresses,
                       .bridge_beats = ReadBridge::kBeats,
                       .writer_room = e.column_writer.depth - e.column_writer.in_flight,
                       .awaited_lists = ListReader::kAwaited,
                       .credits = static_cast<uint32_t>(e.whole_site.shape.credits),
                       .visits = Walk::kVisits};
  for (const StreamReader* reader : e.StreamReaders())
    facts.readers.push_back({reader->queue_depth, static_cast<uint32_t>(reader->stride)});
  if (e.frontier) facts.readers.push_back({ListReader::kQueue, static_cast<uint32_t>(e.frontier->reader.packet_bits)});
  return facts;
}

ir::LatencyFacts LatencyFactsOf(const Controller& controller, const ScheduledEngine& e,
                                const std::vector<ScheduledEngine>& all) {
  const ir::Dataflow& design = e.site.design;
  const uint32_t process = KernelOf(design, KernelRole::kProcess).latency;
  const uint32_t accumulate = KernelOf(design, KernelRole::kAccumulate).latency;
  const uint32_t to_sums =
      e.line_process.weight_lead + process - ScheduledModule::kRamLatency +
      RegistersOn(design, e.frontier ? e.frontier->deposit.sums : e.line_process.sums, e.accumulators.sums);
  ir::LatencyFacts facts{
      .from_controller = RegistersOn(design, controller.start, e.sweep_sequencer.start),
      .to_controller = RegistersOn(design, e.sweep_sequencer.done, controller.done),
      .line_to_read = LineSequencer::kReadDelay,
      .line_to_drain = to_sums + accumulate + 2 + RegistersOn(design, e.accumulators.landed, e.drain.landed),
      .step_to_update = static_cast<uint32_t>(1 + e.reduction_latency + e.slot_update.latency),
      .update_to_done = static_cast<uint32_t>(1 + e.slot_update.total_latency)};
  if (e.frontier) {
    facts.gate_to_done = 1 + (e.frontier->lookup ? ListLookup::kLatency : 0) + process + e.frontier->deposit.landing;
    facts.looks_up = e.frontier->looks_up;
    facts.list_total = e.frontier->total ? e.frontier->total->delay : 0;
  }
  for (const ScheduledEngine::ReadPort& port : e.read_ports)
    facts.to_masters.push_back(design.RegistersToMaster(port.bridge.node, design.At(port.bridge.axi).masters.front()));
  for (const ScheduledEngine& other : all) {
    ir::LatencyFacts::Way& way =
        facts.to.emplace_back(RegistersOn(design, e.line_sequencer.released, other.source_loader.released),
                              RegistersOn(design, e.source_loader.write, other.source_store.write));
    if (!e.frontier) continue;
    way.packets = RegistersOn(design, e.frontier->reader.sent, other.frontier->merge.sent);
    way.credits = RegistersOn(design, e.frontier->merge.credit_pulses, other.frontier->reader.credit_pulses);
  }
  return facts;
}

std::vector<ir::Bits> IdentitiesOf(const ReductionSlots& slots) {
  std::vector<ir::Bits> identities;
  for (uint32_t field = 0; field < slots.Fields(ReductionSlots::Form::kWide).size(); ++field)
    identities.push_back(slots.IdentityOf(field));
  return identities;
}

}  // namespace

ir::EngineFacts FactsOf(const Controller& controller, const std::vector<ScheduledEngine>& engines) {
  const Accumulators& accumulators = controller.w.kernels.accumulators;
  ir::EngineFacts facts{ControlFactsOf(controller),
                        QueueFactsOf(engines.front()),
                        {},
                        IdentitiesOf(accumulators.edges),
                        IdentitiesOf(accumulators.totals)};
  for (const ScheduledEngine& engine : engines) facts.latencies.push_back(LatencyFactsOf(controller, engine, engines));
  return facts;
}

}  // namespace edgemill::rtlgen
