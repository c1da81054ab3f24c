// Takes a case through the compiler, and compares each level with the one before.
#pragma once

#include <filesystem>
#include <optional>

#include "rtlgen/frontier/derive.h"
#include "tools/generator/emit/plain.h"

namespace edgemill::generator {

enum class Level : uint8_t {
  kRecorder,
  kInterpreter,  // Against plain C++.
  kSavedIr,
  kOptimiser,
  kFrontiers,  // Thin sweeps, in a model.
  kSource,     // The printed DSL, through the C++ compiler.
  kDesign,     // Lowering and Verilog generation.
  kModel,      // The cycle model's values and, beside the RTL, its cycles.
  kLint,
  kRtl,
  kSpeed  // Cycles, against the design with no pass.
};
using Levels = std::set<Level>;

inline const Levels kSoftwareLevels{Level::kInterpreter, Level::kSavedIr, Level::kOptimiser,
                                    Level::kFrontiers,   Level::kDesign,  Level::kModel};

// The classes of Alymova et al. Their fifth, data exchange that outlasts compute, is only counted.
enum class FailureClass : uint8_t { kSyntax, kStaticRule, kResults, kSlower };

std::string_view Describe(Level level);
std::string_view Describe(FailureClass kind);

struct Failure {
  FailureClass kind;
  Level level;
  std::string detail;
};

struct Tally {
  uint64_t rtl_runs = 0;
  uint64_t cycles = 0;
  uint64_t exchange_warnings = 0;
  uint64_t too_large = 0;   // Cases that have no design, since their edges or their board would not hold them.
  uint64_t unanswered = 0;  // Cases that were cut short, since a sum of whole weights grew too large to be exact.
  // The sweeps that took each at Level::kFrontiers.
  std::map<rtlgen::Rule, uint64_t> rules;
  std::map<rtlgen::Settling, uint64_t> settlings;
};

struct CheckOptions {
  Levels levels = kSoftwareLevels;
  std::filesystem::path templates;  // Verilog files here replace the design's own of the same name.
};

// The first failure. `plain` is needed only for Level::kInterpreter.
std::optional<Failure> Check(const Case& test, const Outcomes& plain, const CheckOptions& options, Tally& tally);

// Whether what a float sum that rounds can reach may differ a little.
enum class Rounding : uint8_t { kSame, kMayDiffer };

// The first entry of `expected` that `actual` lacks or differs in, in words; empty if there is none.
std::string Difference(const Outcome& expected, const Outcome& actual, Rounding rounding = Rounding::kSame);

}  // namespace edgemill::generator
