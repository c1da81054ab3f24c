// The short form gives the IR that the primitives do.
#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "dsl/load_program.h"
#include "dsl/record.h"
#include "ir/program_json.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

void PageRankInPrimitives(Program& program) {
  Graph graph = ReadGraph(program);
  auto damping = program.Parameter<Float32>("damping", 0.85, {0, 1});
  auto tolerance = program.Parameter<Float32>("tolerance", 1e-6, {0, Infinity});
  Float32 even = 1 / Cast<Float32>(graph.VertexCount());
  auto rank = graph.Property<Float32>("rank", even);
  RepeatUntil(100, [&] {
    auto in_sinks = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      Reduce(Select(OutDegree(v) == 0, rank[v], 0), in_sinks);
    });
    Float32 sunk = in_sinks;
    auto change = SumOf<Float32>();
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i);
      auto incoming = SumOf<Float32>();
      Foreach(GetOffset(v), [&](EdgeIndex j) {
        Vertex u = GetNeighbor(GetEdge(j));
        Reduce(rank[u] / Cast<Float32>(OutDegree(u)), incoming);
      });
      Float32 next = (1 - damping + damping * sunk) * even + damping * incoming;
      UpdateVertex(rank[v], next);
      Reduce(Abs(next - rank[v]), change);
    });
    return tolerance > change;
  });
}

nlohmann::json WithoutPlaces(const ir::Program& program) {
  return nlohmann::json::parse(
      std::regex_replace(ir::ProgramToJson(program), std::regex(R"(\w+\.cpp:\d+|_line\d+)"), ""));
}

TEST_CASE("the short PageRank fits 20 lines, and has the IR of the primitives") {
  const std::filesystem::path file = SourceRoot() / "examples/short/pagerank.cpp";
  CHECK(std::ranges::count(ReadFile(file), '\n') <= 20);
  const nlohmann::json differences = nlohmann::json::diff(WithoutPlaces(dsl::LoadProgram(file)),
                                                          WithoutPlaces(dsl::Record("pagerank", PageRankInPrimitives)));
  CHECK(differences.dump() == "[]");
}

}  // namespace
}  // namespace edgemill::test
