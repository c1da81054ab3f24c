// Rewrites a program so that it keeps track of its own frontiers, in properties and variables that users never see.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "ir/dataflow/list_format.h"
#include "rtlgen/frontier/derive.h"

namespace edgemill::rtlgen {

constexpr ir::Type kTileType = ir::UIntType(ir::kTileBits);

// A sweep's part in that. A thin sweep updates only the vertices that are awake or are given a term, and their
// neighbours in memory.
struct TrackedSweep {
  enum class Kind : uint8_t {
    kPrimes,    // It comes before a loop, or a sweep whose frontier is found afresh, and is full.
    kFull,      // It reads all its edges.
    kVertices,  // It has no edges, and is thin.
    kRelists,   // Likewise, but runs only if the last sweep could not note its list.
    kFollows,   // It is thin if the list is short, and else full.
    kMarks,     // Likewise, but in full it reads no edges, and finds every vertex due.
    kClears     // It drains every accumulator that a thin sweep may use.
  };

  // What it notes of a vertex for the next sweep.
  struct Listing {
    ir::NodeId listed, first, count;
  };

  // Marking what is due pays only when few vertices change. Until then it is left out, and all that listen gather.
  struct Marking {
    ir::VariableId is_off;  // Only the controller clears it.
    ir::VariableId cost;    // Of the vertices that it would push from.
  };

  Kind kind = Kind::kFull;
  uint32_t list = 0;    // That it follows, or that it relists for.
  bool merges = false;  // As SweepFrontier has it.
  ir::NodeId awake{};
  std::optional<Listing> listing;
  std::optional<Marking> marking;           // Of a sweep that marks.
  std::optional<ir::VariableId> last_tile;  // With which a full sweep may stop.
};

// What every tracked sweep shares.
struct FrontierState {
  struct List {
    ir::EdgeList edges;
    ir::PropertyId first, count;  // Of each vertex's packets.
  };

  // A counted loop whose remaining trips can be skipped once no vertex is busy, if its count is below the horizon.
  struct Idling {
    ir::VariableId any_busy;
    ir::NodeId horizon;
  };

  std::vector<List> lists;
  std::map<ir::VariableId, Idling> idling;  // By counter.
  ir::PropertyId tile = 0;
  ir::VariableId cost = 0;  // Of the listed vertices: their number and their packets.
  // The controller sets these as it launches a sweep: whether it is thin, and whether it notes its list.
  ir::VariableId thin = 0, notes = 0;
};

struct TrackedProgram {
  struct Savings {
    SweepFrontier frontier;  // Of one of the user's sweeps.
    std::optional<TrackedSweep> tracked;
  };

  ir::Program program;
  std::vector<Savings> sweeps;  // In source order.
  std::optional<FrontierState> state;
  std::vector<ir::Remark> remarks;
};

// With the savings that DeriveFrontiers finds, and fails as that does.
TrackedProgram TrackFrontiers(const ir::Program& program, const ir::Schedule& schedule);

// Whether the slot holds a vertex.
ir::NodeId IsVertex(ir::Expressions& nodes, const FrontierState& state);

// Whether the sweep changes a vertex's bits of any watched property; none if it updates none.
std::optional<ir::NodeId> ChangesAny(ir::Expressions& nodes, const ir::Sweep& sweep,
                                     const std::set<ir::PropertyId>& watched);

}  // namespace edgemill::rtlgen
