// Vertex loops over the vertices that meet a condition.
#include <doctest/doctest.h>

#include "ir/walk.h"
#include "trial.h"

namespace edgemill::test {
namespace {

// An expression's structure, without its nodes' ids and lines.
std::string Spelled(const ir::Program& program, ir::NodeId id) {
  const ir::Node& node = program.expressions[id];
  std::string text = std::to_string(static_cast<int>(node.op)) + ":" + std::to_string(node.index) + "(";
  for (const ir::NodeId operand : node.Operands()) text += Spelled(program, operand);
  return text + ")";
}

std::vector<std::string> SpelledSweep(const ir::Program& program) {
  const ir::Sweep& sweep = *ir::Sweeps(program).at(0);
  return {Spelled(program, sweep.edge_reductions.at(0).terms.at(0)), Spelled(program, sweep.updates.at(0).value),
          Spelled(program, sweep.global_reductions.at(0).terms.at(0))};
}

TEST_CASE("a condition on ActiveVertex is recorded as an If around the body") {
  enum class Form : uint8_t { kIf, kFunction, kProperty };
  const auto written_as = [](Form form) {
    return Try([&](Sketch& s) {
      const auto flag = s.graph.Property<Bool>("flag", [&](Vertex v) { return s.x[v] >= 2; });
      auto total = SumOf<Count>();
      const auto body = [&](VertexIndex i) {
        const Vertex v = GetVertex(i);
        auto sum = SumOf<Count>();
        Neighbors(v, [&](Vertex u) { Reduce(s.x[u], sum); });
        UpdateVertex(s.x[v], sum + 10);
        Reduce(s.x[v], total);
      };
      const auto is_flagged = [&](Vertex v) { return flag[v]; };
      const auto guarded = [&](VertexIndex i) { If(flag[GetVertex(i)], [&] { body(i); }); };
      if (form == Form::kIf) Foreach(ActiveVertex(s.graph), guarded);
      if (form == Form::kFunction) Foreach(ActiveVertex(s.graph, is_flagged), body);
      if (form == Form::kProperty) Foreach(ActiveVertex(s.graph, flag), body);
      s.program.Output("total", total);
    });
  };
  for (const Form form : {Form::kFunction, Form::kProperty}) {
    const Trial trial = written_as(form);
    CHECK(trial["x"] == "0 1 14 10");
    CHECK(trial["total"] == "5");
    CHECK(SpelledSweep(trial.program) == SpelledSweep(written_as(Form::kIf).program));
  }
}

TEST_CASE("a condition on ActiveVertex reads the values that stand when each of its loops begins") {
  const Trial trial = Try([](Sketch& s) {
    Variable<Count> limit = 1;
    const VertexRange low = ActiveVertex(s.graph, [&](Vertex v) { return s.x[v] < limit; });
    const auto raise = [&](VertexIndex i) { UpdateVertex(s.x[GetVertex(i)], s.x[GetVertex(i)] + 10); };
    Foreach(low, raise);
    limit = 3;
    Foreach(low, raise);
    If(limit == 0, [&] { Foreach(ActiveVertex(s.graph, [](Vertex) { return true; }), raise); });
  });
  CHECK(trial["x"] == "10 11 12 3");
}

TEST_CASE("a condition on ActiveVertex combines with the marks for fusion") {
  const Trial trial = Try([](Sketch& s) {
    const auto holding = [&](int value) {
      return ActiveVertex(s.graph, [&s, value](Vertex v) { return s.x[v] == value; });
    };
    const auto set = [&](VertexIndex i) { UpdateVertex(s.x[GetVertex(i)], 9); };
    Foreach(Fuse(holding(0)), set);
    Foreach(Independent(NoFuse(holding(2))), set);
  });
  CHECK(trial["x"] == "9 1 9 3");
  const std::vector<const ir::Sweep*> sweeps = ir::Sweeps(trial.program);
  CHECK(sweeps.at(0)->fusion.request == ir::FusionHints::Request::kFuse);
  CHECK(sweeps.at(1)->fusion.request == ir::FusionHints::Request::kNoFuse);
  CHECK(sweeps.at(1)->fusion.independent);
}

}  // namespace
}  // namespace edgemill::test
