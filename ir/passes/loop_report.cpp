#include <fmt/core.h>

#include "ir/errands.h"
#include "ir/passes/optimise.h"

namespace edgemill::ir {
namespace {

std::string_view Title(const Sweep& sweep) {
  if (!sweep.ReadsEdges()) return "vertex sweep";
  if (sweep.direction == Direction::kBoth) return "sweep over in- and out-edges";
  return sweep.direction == Direction::kIn ? "sweep over in-edges" : "sweep over out-edges";
}

class Report {
 public:
  explicit Report(const std::vector<Remark>& remarks) : remarks_(remarks), shown_(remarks.size()) {}

  std::string Of(const Program& source) {
    AddBlock(source.body, "");
    std::string rest;
    for (size_t i = 0; i < remarks_.size(); ++i) rest += shown_[i] ? "" : Line(i, "");
    return rest.empty() ? text_ : text_ + "elsewhere\n" + rest;
  }

 private:
  std::string Line(size_t i, const std::string& indent) const {
    return fmt::format("{}  - {}: {}\n", indent, remarks_[i].pass, remarks_[i].text);
  }

  void AddEntry(const SourceLine& where, std::string_view title, const std::string& indent) {
    std::string lines;
    for (size_t i = 0; i < remarks_.size(); ++i) {
      if (remarks_[i].loop != where) continue;
      // A function that is called twice gives two sweeps on one line.
      lines = shown_[i] ? indent + "  - see this line above\n" : lines + Line(i, indent);
      shown_[i] = true;
    }
    text_ += fmt::format("{}{}: {}\n", indent, ToString(where), title);
    text_ += lines.empty() ? indent + "  - nothing to fuse, rotate or hoist\n" : lines;
  }

  void AddBlock(const Block& block, const std::string& indent) {
    for (const Statement& statement : block) {
      if (const auto* sweep = std::get_if<Sweep>(&statement.action)) AddEntry(sweep->where, Title(*sweep), indent);
      if (const auto* errand = std::get_if<Errand>(&statement.action))
        text_ += fmt::format("{}{}: errand that {}\n", indent, ToString(errand->where), Purpose(*errand));
      if (const auto* loop = std::get_if<Loop>(&statement.action)) {
        AddEntry(loop->where, loop->is_over_elements ? "loop over elements" : "loop", indent);
        AddBlock(loop->body, indent + "  ");
      }
    }
  }

  const std::vector<Remark>& remarks_;
  std::vector<bool> shown_;
  std::string text_;
};

}  // namespace

std::string LoopReport(const Program& source, const std::vector<Remark>& remarks) { return Report(remarks).Of(source); }

}  // namespace edgemill::ir
