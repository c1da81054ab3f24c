#pragma once

#include <map>
#include <variant>
#include <vector>

#include "ir/walk.h"

namespace edgemill::dsl {

using ScopeId = uint32_t;

// A body being recorded. The whole program is scope 0.
struct Scope {
  enum class Kind : uint8_t {
    kProgram,
    kLoop,
    kVertexLoop,
    kEdgeLoop,
    kCondition,
    kInitialValue,
    kReducer,
    kCommonLoop,
    kFold
  };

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
  std::variant<std::monostate, ir::Assign, ir::Sweep, ir::Errand, BeginLoop, EndTrip, EndLoop> action;
};

// A property that carries a value between the statements that one vertex loop becomes.
struct Temporary {
  bool is_for_neighbors = false;  // Such are kept apart, since they cost more.
  bool is_in_use = false;
};

// A program as its function wrote it. Unlike in the IR, a node means what its variables held at the node's own moment,
// so nodes are never shared, and the body is a flat list of steps.
struct Draft {
  ir::Program program;
  std::vector<Moment> moments;  // By node.
  std::vector<Scope> scopes{Scope{}};
  std::vector<Step> steps;
  std::map<ir::PropertyId, Temporary> temporaries;
};

// Visits the expressions that a step evaluates. Reducers are not among them: they read nothing that changes.
void ForEachRoot(Step& step, const std::function<void(ir::NodeId&)>& visit);

inline bool IsDegree(const ir::Property& property) { return !HasInitial(property); }

}  // namespace edgemill::dsl
