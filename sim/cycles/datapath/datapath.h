#pragma once

#include <variant>

#include "sim/cycles/datapath/vertex_lanes.h"

namespace edgemill::sim::cycles {

// An engine's values. No cycle of a sweep depends on what that sweep computes, so its lines and steps may wait here,
// in order, until each engine can work through many at once.
class Datapath {
 public:
  struct OrderedLine {
    const ir::LineCommand* command;
    uint32_t source_row, first_slot;  // As LineDecoder takes them.
  };

  Datapath(const Setting& setting, uint32_t engine, Sources& sources)
      : edge_lanes(setting, engine, sources),
        vertex_lanes(setting, engine, sources, edge_lanes),
        decoder(setting),
        launch_(setting.launch) {}

  void Add(const std::variant<OrderedLine, VertexLanes::Step>& work);
  size_t Waiting() const { return waiting_.size(); }
  void CatchUp();

  EdgeLanes edge_lanes;
  VertexLanes vertex_lanes;
  LineDecoder decoder;

 private:
  void Do(const OrderedLine& ordered);
  void Do(const VertexLanes::Step& step);

  const Launch& launch_;
  std::vector<std::variant<OrderedLine, VertexLanes::Step>> waiting_;
};

}  // namespace edgemill::sim::cycles
