#pragma once

#include <cstdint>
#include <deque>
#include <iosfwd>
#include <memory_resource>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/synth/blif.h"
#include "sim/synth/cell_library.h"
#include "sim/synth/hierarchy.h"

namespace edgemill::sim {

// A flattened netlist, with the time at which every net settles.
class TimingGraph {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Net {
    std::string_view name;
    double arrival_ns = 0;
    uint32_t latest_input = kNone;  // The net before this one on its longest path.
    uint32_t driver = kNone;        // A scope; none for the design's inputs.
    uint32_t loads = 0;
    uint32_t first_arc = 0;
    uint32_t arc_count = 0;
  };

  // Where a path stops: at a clocked pin, or on a net that no cell reads.
  struct Endpoint {
    uint32_t net;
    uint32_t scope;
    bool on_port_clock = false;  // Some clock of its cell is the ports'.
  };

  // Throws InternalError if the logic has a loop.
  TimingGraph(std::istream& flat_blif, const Hierarchy& hierarchy);

  const std::deque<Net>& Nets() const { return nets_; }
  const std::deque<Endpoint>& Endpoints() const { return endpoints_; }
  // Of each scope's own cells.
  const std::vector<target::Resources>& Resources() const { return resources_; }

 private:
  struct Arc {
    uint32_t from;
    int picoseconds;
  };

  struct Primitive {
    CellType type;
    std::map<std::string, CellPin, std::less<>> pins;
  };

  struct Connection {
    const CellPin* pin;
    uint32_t net;
    bool reaches_output = false;
  };

  uint32_t NetNamed(std::string_view name);
  void AddCell(BlifWords words, uint32_t scope);
  const CellType& Connect(BlifWords words);
  void AddAlias(std::string_view from, std::string_view to);
  void Propagate();
  void Settle(Net& net);

  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::string_view, uint32_t> by_name_{&arena_};
  std::map<std::string, Primitive, std::less<>> primitives_;
  // Deques grow without copying, which would double the peak memory.
  std::deque<Net> nets_;
  std::deque<Arc> arcs_;
  std::deque<Endpoint> endpoints_;
  std::vector<target::Resources> resources_;
  // The pins of the cell being added.
  std::vector<Connection> inputs_;
  std::vector<Connection> outputs_;
  bool on_port_clock_ = false;
};

}  // namespace edgemill::sim
