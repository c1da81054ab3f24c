#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <random>

#include "ir/passes/optimise.h"
#include "tests/ir/random_program.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

// EDGEMILL_RANDOM_PROGRAMS asks for a longer run.
uint64_t ProgramCount() {
  const char* count = std::getenv("EDGEMILL_RANDOM_PROGRAMS");
  return count != nullptr ? std::stoull(count) : 400;
}

// All passes, or a random half, so that no pass relies on another; sometimes on a device that nothing fits.
ir::OptimiseOptions OptionsFor(uint64_t seed) {
  std::mt19937_64 random(seed);
  ir::OptimiseOptions options;
  for (const std::string& name : ir::PassNames()) {
    if (seed % 2 != 0 && random() % 2 != 0) options.disabled.insert(name);
  }
  if (random() % 4 == 0) options.fits = [](const ir::Program&) { return false; };
  return options;
}

TEST_CASE("no pass changes a result of a random program") {
  std::map<std::string, uint64_t> remarks;
  for (uint64_t seed = 0; seed < ProgramCount(); ++seed) {
    INFO("seed ", seed);
    const ir::Program program = RandomProgram(seed);
    const graphs::Graph graph = RandomGraph(11, 24, seed);
    const ir::Inputs inputs = api::Bind(program, graph, {.max_iterations = 3});
    const ir::Optimised optimised = ir::Optimise(program, OptionsFor(seed));
    REQUIRE(SameResults(reference::Interpret(optimised.program, graph, inputs).results,
                        reference::Interpret(program, graph, inputs).results));
    for (const ir::Remark& remark : optimised.remarks)
      ++remarks[remark.pass + " " + remark.text.substr(0, remark.text.find(' '))];
  }
  for (const char* action : {"cse the", "dead-code removed", "fuse fused", "rotate peeled", "narrow narrowed",
                             "narrow stores", "hoist-vertex hoisted", "hoist-initial its", "hoist-scalar hoisted"}) {
    CHECK_MESSAGE(remarks[action] >= 5, std::string(action));
  }
}

// Applies `op` with each constant to a column of corner and random values.
void CheckConstants(ir::Type type, ir::Op op, std::mt19937_64& random) {
  const auto any = [&] {
    return (random() % 4 == 0 ? -(random() >> random() % 64) : random() >> random() % 64) & ir::Mask(type.bits);
  };
  std::vector<ir::Bits> constants{1, 2, 3, 5, 6, 7, 10, ir::Largest(type), ir::Smallest(type), ir::Mask(type.bits)};
  for (int i = 0; i < 12; ++i) constants.push_back(i % 3 == 0 ? ir::Bits{1} << random() % type.bits : any());
  if (type == ir::kFloat32)
    constants = {0x40000000, 0xbe800000, 0x7f000000, 0x00800000, 0x00400000, 0x00000001, 0x40400000};
  ir::Program program;
  ir::Expressions& expressions = program.expressions;
  program.properties.push_back({"x", type, ir::Property::Source::kInput, expressions.Constant(type, 0)});
  ir::Inputs inputs{.columns = {{0, {0}}}, .max_iterations = 1};
  std::vector<ir::Bits>& values = inputs.columns[0];
  for (ir::Bits constant : constants) {
    constant &= ir::Mask(type.bits);
    const ir::NodeId result = expressions.Apply(
        op, type, {expressions.Leaf(ir::Op::kOwnProperty, type), expressions.Constant(type, constant)});
    program.properties.push_back(
        {.name = std::to_string(program.properties.size()), .type = type, .initial = result, .is_output = true});
    const ir::Bits multiple = constant == 0 ? 0 : ir::Largest(type) / constant * constant;
    for (const ir::Bits value : {constant, constant - 1, multiple, multiple - 1})
      values.push_back(value & ir::Mask(type.bits));
  }
  while (values.size() < 400) values.push_back(any());
  const ir::Program optimised = ir::Optimise(program).program;
  const graphs::Graph graph = RandomGraph(400, 0);
  CHECK(SameResults(reference::Interpret(optimised, graph, inputs).results,
                    reference::Interpret(program, graph, inputs).results));
  for (const ir::Node& node : optimised.expressions.Nodes()) {
    const bool divides = node.op == ir::Op::kDivide || node.op == ir::Op::kRemainder;
    if (divides && type != ir::kFloat32 && type.bits + type.fraction <= 64)
      CHECK(optimised.expressions[node.operands[1]].index == 0);
  }
}

TEST_CASE("multiplication and division by constants are exact, and need no divider") {
  std::mt19937_64 random(1);
  std::vector<ir::Type> types{ir::kFloat32, ir::FixedType(1, 7), ir::FixedType(16, 16), ir::FixedType(2, 30),
                              ir::FixedType(30, 34)};
  for (const int bits : {1, 2, 7, 31, 32, 33, 63, 64})
    types.insert(types.end(), {ir::UIntType(bits), ir::IntType(bits)});
  for (const ir::Type type : types) {
    for (const ir::Op op : {ir::Op::kMultiply, ir::Op::kDivide, ir::Op::kRemainder}) {
      INFO(ir::ToString(type), " ", ir::Name(op));
      if (type != ir::kFloat32 || op != ir::Op::kRemainder) CheckConstants(type, op, random);
    }
  }
}

}  // namespace
}  // namespace edgemill::test
