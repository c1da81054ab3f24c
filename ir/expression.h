#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "ir/ops/op_table.h"

namespace edgemill::ir {

// A place in a user's program. Line 0 marks what the compiler added.
struct SourceLine {
  std::string file;
  uint32_t line = 0;

  bool operator==(const SourceLine&) const = default;
};

// "file:line".
std::string ToString(const SourceLine& where);

enum class NodeId : uint32_t {};

constexpr size_t Index(NodeId id) { return static_cast<size_t>(id); }

struct Node {
  Op op = Op::kConstant;
  Type type;
  std::array<NodeId, 3> operands{};
  uint64_t index = 0;
  uint32_t element = 0;
  SourceLine where;
  // An overflow here fails the run if the program keeps its result. The interpreter checks; hardware is the same either
  // way.
  bool checked = false;

  std::span<const NodeId> Operands() const { return {operands.data(), static_cast<size_t>(Arity(op))}; }
};

// A graph of pure operations in which operands precede their users. What a leaf reads depends on the statement that
// evaluates it.
class Expressions {
 public:
  NodeId Append(Node node);
  // Reuses an interned node that differs at most in its source line. A checked node keeps its own, to be blamed at it.
  NodeId Intern(Node node);

  // Shorthands for Intern.
  NodeId Constant(Type type, Bits bits);
  NodeId Leaf(Op op, Type type, uint64_t index = 0, uint32_t element = 0);
  NodeId Apply(Op op, Type type, std::array<NodeId, 3> operands, SourceLine where = {});

  // The reference lasts until the next node is added.
  const Node& operator[](NodeId id) const { return nodes_.at(Index(id)); }
  const std::vector<Node>& Nodes() const { return nodes_; }
  Typing TypingOf(const Node& node) const;

  // The roots and all that they depend on, operands first.
  std::vector<NodeId> Cone(std::span<const NodeId> roots) const;

  // Interns the cone of `root` here, with each leaf other than a constant replaced if `replace_leaf` is given. `source`
  // may be this graph.
  NodeId Import(const Expressions& source, NodeId root, const std::function<NodeId(const Node&)>& replace_leaf = {});

  // Makes every operation wrap or saturate silently. Nodes keep their ids.
  void DropChecks();

 private:
  std::vector<Node> nodes_;
  std::map<std::tuple<Op, Type, std::array<NodeId, 3>, uint64_t, uint32_t, std::optional<uint32_t>>, NodeId> interned_;
};

}  // namespace edgemill::ir
