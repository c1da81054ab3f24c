#include "tests/rtlgen/kernels/bench.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <ctime>
#include <map>

#include "ir/evaluate.h"
#include "rtlgen/kernels/kernel_module.h"
#include "rtlgen/netlist/template_library.h"
#include "sim/source_files.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/hash.h"
#include "tests/common/fixtures.h"
#include "tests/rtlgen/kernels/samples.h"

namespace edgemill::test {
namespace {

using ir::Bits;
using Column = std::vector<Bits>;

constexpr size_t kItemsInBatch = 1000;

// The top module, in which every field has a 64-bit lane.
struct BenchTop {
  size_t input_lanes = 0;
  size_t output_lanes = 0;
  std::string body;

  std::string RegisteredLanes(const ir::Bus& bus) {
    std::vector<std::string> lanes;
    for (const ir::Field& field : bus) {
      body += fmt::format("  reg [{0}:0] lane_{1};\n  always @(posedge clk) lane_{1} <= inputs[{1}][{0}:0];\n",
                          field.type.bits - 1, input_lanes);
      lanes.insert(lanes.begin(), fmt::format("lane_{}", input_lanes++));
    }
    return lanes.empty() ? "1'b0" : fmt::format("{{{}}}", fmt::join(lanes, ", "));
  }

  void Add(const ir::Kernel& kernel) {
    const std::string item = RegisteredLanes(kernel.inputs[0].fields);
    const std::string setting = RegisteredLanes(kernel.inputs[1].fields);
    const ir::Bus& fields = kernel.outputs[0].fields;
    body += fmt::format(
        "  wire [{1}:0] {0}_result;\n"
        "  {0} u_{0} (.clk_i(clk), .enable_i(enable_q), .item_i({2}), .setting_i({3}), .result_o({0}_result));\n",
        kernel.name, ir::BusWidth(fields) - 1, item, setting);
    int low = 0;
    for (const ir::Field& field : fields) {
      body += fmt::format("  assign outputs[{}] = 64'({}_result[{}+:{}]);\n", output_lanes++, kernel.name, low,
                          field.type.bits);
      low += field.type.bits;
    }
  }

