// Runs a program's statements on symbols, for one vertex, so that claims can be made about every run at once.
#pragma once

#include "rtlgen/frontier/logic.h"

namespace edgemill::rtlgen {

// What is not given stands for itself.
struct SymbolicVertex {
  std::optional<ir::NodeId> id;
  ir::passes::Values properties;
};

struct SymbolicState {
  ir::passes::Values variables;
  SymbolicVertex vertex;
};

// The fields of all a sweep's edge reductions are listed end to end, here and below.
class SymbolicSweep : Logic {
 public:
  SymbolicSweep(ir::Expressions& expressions, const ir::Sweep& of) : Logic(expressions), sweep(of) {}

  NodeList Nothing() const;  // What a vertex with no edges reduces.
  NodeList Combine(const NodeList& left, const NodeList& right) const;
  NodeList Terms(const SymbolicState& state, const SymbolicVertex& neighbor) const;
  // Its updates' values, and then its global terms.
  NodeList Effects(const SymbolicState& state, const NodeList& reduced) const;
  // What those are for a vertex that changes nothing.
  NodeList NoEffects(const SymbolicVertex& vertex) const;
  SymbolicVertex After(const SymbolicState& state, const NodeList& reduced) const;

  const ir::Sweep& sweep;
};

// Of an expression that reads neither edges nor reductions.
ir::NodeId ValueIn(const Logic& logic, ir::NodeId root, const SymbolicState& state);

// Keeps a copy of the program's expressions, in which their ids are the same.
class Symbols {
 public:
  explicit Symbols(const ir::Program& source) : program(source), nodes(source.expressions) {}
  Symbols(const Symbols&) = delete;

  ir::NodeId Any(ir::Type type) { return nodes.Leaf(ir::Op::kPort, type, ++symbols_); }
  NodeList AnyLike(const NodeList& values);
  SymbolicVertex AnyVertex();

  // Whatever is reduced or looped over may be anything.
  void Run(std::span<const ir::Statement> statements, SymbolicState& state);
  // As the program reaches one of its statements, in any trip of the loops around it.
  SymbolicState Before(const ir::Statement& statement);

  const ir::Program& program;
  ir::Expressions nodes;
  const Logic logic{nodes};

 private:
  void Forget(const ir::Statement& loop, SymbolicState& state);
  bool RunUpTo(const ir::Block& block, const ir::Statement& end, SymbolicState& state);

  uint64_t symbols_ = 0;
};

}  // namespace edgemill::rtlgen
