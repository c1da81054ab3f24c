#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "tools/generator/check/campaign.h"
#include "tools/generator/emit/source.h"
#include "tools/generator/make/cases.h"
#include "tools/generator/stored.h"

namespace edgemill::generator {
namespace {

// Each build of plain C++ first spends half a second on headers.
constexpr size_t kCasesPerBuild = 20;

struct Flags {
  std::string config;
  uint64_t seed = 1;
  uint64_t programs = 120;
  bool until_sufficient = false;
  bool fail_fast = false;
  bool print = false;
  std::vector<std::string> replayed;
  std::string template_name;
  std::vector<std::tuple<std::string, uint32_t, uint32_t, uint32_t>> ranges;
  uint32_t shrink_seconds = 60;
  CampaignOptions campaign{.keep = "failures"};
};

void AddFlags(CLI::App& app, Flags& flags) {
  const auto add_levels = [&](const char* name, const Levels& added, const char* help) {
    app.add_flag_callback(
        name, [&flags, added] { flags.campaign.check.levels.insert(added.begin(), added.end()); }, help);
  };
  app.option_defaults()->always_capture_default();
  app.add_option("--config", flags.config, "JSON whose members replace those of default.json");
  app.add_option("--seed", flags.seed, "Of the first case; the rest count up");
  app.add_option("--programs", flags.programs, "At least this many");
  app.add_flag("--until-sufficient", flags.until_sufficient, "Go on until the coverage is sufficient");
  add_levels("--source", {Level::kSource}, "Also compile each case's printed DSL source");
  add_levels("--rtl", {Level::kLint, Level::kRtl}, "Also lint and simulate each case");
  add_levels("--speed", {Level::kLint, Level::kRtl, Level::kSpeed},
             "As --rtl, and compare cycles with the unoptimised design");
  app.add_option("--replay", flags.replayed, "Check these kept cases instead");
  auto* name = app.add_option("--template", flags.template_name, "Check this template instead: convolution");
  app.add_option("--range", flags.ranges, "A template's parameter")->type_name("NAME LOW HIGH STEP")->needs(name);
  app.add_option("--shrink", flags.shrink_seconds, "Seconds to spend shrinking each failure");
  app.add_option("--keep", flags.campaign.keep, "The folder for failures");
  app.add_flag("--fail-fast", flags.fail_fast, "Stop after a failure");
  app.add_flag("--print", flags.print, "Only print the first case's DSL source");
}

void Show(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

void Generate(const Flags& flags, Campaign& campaign) {
  const Config config = LoadConfig(flags.config);
  const CaseMaker maker(config);
  const Features required = Required(config);
  const uint64_t wanted = (flags.programs + config.programs_per_case - 1) / config.programs_per_case;
  const size_t per_build = flags.campaign.check.levels.contains(Level::kRtl) ? 1 : kCasesPerBuild;
  for (uint64_t made = 0; made < wanted || (flags.until_sufficient && !IsSufficient(campaign.Coverage(), required));) {
    std::vector<Case> cases;
    do cases.push_back(maker.Make(flags.seed + made++));
    while (cases.size() < per_build && made != wanted);
    Show(campaign.Run(cases));
    fmt::print(stderr, "Checked seeds {} to {}\n", flags.seed, cases.back().seed);
    if (flags.fail_fast && campaign.Failures() > 0) break;
  }
  Show("Coverage:\n" + CoverageReport(campaign.Coverage(), required));
}

int Run(int argc, char** argv) {
  CLI::App app("Checks generated programs at every level of the compiler; see docs/testing.md");
  Flags flags;
  AddFlags(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (flags.print) {
    Show(DslSource(CaseMaker(LoadConfig(flags.config)).Make(flags.seed)));
    return 0;
  }
  flags.campaign.shrink_time = std::chrono::seconds(flags.shrink_seconds);
  Campaign campaign(flags.campaign);
  if (!flags.template_name.empty()) {
    std::map<std::string, Range> ranges;
    for (const auto& [name, low, high, step] : flags.ranges) ranges[name] = {low, high, step};
    Show(campaign.Run(Instantiate(flags.template_name, ranges, flags.seed)));
  } else if (!flags.replayed.empty()) {
    std::vector<Case> cases;
    for (const std::string& file : flags.replayed) cases.push_back(LoadCase(file));
    Show(campaign.Run(cases));
  } else {
    Generate(flags, campaign);
  }
  Show(campaign.Summary());
  return campaign.Failures() == 0 ? 0 : 1;
}

}  // namespace
}  // namespace edgemill::generator

int main(int argc, char** argv) {
  try {
    return edgemill::generator::Run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
