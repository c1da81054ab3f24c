#include "ir/passes/optimise.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/verify.h"

namespace edgemill::ir {
namespace passes {

void Pass::Note(const SourceLine& loop, std::string text) const {
  const Remark remark{loop, std::string(name), std::move(text)};
  if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
}

bool Pass::ReplaceIfFits(Block& block, Block changed, bool forced) const {
  block.swap(changed);
  if (forced || Fits(program)) return true;
  block.swap(changed);
  if (Fits(program)) return false;
  block.swap(changed);
  return true;
}

}  // namespace passes
namespace {

struct NamedPass {
  std::string_view name;
  void (*run)(const passes::Pass&);
};

constexpr NamedPass kFold{"fold", passes::Fold};
constexpr NamedPass kCse{"cse", passes::ShareCommon};
constexpr NamedPass kDeadCode{"dead-code", passes::RemoveDeadCode};
constexpr NamedPass kUnmask{"unmask", passes::Unmask};
constexpr NamedPass kFuse{"fuse", passes::Fuse};
constexpr NamedPass kRotate{"rotate", passes::Rotate};
constexpr NamedPass kNarrow{"narrow", passes::Narrow};
constexpr NamedPass kStrength{"strength", passes::ReduceStrength};
constexpr NamedPass kHoistVertex{"hoist-vertex", passes::HoistToVertices};
constexpr NamedPass kHoistInitial{"hoist-initial", passes::HoistToInitialValues};
constexpr NamedPass kHoistScalar{"hoist-scalar", passes::HoistScalars};

// clang-format off
constexpr std::array kOrder{
    // What is dead or merely a copy must not stand in fusion's way.
    kFold, kCse, kFold, kDeadCode, kUnmask, kFuse, kRotate, kFold, kDeadCode,
    // Hoisting weighs operations at their final cost.
    kNarrow, kFold, kStrength, kFold, kCse, kDeadCode, kHoistVertex,
    // Rotation and hoisting leave new sweeps before loops.
    kHoistInitial, kFuse, kFold, kCse, kDeadCode,
    // Last, since fusion puts scalars back in the lanes.
    kHoistScalar, kCse, kFold, kDeadCode};
// clang-format on

void RunPass(const NamedPass& pass, const OptimiseOptions& options, Optimised& result) {
  pass.run({pass.name, result.program, options, result.remarks});
  passes::Compact(result.program);
  try {
    Verify(result.program);
  } catch (const InternalError& error) {
    throw InternalError(fmt::format("after the pass {0}: {1}; --no-pass {0} avoids it", pass.name, error.what()));
  }
}

}  // namespace

std::vector<std::string> PassNames() {
  std::vector<std::string> names;
  for (const NamedPass& pass : kOrder) {
    if (std::ranges::count(names, pass.name) == 0) names.emplace_back(pass.name);
  }
  return names;
}

Optimised Optimise(const Program& program, const OptimiseOptions& options) {
  Verify(program);
  Optimised result{program, {}};
  // Runs are checked against the program as it was written.
  result.program.expressions.DropChecks();
  passes::Compact(result.program);
  for (const NamedPass& pass : kOrder) {
    if (!options.disabled.contains(std::string(pass.name))) RunPass(pass, options, result);
  }
  return result;
}

}  // namespace edgemill::ir
