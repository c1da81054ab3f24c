#include "sim/cycles/datapath/datapath.h"

namespace edgemill::sim::cycles {

void Datapath::Add(const std::variant<OrderedLine, VertexLanes::Step>& work) {
  waiting_.push_back(work);
  if (launch_.ReadsWhatItWrites()) CatchUp();
}

void Datapath::CatchUp() {
  for (const auto& work : waiting_) std::visit([&](const auto& kind) { Do(kind); }, work);
  waiting_.clear();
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
