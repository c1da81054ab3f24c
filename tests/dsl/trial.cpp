#include "trial.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/interpreter.h"

namespace edgemill::test {
namespace {

graphs::Graph FiveEdges() { return graphs::GraphFromEdges(4, {{0, 1, 1}, {0, 2, 2}, {1, 2, 3}, {2, 0, 4}, {3, 2, 5}}); }

}  // namespace

std::string FailureOf(const std::function<void(Sketch&)>& describe) {
  const ir::Program program = RecordSketch(describe);
  return reference::Interpret(program, FiveEdges(), api::Bind(program, FiveEdges(), {})).failure.value_or("none");
}

Trial Try(const std::function<void(Sketch&)>& describe, const api::Settings& settings) {
  const auto graph = FiveEdges();
  Trial trial{RecordSketch(describe)};
  const ir::Program& program = trial.program;
  const reference::Reference reference = reference::Interpret(program, graph, api::Bind(program, graph, settings));
  REQUIRE(reference.failure.value_or("") == "");
  const ir::Results& results = reference.results;
  CHECK_FALSE(results.unconverged_loop.has_value());
  for (const auto& [id, column] : results.properties) {
    std::vector<std::string> cells;
    for (const ir::Bits bits : column) cells.push_back(ir::FormatValue(program.properties[id].type, bits));
    trial.shown[program.properties[id].name] = fmt::format("{}", fmt::join(cells, " "));
  }
  for (const auto& [id, bits] : results.variables) {
    trial.shown[program.variables[id].name] = ir::FormatValue(program.variables[id].type, bits);
    if (bits != 0) trial.warnings += program.variables[id].warning;
  }
  ir::ForEachStatement(program.body, [&](const ir::Statement& statement) {
    trial.assigns += std::holds_alternative<ir::Assign>(statement.action) ? 1 : 0;
  });
  return trial;
}

}  // namespace edgemill::test
