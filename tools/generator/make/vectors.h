#pragma once

#include "tools/generator/make/expressions.h"

namespace edgemill::generator {

// Makes expressions of vectors. `scalars` are the leaves that stand for every element, and `vectors` are of any length.
class VectorMaker {
 public:
  VectorMaker(ExpressionMaker& make, Dice& dice) : make_(make), dice_(dice) {}

  // One of the same length as `vector`, which it is sure to read.
  Expr Using(const Expr& vector, Leaves scalars, const Leaves& vectors, Type type);
  // One of this length.
  Expr Any(uint32_t length, const Leaves& scalars, const Leaves& vectors, Type type);
  // An element, a Dot or a Fold.
  Expr ToScalar(Form form, const std::string& name, Leaves scalars, const Leaves& vectors, Type type);

 private:
  ExpressionMaker& make_;
  Dice& dice_;
};

}  // namespace edgemill::generator
