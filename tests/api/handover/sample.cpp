#include "tests/api/handover/sample.h"

#include <sstream>

#include "dsl/record.h"
#include "edgemill/short.h"
#include "edgemill/vectors.h"
#include "graphs/read.h"
#include "sim/board/build/simulator_build.h"

namespace edgemill::test {
namespace {

void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto step = program.Parameter<Int<40>>("step-size", -5000000000);
  auto scale = program.Parameter<Float32>("step_size", 0.3);
  auto bonus = program.Parameter<UInt<32>>("Step_Size", 2);
  auto given = graph.Input<Float32>("given", 1.1);
  auto sum = graph.Property<Float32>("sum");
  auto wide = graph.Property<Int<40>>("wide");
  auto self = graph.Property<VertexId>("self", [](Vertex v) { return v; });
  auto total = SumOf<UInt<32>>();
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto incoming = SumOf<Float32>();
    Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(given[GetNeighbor(GetEdge(j))], incoming); });
    UpdateVertex(sum[v], incoming + scale);
    UpdateVertex(wide[v], step + Cast<Int<40>>(OutDegree(v)));
    Reduce(OutDegree(v) + bonus, total);
  });
  program.Output(sum);
  program.Output(wide);
  program.Output(self);
  program.Output("total", UInt<32>(total));
}

void DescribeEdges(Program& program) {
  Graph graph = ReadGraph(program);
  auto gap = graph.EdgeProperty<Int<40>>("gap");
  auto sum = graph.Property<Float64>("sum");
  auto pair = graph.Property<Vector<Float16, 2>>("pair");
  Each(graph, [&](Vertex v) {
    UpdateVertex(sum[v], SumOver(InNeighbors(v), [&](Vertex u, Edge e) {
                   UpdateEdge(gap[e], Cast<Int<40>>(u) - Cast<Int<40>>(v));
                   return Cast<Float64>(u);
                 }));
    UpdateVertex(pair[v], Map([&](UInt<32> k) { return Cast<Float16>(k + InDegree(v)); }, ElementNumbers<2>()));
  });
  program.Output("edges", Cast<UInt<64>>(graph.EdgeCount()) << UInt<8>(32));
}

}  // namespace

const rtlgen::Design& EdgeSampleDesign() {
  static const rtlgen::Design design =
      rtlgen::CompileDesign(dsl::Record("edges", DescribeEdges), {{ir::Preset::kNarrow, {{"chip_vertices", 256}}}});
  return design;
}

const rtlgen::Design& SampleDesign() {
  static const rtlgen::Design design = rtlgen::CompileDesign(
      dsl::Record("a sample", Describe), {{ir::Preset::kNarrow, {{"channels", 2}, {"chip_vertices", 256}}}});
  return design;
}

const graphs::Graph& SampleGraph() {
  static const graphs::Graph graph = graphs::ReadGraph("kron:4", {});
  return graph;
}

std::filesystem::path SampleSimulator(const rtlgen::Design& design) {
  return sim::BuildSimulator(design.verilog, {.channels = design.dataflow.schedule.channels, .optimise = false});
}

Completion Make(const std::filesystem::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"make", "--silent"});
  return RunCommand({arguments, folder, "make"});
}

std::vector<std::string> XmlValues(const std::filesystem::path& file, const std::string& path) {
  std::istringstream found(RunTool({{"xmllint", "--xpath", path, file}, {}, "libxml2-utils"}));
  std::vector<std::string> values;
  for (std::string name, value; std::getline(found, name, '"') && std::getline(found, value, '"');)
    values.push_back(value);
  return values;
}

}  // namespace edgemill::test
