#include "sim/watch/sweep_watch.h"

#include <fmt/core.h>

#include "host/runtime/device.h"
#include "sim/watch/monitors.h"
#include "support/arithmetic.h"

namespace edgemill::sim {
namespace {

using graphs::VertexRank;
using model::Trigger;

struct LaneField {
  Probe probe;
  int bits = 0;
};

LaneField AddField(Tap& tap, const Wiring::Stream& stream, std::string_view name) {
  const size_t index = stream.IndexOf(name);
  const ir::RecordField& field = stream.payload.fields[index];
  return {tap.Add(stream.nets.fields[index], field.Width()), field.bits};
}

class NetNames final : public Analyser {
 public:
  std::optional<Net> FindNet(const std::string& name, int width) override {
    names.insert(name);
    return Net{0, static_cast<uint32_t>(CeilDivide(width, 32))};
  }
  void AddTap(Trigger /*trigger*/, std::span<const Net> /*nets*/, Listener /*listener*/) override {}

  std::set<std::string> names;
};

}  // namespace

SweepWatch::SweepWatch(const Wiring& wiring, Analyser& analyser, std::span<const host::Home> homes, uint64_t edges,
                       Listeners listeners)
    : wiring_(wiring), analyser_(analyser), listeners_(std::move(listeners)), vertices_(wiring.flow.schedule.channels) {
  for (VertexRank vertex = 0; const auto& [channel, word] : homes) {
    std::vector<VertexRank>& words = vertices_[channel];
    if (word >= words.size()) words.resize(word + 1, kNone);
    words[word] = vertex++;
  }
  // A step holds an edge, of either direction, or ends a vertex in one of the partitions.
  const uint64_t partitions = 2 + 2 * homes.size() / wiring.flow.schedule.chip_vertices;
  most_steps_ = 4 * edges + 2 * homes.size() * partitions + (1 << 20);
  WatchLaunches();
  if (!wiring.flow.schedule.IsScheduled()) WatchPipeline();
  for (const uint32_t update : wiring.NodesOf(Name(ir::Stage::kSlotUpdate))) WatchEngine(update);
}

void SweepWatch::WatchLaunches() {
  using Role = ir::StateField::Role;
  const ir::Dataflow& flow = wiring_.flow;
  const uint32_t controller = wiring_.NodesOf(Name(ir::Module::kController)).front();
  Tap tap(analyser_);
  tap.Add(wiring_.OutputAt(controller, "start").front());
  Probe task;
  std::vector<std::pair<ir::VariableId, Probe>> variables;
  for (size_t index = 0; index < flow.run.state.size(); ++index) {
    const ir::StateField& field = flow.run.state[index];
    const auto add = [&] {
      return tap.Add(wiring_.OutputAt(controller, "state")[index],
                     flow.At(wiring_.Find(controller, "state").value()).payload.fields[index].Width());
    };
    if (field.role == Role::kTask) task = add();
    if (field.role == Role::kVariable && field.index < flow.program.variables.size())
      variables.emplace_back(field.index, add());
  }
  std::vector<Probe> readouts;
  const ir::Endpoint results = wiring_.Find(wiring_.NodesOf("control_port").front(), "results").value();
  for (size_t index = 0; index < flow.wires.size(); ++index) {
    const ir::Wire& wire = flow.wires[index];
    if (wire.to == results && wire.from.IsFromNode())
      readouts.push_back(tap.Add(wiring_.nets.wires[index], wire.from.width));
  }
  is_whole_ &= tap.Listen(Trigger::kHigh, [=, this, &flow](uint64_t cycle, const uint32_t* sample) {
    Launch launch{
        cycle, static_cast<uint32_t>(task.Value(sample)), {}, std::vector<ir::Bits>(flow.program.variables.size())};
    if (launch.task >= flow.run.tasks.size())
      throw host::DeviceFault(
          fmt::format("cycle {}: controller started task {}, which does not exist", cycle, launch.task));
    for (const Probe& readout : readouts) launch.readouts.push_back(readout.Value(sample));
    for (const auto& [id, probe] : variables) launch.variables[id] = probe.Value(sample);
    task_ = &flow.run.tasks[launch.task];
    launched_ = cycle;
    steps_ = 0;
    listeners_.launch(launch);
  });
}

// The update's outputs have only the low bits of each slot, so the vertices are noted as they go in.
void SweepWatch::WatchPipeline() {
  const uint32_t update = wiring_.NodesOf(Name(ir::Module::kVertexUpdate)).front();
  const Wiring::Stream steps = wiring_.StreamAt(update, "in");
  Tap in(analyser_);
  in.Add(steps.nets.valid);
  const Probe is_final = in.Add(wiring_.OutputAt(wiring_.NodesOf("block_sequencer").front(), "is_final").front());
  const LaneField vertices = AddField(in, steps, "vertices"), ends = AddField(in, steps, "ends");
  is_whole_ &= in.Listen(Trigger::kHigh, [=, this](uint64_t, const uint32_t* sample) {
    CountStep();
    for (int lane = 0; lane < static_cast<int>(lanes_); ++lane) {
      const bool is_updated = is_final.IsHigh(sample) && ends.probe.Bits(sample, lane, 1) != 0;
      const VertexRank vertex = is_updated ? VertexAt(0, vertices.probe.Bits(sample, lane * vertices.bits, 32)) : kNone;
      for (std::deque<VertexRank>& queue : updating_) queue.push_back(vertex);
    }
  });
  for (const bool is_state : {false, true}) {
    const Wiring::Stream stream = wiring_.StreamAt(update, is_state ? "state" : "value");
    Tap out(analyser_);
    out.Add(stream.nets.valid);
    const LaneField field = AddField(out, stream, is_state ? "states" : "values");
    is_whole_ &= out.Listen(Trigger::kHigh, [=, this, row = std::vector<VertexRank>(lanes_)](
                                                uint64_t cycle, const uint32_t* sample) mutable {
      std::deque<VertexRank>& queue = updating_[is_state ? 1 : 0];
      if (queue.empty()) return;
      for (VertexRank& vertex : row) {
        vertex = queue.front();
        queue.pop_front();
      }
      Tell(cycle, is_state, field.probe, field.bits, sample, row);
    });
  }
  if (!listeners_.set_out) return;
  const Wiring::Stream rows = wiring_.StreamAt(wiring_.NodesOf(Name(ir::Module::kVertexSource)).front(), "out");
  Tap source(analyser_);
  source.Add(rows.nets.valid);
  const Probe ready = source.Add(rows.nets.ready), slots = AddField(source, rows, "slots").probe;
  source.Listen(Trigger::kHandshake, [=, this](uint64_t cycle, const uint32_t* sample) {
    for (int lane = 0; ready.IsHigh(sample) && lane < static_cast<int>(lanes_); ++lane) {
      if (const VertexRank vertex = VertexAt(0, slots.Bits(sample, 32 * lane, 32)); vertex != kNone)
        listeners_.set_out(cycle, vertex);
    }
  });
}

void SweepWatch::WatchEngine(uint32_t update) {
  const uint32_t channel = wiring_.flow.nodes[update].pipeline.value();
  for (const bool is_state : {false, true}) {
    const Wiring::Stream stream = wiring_.StreamAt(update, is_state ? "state" : "value");
    Tap tap(analyser_);
    tap.Add(stream.nets.valid);
    const LaneField step = AddField(tap, stream, "step"), field = AddField(tap, stream, is_state ? "states" : "values");
    is_whole_ &= tap.Listen(Trigger::kHigh, [=, this, row = std::vector<VertexRank>(lanes_)](
                                                uint64_t cycle, const uint32_t* sample) mutable {
      if (is_state && channel == 0) CountStep();
      for (uint32_t lane = 0; lane < lanes_; ++lane)
        row[lane] = VertexAt(channel, step.probe.Value(sample) * lanes_ + lane);
      Tell(cycle, is_state, field.probe, field.bits, sample, row);
    });
  }
}

void SweepWatch::Tell(uint64_t cycle, bool is_state, const Probe& field, int lane_bits, const uint32_t* sample,
                      std::span<const VertexRank> vertices) const {
  if (task_ == nullptr) return;
  for (const ir::WrittenProperty& written : task_->writes) {
    if (written.is_state != is_state) continue;
    const int bits = wiring_.flow.program.properties[written.property].type.bits;
    for (int low = written.offset; const VertexRank vertex : vertices) {
      if (vertex != kNone) listeners_.written({cycle, vertex, written.property, field.Bits(sample, low, bits)});
      low += lane_bits;
    }
  }
}

void SweepWatch::CountStep() {
  if (++steps_ <= most_steps_) return;
  throw host::DeviceFault(fmt::format(
      "the sweep that began in cycle {} has taken {} steps, far more than this graph needs, and has not ended",
      launched_, steps_));
}

VertexRank SweepWatch::VertexAt(uint32_t channel, uint64_t slot) const {
  const std::vector<VertexRank>& words = vertices_[channel];
  if (slot >= words.size()) return kNone;
  const uint32_t word = host::WordOfSlot(wiring_.flow, static_cast<uint32_t>(slot));
  return word < words.size() ? words[word] : kNone;
}

std::set<std::string> WatchedNets(const Wiring& wiring) {
  NetNames nets;
  const Monitors monitors(wiring, nets);
  const SweepWatch watch(wiring, nets, {}, 0, {.set_out = [](uint64_t, VertexRank) {}});
  return nets.names;
}

}  // namespace edgemill::sim