  std::string Verilog() const {
    return fmt::format(
        "module bench (input clk, input enable, input [63:0] inputs[{}], output [63:0] outputs[{}]);\n"
        "  reg enable_q;\n  always @(posedge clk) enable_q <= enable;\n{}endmodule\n",
        input_lanes, output_lanes, body);
  }
};

std::filesystem::path BuildLibrary(rtlgen::Sources sources, const std::string& optimisation) {
  sources.files["driver.cpp"] = ReadFile(SourceRoot() / "tests/rtlgen/kernels/bench_driver.cpp");
  Command verilator{{"verilator", "--cc", "--exe", "--build", "-Wall", "--top-module", "bench", "--output-split", "0",
                     "-CFLAGS", "-fPIC -fvisibility-inlines-hidden -fno-semantic-interposition", "-LDFLAGS",
                     "-shared -Wl,-Bsymbolic", "-o", "../bench.so", "-MAKEFLAGS",
                     "CXX=g++ LINK=g++ AR=ar OPT_FAST=" + optimisation}};
  Sha256 key;
  key.AddField(RunTool({{"verilator", "--version"}}));
  for (const auto& [path, text] : sources.files) {
    key.AddField(text);
    verilator.arguments.push_back(path);
  }
  for (const std::string& argument : verilator.arguments) key.AddField(argument);
  const auto build = [&](const std::filesystem::path& folder) {
    const TemporaryDirectory work;  // Verilator's makefile refuses a path with a space, which the cache's may have.
    sim::WriteSources(sources, work.Path());
    verilator.directory = work.Path();
    RunTool(verilator);
    std::filesystem::copy_file(work.Path() / "bench.so", folder / "bench.so");
  };
  return BuildCached("kernel-benches", key.Finish(), build) / "bench.so";
}

// Every node's values, given those of the streaming and then the held fields.
std::vector<Column> Evaluate(const ir::Kernel& kernel, const Column* fields, size_t items) {
  std::vector<Column> values(kernel.expressions.Nodes().size(), Column(items));
  std::vector<uint8_t> wrapped(items);
  for (size_t id = 0; id < values.size(); ++id) {
    const ir::Node& node = kernel.expressions.Nodes()[id];
    if (node.op == ir::Op::kPort) {
      values[id] = fields[node.index * kernel.inputs[0].fields.size() + node.element];
      continue;
    }
    const auto operand = [&](int i) { return values[Index(node.operands[i])].data(); };
    ir::ColumnOp(kernel.expressions, node).Map({operand(0), operand(1), operand(2)}, values[id], wrapped.data());
  }
  return values;
}

std::string Describe(const ir::Kernel& kernel, ir::NodeId id, const std::vector<Column>& values, size_t item,
                     Bits got) {
  const ir::Node& node = kernel.expressions[id];
  std::vector<Bits> operands;
  for (const ir::NodeId operand : node.Operands()) operands.push_back(values[Index(operand)][item]);
  return fmt::format("{}: {}({:#x}) as {} is {:#x}, but the RTL gave {:#x}\n", kernel.name, Name(node.op),
                     fmt::join(operands, ", "), ToString(node.type), values[Index(id)][item], got);
}

}  // namespace

std::vector<ir::TimedKernel> ScheduleAll(const std::vector<ir::Kernel>& kernels, const std::vector<int>& clocks_mhz) {
  std::vector<ir::TimedKernel> pipelines;
  for (const ir::Kernel& kernel : kernels) {
    for (const int clock : clocks_mhz) {
      pipelines.push_back(rtlgen::SchedulePipeline(kernel, clock));
      pipelines.back().kernel.name += fmt::format("_at_{}", clock);
    }
  }
  return pipelines;
}

rtlgen::Sources KernelSources(const std::vector<ir::TimedKernel>& pipelines) {
  rtlgen::Sources sources;
  for (const ir::TimedKernel& pipeline : pipelines) {
    sources.files["rtl/" + pipeline.kernel.name + ".v"] = PrintVerilog(rtlgen::KernelModule(pipeline));
  }
  AddTemplates(sources);
  return sources;
}

struct Bench::Batch {
  size_t rows = 0;
  std::vector<Column> fields;  // For each input lane.
  std::vector<Bits> inputs;    // The same by rows, repeated until the last item has left.
  std::vector<Bits> outputs;
};

Bench::Bench(std::vector<ir::TimedKernel> pipelines, const std::string& optimisation)
    : pipelines_(std::move(pipelines)) {
  BenchTop top;
  for (const ir::TimedKernel& pipeline : pipelines_) top.Add(pipeline.kernel);
  input_lanes_ = top.input_lanes;
  output_lanes_ = top.output_lanes;
  rtlgen::Sources sources = KernelSources(pipelines_);
  sources.files["bench.sv"] = top.Verilog();
  void* library = dlopen(BuildLibrary(sources, optimisation).c_str(), RTLD_NOW | RTLD_NODELETE);
  if (library == nullptr) throw ToolError(dlerror());
  library_ = {library, dlclose};
  run_ = reinterpret_cast<decltype(run_)>(dlsym(library, "RunBench"));
}

Bench::Batch Bench::MakeBatch(size_t items, uint64_t seed) const {
  std::mt19937_64 random(seed);
  Batch batch;
  for (const ir::TimedKernel& pipeline : pipelines_) {
    batch.rows = std::max(batch.rows, items + pipeline.latency);
    Column other(items);
    for (const ir::KernelInput& input : pipeline.kernel.inputs) {
      for (const ir::Field& field : input.fields) {
        Bits* values = other.data();
        for (size_t i = 0; i < items; ++i) {
          values[i] = input.held && i > 0 ? values[0] : TestValue(field.type, values[i], random);
        }
        batch.fields.push_back(other);
      }
    }
  }
  batch.inputs.resize(batch.rows * input_lanes_);
  batch.outputs.resize(batch.rows * output_lanes_);
  for (size_t lane = 0; lane < input_lanes_; ++lane) {
    const Bits* from = batch.fields[lane].data();
    Bits* to = &batch.inputs[lane];
    for (size_t row = 0; row < batch.rows; ++row) to[row * input_lanes_] = from[row % items];
  }
  return batch;
}

std::string Bench::Mismatches(size_t items, uint64_t seed) const {
  std::map<size_t, std::string> by_lane;
  for (size_t done = 0; done < items; done += kItemsInBatch) {
    Batch batch = MakeBatch(kItemsInBatch, seed << 32 | done);
    run_(batch.rows, batch.inputs.data(), batch.outputs.data(), 4);
    const Column* fields = batch.fields.data();
    size_t lane = 0;
    for (const ir::TimedKernel& pipeline : pipelines_) {
      const ir::Kernel& kernel = pipeline.kernel;
      const std::vector<Column> values = Evaluate(kernel, fields, kItemsInBatch);
      fields += kernel.inputs[0].fields.size() + kernel.inputs[1].fields.size();
      for (const ir::NodeId id : kernel.outputs[0].values) {
        const Bits* expected = values[Index(id)].data();
        const Bits* got = &batch.outputs[(pipeline.latency - 1) * output_lanes_ + lane];
        size_t item = 0;
        while (item < kItemsInBatch && got[item * output_lanes_] == expected[item]) ++item;
        if (item < kItemsInBatch) by_lane.emplace(lane, Describe(kernel, id, values, item, got[item * output_lanes_]));
        ++lane;
      }
    }
  }
  std::string report;
  for (const auto& [lane, mismatch] : by_lane) report += mismatch;
  return report;
}

double Bench::NanosecondsPerCycle() const {
  Batch batch = MakeBatch(200'000, 1);
  const std::clock_t start = std::clock();
  run_(batch.rows, batch.inputs.data(), batch.outputs.data(), 0);
  return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(batch.rows);
}

}  // namespace edgemill::test
