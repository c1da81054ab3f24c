#include <fmt/core.h>

#include "ir/passes/join.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

bool FusePair(const Pass& pass, Block& block, size_t first, size_t second, const std::vector<Loop*>& loops) {
  const Sweep earlier = std::get<Sweep>(block[first].action);
  const Sweep later = std::get<Sweep>(block[second].action);
  const size_t variables = pass.program.variables.size();
  Block joined = block;
  Refusal refusal = Join(pass.program, joined, first, second, loops);
  if (!refusal && !pass.ReplaceIfFits(block, std::move(joined), IsForced(earlier, later))) {
    refusal = "the result would not fit the device (Fuse overrides this)";
  }
  if (refusal) {
    pass.program.variables.resize(variables);
    pass.Note(later.where, fmt::format("not fused with the sweep at {}: {}", ToString(earlier.where), *refusal));
    return false;
  }
  const std::string_view guards = earlier.fusion.range == later.fusion.range ? "" : ", with guards for their ranges";
  pass.Note(earlier.where, fmt::format("fused with the sweep at {}{}", ToString(later.where), guards));
  pass.Note(later.where, fmt::format("fused into the sweep at {}{}", ToString(earlier.where), guards));
  return true;
}

void FuseAll(const Pass& pass) {
  ForEachBlock(pass.program, [&](Block& block, const std::vector<Loop*>& loops) {
    for (size_t first = 0; first < block.size(); ++first) {
      if (!std::holds_alternative<Sweep>(block[first].action)) continue;
      std::optional<size_t> second;
      do {
        second = NextSweep(block, first + 1);
      } while (second && FusePair(pass, block, first, *second, loops));
    }
  });
}

}  // namespace

// Asking whether a program fits takes long, so each pair is asked about only if all of them together do not.
void Fuse(const Pass& pass) {
  Program fused = pass.program;
  std::vector<Remark> remarks = pass.remarks;
  FuseAll({pass.name, fused, OptimiseOptions{}, remarks});
  if (Sweeps(fused).size() < Sweeps(pass.program).size() && !pass.Fits(fused) && pass.Fits(pass.program))
    return FuseAll(pass);
  pass.program = std::move(fused);
  pass.remarks = std::move(remarks);
}

}  // namespace edgemill::ir::passes
