#pragma once

#include <future>
#include <variant>

#include "sim/cycles/datapath/vertex_lanes.h"

namespace edgemill::sim::cycles {

// An engine's values. No cycle of a sweep depends on what that sweep computes, so its lines and steps wait here,
// in order, until a thread of its own can work through many at once.
class Datapath {
 public:
  struct OrderedLine {
    const ir::LineCommand* command;
    uint32_t source_row, first_slot;  // As LineDecoder takes them.
  };

  using Work = std::variant<OrderedLine, VertexLanes::Step>;

  Datapath(const Setting& setting, uint32_t engine, Sources& sources)
      : edge_lanes(setting, engine, sources),
        vertex_lanes(setting, engine, sources, edge_lanes),
        decoder(setting),
        launch_(setting.launch) {}

  void Add(const Work& work);
  size_t Waiting() const { return waiting_.size(); }
  // Starts on what waits, once that which it started on before is done. Nothing else may be used until Finish.
  void CatchUp();
  void Finish();

  EdgeLanes edge_lanes;
  VertexLanes vertex_lanes;
  LineDecoder decoder;

 private:
  void Do(const Work& work);
  void Do(const OrderedLine& ordered);
  void Do(const VertexLanes::Step& step);

  const Launch& launch_;
  std::vector<Work> waiting_;
  std::future<void> under_way_;
};

}  // namespace edgemill::sim::cycles
