#pragma once

#include <variant>
#include <vector>

#include "ir/walk.h"

namespace edgemill::dsl {

using ScopeId = uint32_t;

// A body being recorded. The whole program is scope 0.
struct Scope {
  enum class Kind : uint8_t { kProgram, kLoop, kVertexLoop, kEdgeLoop, kCondition, kInitialValue, kReducer };

  Kind kind = Kind::kProgram;
  ScopeId parent = 0;
  ir::SourceLine where;
  std::optional<ir::NodeId> guard;  // The conditions of all enclosing Ifs.
  bool is_open = true;
  size_t end = 0;  // The number of steps when it closed.
};

// A point in the program.
struct Moment {
  ScopeId loop = 0;  // The innermost loop or vertex loop around it.
  size_t step = 0;   // The number of steps before it.

  auto operator<=>(const Moment&) const = default;
};

// A loop is three steps around its body, because its count, its counter and its condition each have their own moment.
struct BeginLoop {
  ir::Loop loop;  // With no body or condition.
};
struct EndTrip {
  ir::VariableId counter = 0;
};
struct EndLoop {
  std::optional<ir::NodeId> until;
};

struct Step {
  ScopeId loop = 0;  // Where its expressions are evaluated.
  std::variant<std::monostate, ir::Assign, ir::Sweep, BeginLoop, EndTrip, EndLoop> action;
};

// A program as its function wrote it. Unlike in the IR, a node means what its variables held at the node's own moment,
// so nodes are never shared, and the body is a flat list of steps.
struct Draft {
  ir::Program program;
  std::vector<Moment> moments;  // By node.
  std::vector<Scope> scopes{Scope{}};
  std::vector<Step> steps;
};

inline bool IsDegree(const ir::Property& property) { return !HasInitial(property); }

}  // namespace edgemill::dsl
