#include "rtlgen/kernels/pipeline.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "ir/cores/core_table.h"
#include "rtlgen/kernels/kernel_module.h"
#include "rtlgen/netlist/template_library.h"
#include "tests/common/fixtures.h"
#include "tests/rtlgen/kernels/samples.h"

namespace edgemill::test {
namespace {

using namespace ir;

int Latency(const Kernel& kernel, double clock_mhz = 200) {
  return rtlgen::SchedulePipeline(kernel, clock_mhz).latency;
}

const Core& CoreOf(const TimedKernel& pipeline, NodeId node) {
  return pipeline.cores[pipeline.core_of_node[Index(node)].value()];
}

// Whether the tap exists and gives, in `cycle`, the value of the item that entered in cycle 0.
bool Delivers(const TimedKernel& pipeline, Tap tap, int cycle) {
  const Core& source = pipeline.cores[tap.core];
  if (tap.delay > 0 && std::ranges::count(source.buffer.taps, tap.delay) != 1) return false;
  const int ready = source.finish + tap.delay;
  return source.buffer.kind == Buffer::Kind::kFixed ? ready <= cycle && tap.delay <= 1 : ready == cycle;
}

double LongestPathNs(const TimedKernel& pipeline) {
  std::vector<double> ready;
  double longest = 0;
  for (const Core& core : pipeline.cores) {
    double time = core.kind == CoreKind::kInput ? rtlgen::kInputNs : 0;
    for (const Tap& tap : core.operands) time = std::max(time, tap.delay > 0 ? rtlgen::kRegisterNs : ready[tap.core]);
    const std::vector<double> phases = PhaseDelays(pipeline.cores, ready.size());
    for (size_t i = 0; i < phases.size(); ++i) {
      time = phases[i] + (i > 0 && core.cuts.at(i - 1) ? rtlgen::kRegisterNs : time);
      longest = std::max(longest, time);
    }
    ready.push_back(time);
  }
  return longest;
}

TEST_CASE("random kernels are aligned, linked both ways and within the period at every clock") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const Kernel kernel = RandomKernel(seed, 30);
    CAPTURE(seed);
    REQUIRE(rtlgen::FastestClockMhz(kernel) >= 300);
    int last_latency = 1;
    for (const double clock : {10.0, 100.0, 200.0, 250.0, rtlgen::FastestClockMhz(kernel)}) {
      const TimedKernel pipeline = rtlgen::SchedulePipeline(kernel, clock);
      CHECK(pipeline.latency >= last_latency);
      last_latency = pipeline.latency;
      CHECK(LongestPathNs(pipeline) <= 1000 / clock + 1e-6);
      bool sound = true;
      for (CoreId id = 0; id < pipeline.cores.size(); ++id) {
        const Core& core = pipeline.cores[id];
        sound = sound && core.finish - core.start == std::ranges::count(core.cuts, true);
        for (const Tap& tap : core.operands) {
          sound = sound && tap.core < id && Delivers(pipeline, tap, core.start) &&
                  std::ranges::count(pipeline.cores[tap.core].readers, id) == 1;
        }
      }
      for (const TimedPort& output : pipeline.outputs) {
        const bool registered = output.tap.delay > 0 || pipeline.cores[output.tap.core].kind == CoreKind::kConstant;
        sound = sound && registered && Delivers(pipeline, output.tap, pipeline.latency);
      }
      CHECK(sound);
    }
  }
}

TEST_CASE("the operations of feedback loops are short") {
  for (const Op op : {Op::kAdd, Op::kMin, Op::kMax, Op::kSaturatingAdd}) {
    CHECK(Latency(OneOperation(op, UIntType(32))) == 1);
    CHECK(Latency(OneOperation(op, UIntType(64))) == 1);
  }
  CHECK(Latency(OneOperation(Op::kMin, kFloat32)) == 1);
  CHECK(Latency(OneOperation(Op::kAdd, kFloat32)) == 3);
  CHECK(Latency(OneOperation(Op::kAdd, kFloat64)) == 4);
}

TEST_CASE("the clock sets the number of stages, and an impossible one is refused with the fastest") {
  const Kernel kernel = OneOperation(Op::kMultiply, kFloat32);
  CHECK(Latency(kernel, 20) == 1);
  CHECK(Latency(kernel, 100) < Latency(kernel, 200));
  CHECK(Latency(kernel, 200) < Latency(kernel, 300));
  CHECK(rtlgen::FastestClockMhz(kernel) == 303);
  CheckMessage(ErrorFrom([&] { Latency(kernel, 304); }),
               "multiply_Float32 cannot run at 304 MHz; choose a clock_mhz above 0 and at most 303");
  CheckMessage(ErrorFrom([&] { Latency(kernel, 0); }),
               "multiply_Float32 cannot run at 0 MHz; choose a clock_mhz above 0 and at most 303");
}

