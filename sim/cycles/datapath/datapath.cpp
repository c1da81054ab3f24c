#include "sim/cycles/datapath/datapath.h"

namespace edgemill::sim::cycles {

void Datapath::Add(const Work& work) { launch_.ReadsWhatItWrites() ? Do(work) : waiting_.push_back(work); }

void Datapath::CatchUp() {
  constexpr size_t kWorthThread = 1 << 10;
  Finish();
  const std::launch how = waiting_.size() < kWorthThread ? std::launch::deferred : std::launch::async;
  under_way_ = std::async(how, [this, all = std::exchange(waiting_, {})] {
    for (const Work& work : all) Do(work);
  });
}

void Datapath::Finish() {
  if (under_way_.valid()) under_way_.get();
}

void Datapath::Do(const Work& work) {
  std::visit([&](const auto& kind) { Do(kind); }, work);
}

void Datapath::Do(const OrderedLine& ordered) {
  const Line& line = decoder.Next(*ordered.command, ordered.source_row, ordered.first_slot);
  ordered.command->kind == ir::LineCommand::Kind::kOwnLines ? edge_lanes.KeepOwnValues(line) : edge_lanes.Add(line);
}

void Datapath::Do(const VertexLanes::Step& step) {
  if (step.opens) edge_lanes.Land();
  vertex_lanes.Update(step);
}

}  // namespace edgemill::sim::cycles
