#pragma once

#include <vector>

#include "ir/passes/edit.h"

namespace edgemill::rtlgen {

using NodeList = std::vector<ir::NodeId>;

// Builds conditions, and folds what is constant in them.
class Logic {
 public:
  explicit Logic(ir::Expressions& expressions) : nodes(expressions) {}

  ir::NodeId Apply(ir::Op op, ir::Type type, std::array<ir::NodeId, 3> operands) const {
    return ir::passes::Folded(nodes, {.op = op, .type = type, .operands = operands});
  }
  ir::NodeId Truth(bool value) const { return nodes.Constant(ir::kBool, value ? 1 : 0); }
  bool IsFalse(ir::NodeId a) const { return ir::passes::ConstantOf(nodes, a) == 0; }
  ir::NodeId Not(ir::NodeId a) const { return Apply(ir::Op::kNot, ir::kBool, {a}); }
  ir::NodeId And(ir::NodeId a, ir::NodeId b) const { return Apply(ir::Op::kAnd, ir::kBool, {a, b}); }
  ir::NodeId Or(ir::NodeId a, ir::NodeId b) const { return Apply(ir::Op::kOr, ir::kBool, {a, b}); }
  ir::NodeId Implies(ir::NodeId a, ir::NodeId b) const { return Or(Not(a), b); }
  ir::NodeId Less(ir::NodeId a, ir::NodeId b) const { return Apply(ir::Op::kLess, ir::kBool, {a, b}); }
  ir::NodeId Select(ir::NodeId condition, ir::NodeId yes, ir::NodeId no) const {
    return Apply(ir::Op::kSelect, nodes[yes].type, {condition, yes, no});
  }
  // A constant of the same type.
  ir::NodeId Like(ir::NodeId a, ir::Bits bits) const { return nodes.Constant(nodes[a].type, bits); }

  // Bit for bit, which for floats is not ==.
  ir::NodeId Same(ir::NodeId a, ir::NodeId b) const {
    const ir::Type type = nodes[a].type, plain = type.kind == ir::Kind::kFloat ? ir::UIntType(type.bits) : type;
    return Apply(ir::Op::kEqual, ir::kBool,
                 {Apply(ir::Op::kReinterpret, plain, {a}), Apply(ir::Op::kReinterpret, plain, {b})});
  }
  ir::NodeId Same(const NodeList& a, const NodeList& b) const {
    ir::NodeId all = Truth(true);
    for (size_t i = 0; i < a.size(); ++i) all = And(all, Same(a[i], b[i]));
    return all;
  }

  // Rebuilds an expression, folded, with each leaf for which `replace` gives something replaced by that.
  ir::NodeId Replace(ir::NodeId root, const std::function<std::optional<ir::NodeId>(const ir::Node&)>& replace) const {
    return ir::passes::Rewrite(nodes, root, [&](const ir::Node& node, ir::NodeId) {
      return Arity(node.op) == 0 ? replace(node) : ir::passes::Folded(nodes, node);
    });
  }

  // A vertex's condition, on the values that a sweep gives it.
  ir::NodeId After(const ir::Sweep& sweep, ir::NodeId condition) const {
    const ir::passes::Values updated = ir::passes::UpdatedValues(sweep);
    return Replace(condition, [&](const ir::Node& leaf) -> std::optional<ir::NodeId> {
      const auto value = updated.find(static_cast<ir::PropertyId>(leaf.index));
      return leaf.op == ir::Op::kOwnProperty && value != updated.end() ? std::optional(value->second) : std::nullopt;
    });
  }

  // For an operation whose identity is zero.
  ir::Reducer ReducerOf(ir::Op op, ir::Type type) const {
    return {{nodes.Apply(op, type, {nodes.Leaf(ir::Op::kLeft, type), nodes.Leaf(ir::Op::kRight, type)})}, {0}};
  }
  NodeList Identity(const ir::Reducer& reducer) const {
    NodeList fields;
    for (const ir::NodeId root : reducer.combine) fields.push_back(Like(root, reducer.identity[fields.size()]));
    return fields;
  }

  ir::Expressions& nodes;
};

}  // namespace edgemill::rtlgen
