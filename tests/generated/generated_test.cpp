#include <doctest/doctest.h>

#include <algorithm>
#include <regex>

#include "support/files.h"
#include "tests/common/fixtures.h"
#include "tools/generator/check/campaign.h"
#include "tools/generator/check/shrink.h"
#include "tools/generator/emit/source.h"
#include "tools/generator/make/cases.h"
#include "tools/generator/stored.h"

namespace edgemill::generator {
namespace {

namespace fs = std::filesystem;

Config Configured(const std::string& members) {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "config.json", "{\"version\": 1, " + members + "}");
  return LoadConfig(folder.Path() / "config.json");
}

std::vector<Case> Cases(const Config& config, uint64_t count) {
  const CaseMaker maker(config);
  std::vector<Case> cases;
  while (cases.size() < count) cases.push_back(maker.Make(cases.size() + 1));
  return cases;
}

Features CoverageOf(const std::vector<Case>& cases) {
  Features features;
  for (const Case& test : cases) AddFeatures(Joined(test), features);
  return features;
}

CheckOptions Also(const Levels& levels) {
  CheckOptions options;
  options.levels.insert(levels.begin(), levels.end());
  return options;
}

TEST_CASE("generated programs agree at the software levels") {
  Campaign campaign({.shrink_time = std::chrono::seconds(10)});
  CHECK(campaign.Run(Cases(LoadConfig(), 25)) == "");
  CHECK_CONTAINS(campaign.Summary(), "150 programs in 25 cases, 0 failed");
}

TEST_CASE("generated programs agree as DSL source and in RTL, run after run from a random state") {
  Campaign campaign({Also({Level::kSource, Level::kLint, Level::kRtl})});
  CHECK(campaign.Run(Cases(Configured(R"("programs_per_case": 4)"), 1)) == "");
  CHECK_CONTAINS(campaign.Summary(), "3 RTL runs");
}

TEST_CASE("generated programs agree on the scheduled engine") {
  Config config = LoadConfig(test::SourceRoot() / "tools/generator/scheduled.json");
  config.programs_per_case = 4;
  Campaign campaign({Also({Level::kLint, Level::kRtl})});
  CHECK(campaign.Run(Cases(config, 2)) == "");
  CHECK_CONTAINS(campaign.Summary(), "8 programs in 2 cases, 0 failed");
}

TEST_CASE("generated traversals take every rule, and agree in the model of thin sweeps and in RTL") {
  Config config = LoadConfig(test::SourceRoot() / "tools/generator/traversals.json");
  config.vertices = 80;
  config.edges = 200;
  Tally tally;
  for (const Case& test : Cases(config, 8))
    CHECK(Check(test, {}, {.levels = {Level::kFrontiers}}, tally).value_or(Failure{}).detail == "");
  CHECK(tally.rules.size() == 4);
  CHECK(tally.settlings.size() == 2);

  config = LoadConfig(test::SourceRoot() / "tools/generator/traversals.json");
  config.programs_per_case = 3;
  CHECK(Campaign({Also({Level::kLint, Level::kRtl})}).Run(Cases(config, 1)) == "");
}

TEST_CASE("generated errands, edge properties and vectors agree at the software levels") {
  const Config config = LoadConfig(test::SourceRoot() / "tools/generator/errands.json");
  Campaign campaign({.shrink_time = std::chrono::seconds(10)});
  CHECK(campaign.Run(Cases(config, 40)) == "");
  Features required = Required(config);
  required.erase(Aspect::kOperation);
  CHECK_CONTAINS(CoverageReport(campaign.Coverage(), required), "is sufficient");
  CHECK(campaign.Run(Cases(LoadConfig(test::SourceRoot() / "tools/generator/partitioned.json"), 8)) == "");
}

TEST_CASE("generated errands agree as DSL source and in RTL, and survive being kept") {
  const CaseMaker maker(LoadConfig(test::SourceRoot() / "tools/generator/errands.json"));
  const auto has_everything = [](const std::string& source) {
    return std::ranges::all_of(
        std::array{"MostFrequentOf", "CommonNeighbors", "IsRepeat", "ReduceInto", "UpdateEdge", "Matrix<", "_type{"},
        [&](const char* feature) { return source.find(feature) != std::string::npos; });
  };
  Case made = maker.Make(1);
  while (!has_everything(DslSource(made))) made = maker.Make(made.seed + 1);
  const TemporaryDirectory folder;
  SaveCase(made, folder.Path() / "case.json");
  const std::vector<Case> cases{LoadCase(folder.Path() / "case.json")};
  CHECK(DslSource(cases[0]) == DslSource(made));

  Campaign campaign({Also({Level::kSource, Level::kLint, Level::kRtl})});
  CHECK(campaign.Run(cases) == "");
  CHECK_CONTAINS(campaign.Summary(), "3 RTL runs");
}

TEST_CASE("the convolution template equals its plain loop") {
  const std::vector<Instance> instances = Instantiate("convolution", {{"N", {1, 70, 60}}, {"K", {2, 9, 7}}}, 1);
  REQUIRE(instances.size() == 4);
  CHECK(instances.back().label == "convolution-K9-N61");
  CHECK(Campaign({Also({Level::kRtl})}).Run(instances) == "");

  Instance wrong = instances.back();
  ++wrong.expected["c"][60];
  CHECK_CONTAINS(Campaign({}).Run({wrong}), "against its plain loop, c[60]");
  test::CheckMessage(test::ErrorFrom([] {
                       Instantiate("convolution", {{"M", {}}}, 1);
                     }),
                     "there is no parameter 'M'; choose from K, N");
  test::CheckMessage(test::ErrorFrom([] {
                       Instantiate("convolution", {{"N", {1, 9, 0}}}, 1);
                     }),
                     "the range of N needs 1 <= low <= high, and a step of 1 or more");
}

TEST_CASE("kept failures stay fixed") {
  for (const auto& [folder, options] :
       {std::pair{"software", Also({})}, {"lint", Also({Level::kLint})}, {"rtl", Also({Level::kLint, Level::kRtl})}}) {
    std::vector<Case> cases;
    for (const fs::path& file : fs::recursive_directory_iterator(test::SourceRoot() / "tests/generated/regressions")) {
      if (file.parent_path().filename() == folder) cases.push_back(LoadCase(file));
    }
    if (!cases.empty()) CHECK(Campaign({options}).Run(cases) == "");
  }
}

TEST_CASE("every shipped configuration makes valid programs") {
  for (const char* name : {"deep.json", "pairs.json", "scheduled.json", "traversals.json", "wide.json"}) {
    Tally tally;
    const Case test = CaseMaker(LoadConfig(test::SourceRoot() / "tools/generator" / name)).Make(1);
    CHECK(Check(test, {}, {.levels = {Level::kDesign}}, tally).value_or(Failure{}).detail == "");
  }
}

TEST_CASE("a seed gives one case, which survives being kept") {
  const Case test = CaseMaker(LoadConfig()).Make(7);
  CHECK(DslSource(test) == DslSource(Cases(LoadConfig(), 7).back()));
  CHECK(DslSource(test) != DslSource(CaseMaker(LoadConfig()).Make(8)));

  const TemporaryDirectory folder;
  SaveCase(test, folder.Path() / "case.json");
  const Case kept = LoadCase(folder.Path() / "case.json");
  CHECK(DslSource(kept) == DslSource(test));
  CHECK(kept.knobs == test.knobs);
  CHECK(kept.graphs.at(0).edges.size() == test.graphs[0].edges.size());
}

TEST_CASE("a configuration bounds what is made, and says when it is enough") {
  const Config config = Configured(R"(
      "operations": {"Add": 1, "Xor": 1, "Cast": 1, "Less": 1}, "types": ["Bool", "UInt<8>", "Int<8>"],
      "reducers": ["Sum", "Or"], "dependences": ["neighbor"],
      "grammar": {"program": {"sweep": 2, "repeat": 1}, "loop": {"sweep": 1}, "sweep": {"edges": 1}, "edges": {"reduce": 1}})");
  const Features required = Required(config);
  CHECK(required.at(Aspect::kPair).contains("Xor(Less)"));
  CHECK(!required.at(Aspect::kPair).contains("Add(Less)"));
  CHECK_CONTAINS(CoverageReport({}, required), "pairs        0 of 15, lacking Add(Add)");

  const Features reached = CoverageOf(Cases(config, 30));
  CHECK_CONTAINS(CoverageReport(reached, required), "is sufficient");
  for (const Aspect aspect : {Aspect::kOperation, Aspect::kReducer, Aspect::kDependence})
    CHECK(reached.at(aspect) == required.at(aspect));
  CHECK(!reached.at(Aspect::kNesting).contains("loop(repeat)"));
}

TEST_CASE("a bad configuration is refused by name") {
  for (const auto& [members, message] :
       {std::pair{R"("typs": [])", "there is no member 'typs'; see …/tools/generator/default.json"},
        {R"("types": ["UInt<65>"])", "'UInt<65>' is not a type; write it as in UInt<8> or Fixed<4,12>"},
        {R"("operations": {"Pow": 0})", "there is no operation 'Pow'; tools/generator/errands.json lists them all"},
        {R"("vertices": 0)", "'vertices' must be a list with an entry, or a number from 1 to 1,000,000"},
        {R"("knobs": {"banks": [3]})",
         "knobs: banks=3 is impossible: it takes a power of two from 2 to 128. The nearest is banks=4"},
        {R"("grammar": {"program": {"update": 1}})", "'update' cannot stand in 'program'; remove it from that rule"},
        {R"("version": 2)", R"(only version 1 can be read; write "version": 1)"}}) {
    test::CheckMessage(test::ErrorFrom([text = members] { Configured(text); }), std::string("config.json: ") + message);
  }
}

TEST_CASE("a wrong result is found, classed and placed") {
  const std::vector<Case> cases = Cases(LoadConfig(), 1);
  Outcomes plain = RunPlain(cases).front();
  plain[2][1].rbegin()->second.back() ^= 1;
  Tally tally;
  const std::optional<Failure> failure = Check(cases[0], plain, {}, tally);
  REQUIRE(failure);
  CHECK(failure->kind == FailureClass::kResults);
  CHECK(failure->level == Level::kInterpreter);
  CHECK_CONTAINS(failure->detail, "on graph 1, " + plain[2][1].rbegin()->first);
}

TEST_CASE("a few cases may be too large for their board, but not most") {
  const TemporaryDirectory folder;
  Case crowded = Instantiate("convolution", {}, 5).front().test;
  crowded.board = folder.Path() / "small.json";
  WriteFile(crowded.board, std::regex_replace(ReadFile(test::SourceRoot() / "boards/xcvu9p.json"),
                                              std::regex(R"("lut": 394080)"), R"("lut": 48000)"));
  Campaign campaign({.check = {{Level::kDesign}}});
  CHECK(campaign.Run(std::vector(3, crowded)) == "");
  CHECK(campaign.Run(std::vector(1, crowded)) == "seed-5: 4 of 4 cases were refused as too large\n");
  CHECK(campaign.Failures() == 1);
}

TEST_CASE("broken Verilog is classed, and its case is kept") {
  const TemporaryDirectory folder;
  const std::string counter = ReadFile(test::SourceRoot() / "templates/stream/em_counter.v");
  const std::vector<Case> cases{Instantiate("convolution", {}, 5).front().test};
  for (const auto& [line, message] : {std::pair{"wire;", "seed-5: output does not parse (lint)"},
                                      {"wire [1:0] narrow = 3'd7;", "seed-5: output breaks a static rule (lint)"}}) {
    WriteFile(folder.Path() / "em_counter.v", std::string(counter).insert(counter.rfind("endmodule"), line));
    CHECK_CONTAINS(Campaign({.check = {{Level::kLint}, folder.Path()}, .keep = folder.Path()}).Run(cases), message);
  }
  CHECK(DslSource(LoadCase(folder.Path() / "seed-5.json")) == DslSource(cases[0]));
}

TEST_CASE("shrinking leaves a small valid case that still fails") {
  const auto fails = [](const Case& test) {
    Tally tally;
    return DslSource(test).find("weights[e]") != std::string::npos && test.graphs[0].edges.size() >= 2 &&
           !Check(test, {}, {.levels = {}}, tally);
  };
  const std::vector<Case> cases = Cases(LoadConfig(), 5);
  const auto large = std::ranges::find_if(cases, fails);
  REQUIRE(large != cases.end());
  const Case small = Shrink(*large, fails);
  CHECK(fails(small));
  CHECK(small.programs.size() == 1);
  CHECK(small.graphs.size() == 1);
  CHECK(small.graphs[0].edges.size() == 2);
  CHECK(4 * DslSource(small).size() < DslSource(*large).size());
}

}  // namespace
}  // namespace edgemill::generator
