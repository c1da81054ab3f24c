#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sim/source_files.h"
#include "support/files.h"
#include "tests/common/fixtures.h"
#include "tests/rtlgen/kernels/bench.h"
#include "tests/rtlgen/kernels/samples.h"

namespace edgemill::test {
namespace {

using ir::FixedType;
using ir::IntType;
using ir::kFloat32;
using ir::Op;
using ir::UIntType;

std::vector<ir::TimedKernel> EveryOperation() {
  const std::vector<ir::Type> narrow{UIntType(1), UIntType(7),     IntType(1),      IntType(2),
                                     IntType(13), FixedType(1, 1), FixedType(5, 4), kFloat32};
  const std::vector<ir::Type> wide{UIntType(33),     UIntType(64), IntType(64), FixedType(2, 30),
                                   FixedType(1, 63), ir::kFloat16, ir::kFloat64};
  std::vector<ir::Type> numbers = narrow;
  numbers.insert(numbers.end(), wide.begin(), wide.end());

  std::vector<ir::Kernel> at_both{AllOperations(ir::kBool), AllOperations(ir::kVertex)};
  for (const ir::Type type : narrow) at_both.push_back(AllOperations(type));
  std::vector<ir::TimedKernel> pipelines = ScheduleAll(at_both, {60, 300});

  // What is slow to build takes one clock each, in turn.
  std::vector<ir::Kernel> in_turn{AllCasts(ir::kBool, numbers), ConstantOperations(UIntType(6), {0, 1, 4, 63, 5}),
                                  ConstantOperations(IntType(6), {0, 1, 4, 32, 63, 59}),
                                  ConstantOperations(FixedType(3, 3), {0, 8, 2, 48, 11}),
                                  ConstantOperations(kFloat32, {0xbe800000, 0x7f000000})};
  for (const ir::Type type : wide) in_turn.push_back(AllOperations(type));
  for (const ir::Type type : numbers) in_turn.push_back(AllCasts(type, numbers));
  for (uint32_t seed = 0; seed < 8; ++seed) in_turn.push_back(RandomKernel(seed, 16));
  for (size_t i = 0; i < in_turn.size(); ++i) {
    pipelines.push_back(ScheduleAll({in_turn[i]}, {i % 2 == 0 ? 200 : 130}).front());
  }
  return pipelines;
}

// Runs a tool on the sources, and returns all that it says.
std::string Check(const rtlgen::Sources& sources, const std::filesystem::path& folder, std::vector<std::string> tool) {
  sim::WriteSources(sources, folder);
  for (const auto& [path, text] : sources.files) tool.push_back(path);
  const Completion done = RunCommand({tool, folder});
  CHECK(done.status == 0);
  return done.errors;
}

TEST_CASE("every operation on every kind of type agrees with the evaluator") {
  CHECK(Bench(EveryOperation(), "-O0").Mismatches(8'000, 1) == "");
}

TEST_CASE("each arithmetic unit agrees with the evaluator on a million values") {
  CHECK(Bench(ScheduleAll(ArithmeticUnits(), {200}), "-O1").Mismatches(1'000'000, 2) == "");
}

TEST_CASE("kernels are lint-clean whatever is unused, and whatever their fields are called") {
  std::vector<ir::Kernel> kernels{{.name = "nothing"},
                                  {.name = "empty_buses", .inputs = {{"item"}}, .outputs = {{"result"}}}};
  KernelDraft unread("unread");
  unread.Input(UIntType(9));
  unread.Output(unread.Constant(UIntType(3), 5));
  kernels.push_back(unread.kernel);

  KernelDraft names("names");
  names.kernel.inputs[0].name = "first";
  ir::NodeId sum = names.Input(UIntType(8));
  for (const char* name : {"match", "x", "x_2", "x_d", "x_q1", "", "9", "a b", "a_b", "wire\n`x", "é", "unused"}) {
    sum = names.Apply(Op::kAdd, sum, names.Input(UIntType(8), name));
    names.Output(names.Slice(sum, 2, 3), name);
  }
  kernels.push_back(names.kernel);
  for (uint32_t seed = 100; seed < 110; ++seed) kernels.push_back(RandomKernel(seed, 12));

  const TemporaryDirectory folder;
  const std::vector<ir::TimedKernel> pipelines = ScheduleAll(kernels, {200});
  const rtlgen::Sources sources = KernelSources(pipelines);
  // One at a time, since Verilator 5.052 mixes up the parameters under several top modules.
  for (const ir::TimedKernel& each : pipelines)
    CHECK(Check(sources, folder.Path(), {"verilator", "--lint-only", "-Wall", "--top-module", each.kernel.name}) == "");
  CHECK(Check(sources, folder.Path(), {"iverilog", "-g2005", "-Wall", "-o", "compiled"}) == "");
}

TEST_CASE("in Icarus, every template gives known results, and an arm that is not chosen spreads no X") {
  KernelDraft draft("choice");
  const ir::NodeId x = draft.Input(kFloat32);
  const ir::NodeId unknown = draft.Held(kFloat32);
  const ir::NodeId root = draft.Apply(Op::kSqrt, draft.Apply(Op::kMultiply, x, x));
  const ir::NodeId wide = draft.Convert(Op::kCast, draft.Apply(Op::kDivide, root, x), ir::kFloat64);
  const ir::NodeId two = draft.Convert(Op::kCast, draft.Apply(Op::kAdd, wide, wide), kFloat32);
  const ir::NodeId whole = draft.Convert(Op::kCast, draft.Convert(Op::kCast, x, IntType(8)), kFloat32);
  const ir::NodeId known = draft.Apply(Op::kAdd, two, whole);
  draft.Output(draft.Apply(Op::kSelect, draft.Held(ir::kBool), draft.Apply(Op::kAdd, x, unknown), known));
  const std::vector<ir::TimedKernel> pipelines = ScheduleAll({draft.kernel}, {200});

  rtlgen::Sources sources = KernelSources(pipelines);
  sources.files["bench.v"] = fmt::format(R"(
    module bench;
      reg clk = 0;
      reg [31:0] item = 32'h40b00000;
      wire [31:0] result;
      choice_at_200 kernel (.clk_i(clk), .enable_i(1'b1), .item_i(item), .setting_i({{1'b0, 32'bx}}), .result_o(result));
      initial begin
        repeat ({}) begin #1 clk = 1; #1 clk = 0; item = 32'bx; end
        $display("%h", result);
      end
    endmodule)",
                                         pipelines[0].latency);
  const TemporaryDirectory folder;
  CHECK(Check(sources, folder.Path(), {"iverilog", "-g2005", "-o", "compiled"}) == "");
  CHECK(RunTool({{"vvp", "compiled"}, folder.Path()}) == "40e00000\n");  // 2 + floor(5.5)
}

}  // namespace
}  // namespace edgemill::test
