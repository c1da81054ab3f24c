#pragma once

#include <random>
#include <string>
#include <vector>

#include "ir/dataflow/kernel.h"

namespace edgemill::test {

// A kernel with a streaming input `item`, a held input `setting` and an output `result`.
class KernelDraft {
 public:
  explicit KernelDraft(std::string name);

  ir::NodeId Input(ir::Type type, std::string name = "x") { return Port(0, type, std::move(name)); }
  ir::NodeId Held(ir::Type type, std::string name = "x") { return Port(1, type, std::move(name)); }
  ir::NodeId Constant(ir::Type type, ir::Bits bits) { return kernel.expressions.Constant(type, bits); }
  // The result's type follows from the operands.
  ir::NodeId Apply(ir::Op op, ir::NodeId a, ir::NodeId b = {}, ir::NodeId c = {});
  ir::NodeId Convert(ir::Op op, ir::NodeId value, ir::Type to);
  ir::NodeId Slice(ir::NodeId value, int low, int bits);
  void Output(ir::NodeId value, std::string name = "y");
  ir::Type TypeOf(ir::NodeId value) const { return kernel.expressions[value].type; }

  ir::Kernel kernel;

 private:
  ir::NodeId Port(size_t bus, ir::Type type, std::string name);
};

// One operation on inputs, or one cast.
ir::Kernel OneOperation(ir::Op op, ir::Type type);
ir::Kernel OneCast(ir::Type from, ir::Type to);

// Every operation that the type has, on inputs.
ir::Kernel AllOperations(ir::Type type);
// Every operation of two operands, with each of the constants on the right and the last also on the left.
ir::Kernel ConstantOperations(ir::Type type, const std::vector<ir::Bits>& constants);
// Both casts from one type to each of the others.
ir::Kernel AllCasts(ir::Type from, const std::vector<ir::Type>& types);
// Operations on each other's results, on streaming and held inputs and on constants.
ir::Kernel RandomKernel(uint32_t seed, int operations);

// A kernel for each arithmetic template, and for wide multiplication.
std::vector<ir::Kernel> ArithmeticUnits();

// A corner value, a near relative of `other`, or random bits of a random length.
ir::Bits TestValue(ir::Type type, ir::Bits other, std::mt19937_64& random);

}  // namespace edgemill::test
