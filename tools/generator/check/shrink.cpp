#include "tools/generator/check/shrink.h"

#include <algorithm>
#include <utility>

namespace edgemill::generator {
namespace {

// Edits its case in place, and undoes each edit that loses the failure.
class Shrinker {
 public:
  Shrinker(Case test, const std::function<bool(const Case&)>& still_fails)
      : test_(std::move(test)), still_fails_(still_fails) {}

  Case Run() {
    do {
      has_shrunk_ = false;
      DropRuns(test_.programs, 1);
      DropRuns(test_.graphs, 1);
      for (Block& program : test_.programs) DropStatements(program);
      for (Block& program : test_.programs)
        ForEachStatement(program, [&](Statement& statement) { Simplify(statement); });
      for (EdgeList& graph : test_.graphs) Simplify(graph);
      if (!test_.disabled_passes.empty()) Try(test_.disabled_passes, {});
      if (test_.board != target::kDefaultBoard) Try(test_.board, target::kDefaultBoard);
      if (test_.stall_probability > 0) Try(test_.stall_probability, 0.0);
    } while (has_shrunk_);
    for (const auto& [name, value] : std::map(test_.knobs)) {
      auto fewer = test_.knobs;
      // Without a capacity, a simulator has a whole device's RAM to fill.
      if (name != "chip_vertices" && fewer.erase(name) > 0) Try(test_.knobs, fewer);
    }
    return std::move(test_);
  }

 private:
  template <typename Part>
  bool Try(Part& part, std::type_identity_t<Part> smaller) {
    std::swap(part, smaller);
    if (still_fails_(test_)) return has_shrunk_ = true;
    std::swap(part, smaller);
    return false;
  }

  // Halves first, then quarters, down to single items.
  template <typename Item>
  void DropRuns(std::vector<Item>& items, size_t least) {
    for (size_t run = items.size() - std::min(items.size(), least); run > 0; run /= 2) {
      for (size_t start = 0; start + run <= items.size() && items.size() >= least + run;) {
        std::vector<Item> fewer = items;
        fewer.erase(fewer.begin() + start, fewer.begin() + start + run);
        if (!Try(items, std::move(fewer))) start += run;
      }
    }
  }

  // From the end, since later statements use earlier ones.
  void DropStatements(Block& block) {
    for (size_t i = block.size(); i-- > 0;) {
      const auto replaced = [&](const Block& with) {
        Block changed = block;
        changed.insert(changed.erase(changed.begin() + i), with.begin(), with.end());
        return changed;
      };
      if (Try(block, replaced({}))) continue;
      const bool can_unwrap = block[i].action == Action::kIf || IsLoop(block[i]);
      if (can_unwrap && Try(block, replaced(block[i].body))) continue;
      if (block[i].action != Action::kRecord) DropStatements(block[i].body);
      DropStatements(block[i].otherwise);
    }
  }

  void Simplify(Statement& statement) {
    ForEachExpr(statement.values, [&](Expr& expr) {
      if (expr.form == Form::kConstant) return;
      if (Try(expr, Constant(expr.type, expr.type == ir::kVertex ? ir::kNoVertex : 0))) return;
      // Only a direct operand: a deeper one could escape the cast that bounds a count or keeps a float sum exact.
      for (const Expr& operand : std::vector(expr.operands)) {
        if (operand.type == expr.type && Length(operand) == Length(expr) && Try(expr, operand)) return;
      }
    });
  }

  void Simplify(EdgeList& graph) {
    DropRuns(graph.edges, 0);
    uint32_t used = 1;
    for (const graphs::Edge& edge : graph.edges) used = std::max({used, edge.source + 1, edge.target + 1});
    while (used < graph.vertices && Try(graph.vertices, (used + graph.vertices) / 2)) {
    }
  }

  Case test_;
  const std::function<bool(const Case&)>& still_fails_;
  bool has_shrunk_ = false;
};

}  // namespace

Case Shrink(Case test, const std::function<bool(const Case&)>& still_fails) {
  return Shrinker(std::move(test), still_fails).Run();
}

}  // namespace edgemill::generator