TEST_CASE("dead nodes, constants and decided choices leave no cores") {
  KernelDraft draft("folded");
  const NodeId x = draft.Input(kFloat32);
  const NodeId slow = draft.Apply(Op::kSqrt, x);
  const NodeId two = draft.Apply(Op::kSqrt, draft.Constant(kFloat32, 0x40800000));
  const NodeId never = draft.Apply(Op::kLess, two, two);
  const NodeId chosen = draft.Apply(Op::kSelect, never, slow, x);
  draft.Output(draft.Apply(Op::kSelect, draft.Apply(Op::kLess, slow, x), chosen, x));
  draft.Output(two);
  const TimedKernel pipeline = rtlgen::SchedulePipeline(draft.kernel, 200);
  CHECK(pipeline.cores.size() == 2);
  CHECK(pipeline.latency == 1);
  CHECK(static_cast<Bits>(CoreOf(pipeline, two).immediate) == 0x40000000);
  CHECK(!pipeline.core_of_node[Index(slow)]);
}

TEST_CASE("powers of two need no multiplier or divider") {
  KernelDraft draft("powers");
  const NodeId x = draft.Input(UIntType(40));
  for (const Op op : {Op::kMultiply, Op::kDivide, Op::kRemainder}) {
    draft.Output(draft.Apply(op, x, draft.Constant(UIntType(40), 1 << 20)));
  }
  const target::Resources resources = rtlgen::EstimateResources(rtlgen::SchedulePipeline(draft.kernel, 200));
  CHECK(resources.lut + resources.dsp == 0);
  CHECK(rtlgen::EstimateResources(rtlgen::SchedulePipeline(OneOperation(Op::kMultiply, UIntType(32)), 200)).dsp == 3);
}

TEST_CASE("readers share a streaming buffer, and a held value has one cell") {
  KernelDraft draft("buffers");
  const NodeId x = draft.Input(kFloat32);
  const NodeId scale = draft.Held(kFloat32);
  const NodeId quotient = draft.Apply(Op::kDivide, x, scale);
  const NodeId sum = draft.Apply(Op::kAdd, quotient, x);
  draft.Output(draft.Apply(Op::kMultiply, sum, scale));
  draft.Output(x);
  const TimedKernel pipeline = rtlgen::SchedulePipeline(draft.kernel, 200);
  CHECK(CoreOf(pipeline, x).buffer.taps == std::vector{CoreOf(pipeline, sum).start, pipeline.latency});
  CHECK(CoreOf(pipeline, scale).buffer.taps == std::vector{1});
}

TEST_CASE("a cheap step settles before another step's divider") {
  KernelDraft draft("controller");
  const NodeId x = draft.Held(UIntType(32));
  const NodeId cheap = draft.Apply(Op::kAdd, x, draft.Held(UIntType(32)));
  const NodeId slow = draft.Apply(Op::kDivide, x, draft.Held(UIntType(32)));
  const NodeId same = draft.Apply(Op::kAdd, slow, draft.Constant(UIntType(32), 0));
  const NodeId dead = draft.Apply(Op::kSqrt, x);
  draft.Output(draft.Apply(Op::kSelect, draft.Held(kBool), cheap, same));
  const TimedKernel pipeline = rtlgen::SchedulePipeline(draft.kernel, 200);
  const auto settle = [&](std::vector<NodeId> through) { return rtlgen::SettleTimes(pipeline).Through(through); };
  CHECK(pipeline.latency > 8);
  CHECK(settle({cheap}) == 2);
  CHECK(settle({slow}) == pipeline.latency);
  CHECK(settle({same}) == pipeline.latency);
  CHECK(settle({cheap, x}) == pipeline.latency);
  CHECK(settle({dead}) == 1);
  CHECK(settle({}) == 1);
}

TEST_CASE("a module's names come from its fields and operations, with the source line") {
  KernelDraft draft("relax");
  const NodeId sum = draft.Apply(Op::kAdd, draft.Input(UIntType(8), "depth"), draft.Constant(UIntType(8), 1));
  draft.Output(draft.Apply(Op::kMin, sum, draft.Held(UIntType(8), "most")), "nearest");
  const std::string verilog = PrintVerilog(rtlgen::KernelModule(rtlgen::SchedulePipeline(draft.kernel, 100)));
  CHECK_CONTAINS(verilog, "wire [7:0] add_depth_d = item_depth_d + 8'h1;  // sample.cpp:12");
  CHECK_CONTAINS(verilog, "result_nearest_d = result_nearest_less_d ? add_depth_d : setting_most_d;");
  CHECK_CONTAINS(verilog, "assign result_o = result_nearest_q1;");
}

TEST_CASE("a malformed kernel is a compiler bug") {
  KernelDraft draft("malformed");
  draft.Output(draft.kernel.expressions.Leaf(Op::kPort, kBool, 0, 3));
  CHECK_CONTAINS(ErrorFrom<InternalError>([&] { Latency(draft.kernel); }), "no field 3");
  const Kernel clash{.name = "clash", .inputs = {{"clk"}}};
  CHECK_CONTAINS(ErrorFrom<InternalError>([&] { rtlgen::KernelModule(rtlgen::SchedulePipeline(clash, 200)); }),
                 "clk_i");
}

TEST_CASE("templates are added transitively, unless defined or only mentioned") {
  rtlgen::Sources sources{"top", {{"rtl/top.v", R"(
    module top;  // em_divide u_not (
      wire em_sqrt = 0;
      em_cut #(.WIDTH(1)) u_cut ();
      em_own u_own ();
    endmodule
    module em_own; endmodule)"}}};
  AddTemplates(sources);
  CHECK(sources.files.size() == 3);
  CHECK_CONTAINS(sources.files.at("rtl/em_delay.v"), "module em_delay");
}

}  // namespace
}  // namespace edgemill::test
