#pragma once

#include "tools/generator/make/dice.h"

namespace edgemill::generator {

// What an expression may read where it stands, the innermost last.
using Leaves = std::vector<Expr>;

// The configured operations, by the type that they give.
struct Vocabulary {
  explicit Vocabulary(const Config& config);

  std::map<Type, Weighted<std::string>> operations;
  std::map<std::pair<Type, std::string>, std::vector<Signature>> signatures;
};

Expr Cast(Expr value, Type type);

// Makes well-typed expressions.
class ExpressionMaker {
 public:
  ExpressionMaker(const Vocabulary& vocabulary, uint32_t depth, Dice& dice)
      : vocabulary_(vocabulary), depth_(depth), dice_(dice) {}

  Expr Any(const Leaves& leaves, Type type) { return Tree(leaves, type, depth_); }
  // One that is sure to read `value`.
  Expr Using(const Expr& value, const Leaves& leaves, Type type);
  // Often a corner value.
  Expr Literal(Type type);

 private:
  Expr Tree(const Leaves& leaves, Type type, uint32_t depth);
  Expr Leaf(const Leaves& leaves, Type type);
  Expr Convert(Expr value, const Leaves& leaves, Type type);
  Expr Operate(const Leaves& leaves, const std::string& name, const Signature& signature, uint32_t depth);

  const Vocabulary& vocabulary_;
  uint32_t depth_;
  Dice& dice_;
};

}  // namespace edgemill::generator
