#include "tools/generator/check/campaign.h"

#include <fmt/format.h>

#include <cctype>

#include "edgemill/support/error.h"
#include "support/files.h"
#include "tools/generator/check/shrink.h"
#include "tools/generator/emit/source.h"
#include "tools/generator/stored.h"

namespace edgemill::generator {
namespace {

// A shrunk case may go wrong in another value, but must break the same rule.
bool IsSameFailure(const Failure& a, const Failure& b) {
  const auto gist = [](const Failure& failure) {
    std::string text = failure.detail;
    std::erase_if(text, [](unsigned char c) { return std::isdigit(c) != 0; });
    return text.substr(0, failure.kind == FailureClass::kResults ? 8 : 40);
  };
  return a.kind == b.kind && a.level == b.level && gist(a) == gist(b);
}

std::string DescribeSetting(const Case& test) {
  constexpr size_t kEdgesShown = 20;
  std::string text = "// --preset narrow --board " + test.board;
  for (const auto& [name, value] : test.knobs) text += fmt::format(" --tune {}={}", name, value);
  for (const std::string& pass : test.disabled_passes) text += " --no-pass " + pass;
  for (const EdgeList& graph : test.graphs) {
    text += fmt::format("\n// {} vertices, {} edges", graph.vertices, graph.edges.size());
    if (graph.edges.size() > kEdgesShown) continue;
    for (const graphs::Edge& edge : graph.edges)
      text += fmt::format(" ({} {} {})", edge.source, edge.target, edge.weight);
  }
  return text + "\n";
}

}  // namespace

std::string Campaign::Run(std::span<const Case> cases) {
  const std::vector<Outcomes> plain = RunPlain(cases);
  std::string report;
  for (size_t i = 0; i < cases.size(); ++i) report += RunOne(cases[i], plain[i], fmt::format("seed-{}", cases[i].seed));
  return report;
}

std::string Campaign::Run(const std::vector<Instance>& instances) {
  std::vector<Case> cases;
  for (const Instance& instance : instances) cases.push_back(instance.test);
  const std::vector<Outcomes> plain = RunPlain(cases);
  std::string report;
  for (size_t i = 0; i < cases.size(); ++i) {
    const std::string label = fmt::format("{}-seed-{}", instances[i].label, cases[i].seed);
    const std::string difference = Difference(instances[i].expected, plain[i][0][0]);
    failures_ += difference.empty() ? 0 : 1;
    report += difference.empty() ? RunOne(cases[i], plain[i], label)
                                 : fmt::format("{}: against its plain loop, {}\n", label, difference);
  }
  return report;
}

std::string Campaign::RunOne(const Case& test, const Outcomes& plain, const std::string& label) {
  ++cases_;
  programs_ += test.programs.size();
  without_plain_ += test.programs.size() - std::ranges::count_if(test.programs, HasPlainForm);
  for (const Block& program : test.programs) AddFeatures(program, coverage_);
  const uint64_t too_large_before = tally_.too_large;
  std::optional<Failure> failure = Check(test, plain, options_.check, tally_);
  // About one case in twenty is rightly refused at most, so many more show an estimate that has gone wrong.
  if (tally_.too_large > too_large_before && tally_.too_large > 3 + cases_ / 5) {
    ++failures_;
    return fmt::format("{}: {} of {} cases were refused as too large\n", label, tally_.too_large, cases_);
  }
  if (!failure) return "";
  ++failures_;
  const Case smallest = Smallest(test, *failure);
  const std::string source = DescribeSetting(smallest) + DslSource(smallest);
  if (!options_.keep.empty()) {
    std::filesystem::create_directories(options_.keep);
    SaveCase(smallest, options_.keep / (label + ".json"));
    WriteFile(options_.keep / (label + ".cpp"), source);
  }
  return fmt::format("{}: {} ({}): {}\n{}", label, Describe(failure->kind), Describe(failure->level), failure->detail,
                     options_.shrink_time.count() > 0 ? source + "\n" : "");
}

Case Campaign::Smallest(const Case& test, Failure& failure) const {
  const auto deadline = std::chrono::steady_clock::now() + options_.shrink_time;
  Tally uncounted;
  return Shrink(test, [&](const Case& candidate) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    Outcomes plain;
    if (failure.level == Level::kInterpreter) {
      // Recording refuses most invalid programs sooner than the C++ compiler, which refuses the rest.
      const std::optional<Failure> invalid = Check(candidate, {}, {.levels = {}}, uncounted);
      if (invalid && invalid->level == Level::kRecorder) return false;
      try {
        plain = RunPlain({&candidate, 1}).front();
      } catch (const ToolError&) {
        return false;
      }
    }
    const std::optional<Failure> found =
        Check(candidate, plain, {{failure.level}, options_.check.templates}, uncounted);
    if (!found || !IsSameFailure(*found, failure)) return false;
    failure = *found;
    return true;
  });
}

std::string Campaign::Summary() const {
  std::vector<std::string_view> levels;
  for (const Level level : options_.check.levels) levels.push_back(Describe(level));
  std::string text = fmt::format("{} programs in {} cases, {} failed. Levels: {}.\n", programs_, cases_, failures_,
                                 fmt::join(levels, ", "));
  if (without_plain_ > 0)
    text += fmt::format("{} of them use Exp or Log, and were not compared with plain C++.\n", without_plain_);
  if (tally_.too_large > 0)
    text +=
        fmt::format("{} cases are too large for their edges or their board, and have no design.\n", tally_.too_large);
  if (tally_.unanswered > 0)
    text += fmt::format("{} cases were cut short by a sum of weights that is too large.\n", tally_.unanswered);
  if (Tally counts = tally_; !counts.rules.empty()) {
    using enum rtlgen::Rule;
    text += fmt::format(
        "Sweeps with a frontier: {} by change, {} by silence, {} by deafness, {} by dependences. Settling: {} by "
        "deafness, {} by the best term.\n",
        counts.rules[kChanged], counts.rules[kSpeakers], counts.rules[kListeners], counts.rules[kDependences],
        counts.settlings[rtlgen::Settling::kByDeafness], counts.settlings[rtlgen::Settling::kByBestTerm]);
  }
  if (tally_.rtl_runs == 0) return text;
  return text + fmt::format("{} RTL runs took {} cycles; in {}, data exchange took longer than compute.\n",
                            tally_.rtl_runs, tally_.cycles, tally_.exchange_warnings);
}

}  // namespace edgemill::generator
