// Means, fronts and pages, from rows made by hand.
#include <doctest/doctest.h>

#include <set>

#include "bench/charts/charts.h"
#include "bench/cpu/baseline.h"
#include "bench/cpu/threads.h"
#include "bench/data_folder.h"
#include "bench/explore/front.h"
#include "bench/page.h"
#include "bench/runs_json.h"
#include "bench/sources.h"
#include "bench/suite_report.h"
#include "dsl/load_program.h"
#include "graphs/read.h"
#include "graphs/text/table.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::bench {
namespace {

using doctest::Approx;
using test::CheckMessage;
using test::ErrorFrom;

Measurement Row(const std::string& graph, double mteps) {
  return {.program = "sum",
          .graph = graph,
          .design = "fast",
          .mteps = {.per_iteration = 10 * mteps, .per_run = mteps},
          .milliseconds = 1 / mteps,
          .schedule = ir::Schedule{.preset = ir::Preset::kFast, .channels = 4, .edge_lanes = 26},
          .timing = rtlgen::Timing::kMet,
          .board = "xcvu9p",
          .channel_gb_s = 19.2,
          .edges_processed = 50'000,
          .total_cycles = 1000,
          .memory_bytes = 150'000,
          .modules = std::vector<api::Shares>(17, {0.5, 0.3, 0.2}),
          .bottleneck = "bank_scheduler"};
}

// The text of an XML document, which must be well formed.
std::string TextOf(const std::string& xml) {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "chart.svg", xml);
  return RunTool({{"xmllint", "--xpath", "string(/)", "chart.svg"}, folder.Path(), "libxml2-utils"});
}

TEST_CASE("graphs get a geometric mean, and sources a harmonic one") {
  std::vector rows{Row("a", 100), Row("b", 400)};
  CHECK(*GeometricMeans(rows).at(0).mteps.per_run == Approx(200));
  CHECK_FALSE(GeometricMeans(rows).at(0).mteps.graph500);
  rows[1].modules[0].busy = 1;
  CHECK(*OverSources(rows).mteps.per_run == Approx(160));
  CHECK(OverSources(rows).modules[0].busy == Approx(0.8 * 0.5 + 0.2 * 1));

  rows[1].status = Outcome::kMismatch;
  rows[1].mteps = {};
  CHECK(GeometricMeans(rows).empty());
  CHECK(OverSources(rows).status == Outcome::kMismatch);
  CHECK_FALSE(OverSources(rows).mteps.per_run);
}

TEST_CASE("one program's bars all count edges the same way") {
  std::vector rows{Row("a", 100), Row("b", 400)};
  CHECK_CONTAINS(TextOf(MtepsBars(rows)), "4,000 (simulated, timing met)");
  rows[0].mteps.per_iteration.reset();
  const std::string text = TextOf(MtepsBars(rows));
  CHECK_CONTAINS(text, "per_run");
  CHECK_CONTAINS(text, "\n400 (simulated, timing met)");
}

TEST_CASE("a long label keeps its end, and whole letters") {
  const std::vector rows{Row("/a/long/way/down/städte-und-strassen.csv", 100)};
  CHECK_CONTAINS(TextOf(MtepsBars(rows)), "...dte-und-strassen.csv");
}

TEST_CASE("the roof is the lanes, the ports or the memory, whichever is least") {
  Measurement run = Row("a", 100);
  CHECK(RoofOf(run).At(1) == 4 * 26 * 200);
  CHECK(RoofOf(run).At(0.25) == 4 * 16 * 200);
  CHECK_CONTAINS(TextOf(Roofline({&run, 1})), "10,000 million edges a second, 59% of its roof");
  run.channel_gb_s = 8;
  CHECK(RoofOf(run).At(0.25) == 8000);
  run.beat.bits = 256;
  CHECK(RoofOf(run).At(0.25) == 32 * 200);
}

TEST_CASE("a user's text stays text") {
  const std::string name = "=<script>\"a\", b&";
  std::vector rows{Row(name, 100), Row("\xff\x01", 0.004)};
  for (const std::string& chart : {MtepsBars(rows), Roofline(rows)}) CHECK_CONTAINS(TextOf(chart), name);
  const std::string page = SuitePage(rows);
  for (const char* foreign : {"<script", "href=", "src=", "url("}) CHECK(page.find(foreign) == std::string::npos);
  CHECK_CONTAINS(page, "does not compare directly");

  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "rows.csv", SuiteCsv({rows.data(), 1}));
  CHECK_CONTAINS(ReadFile(folder.Path() / "rows.csv"), ",\"'=<script>");
  graphs::TableReader table(graphs::Input::Open(folder.Path() / "rows.csv"));
  REQUIRE((table.Next() && table.Next()));
  CHECK(std::string(table.Cells()[1]) == name);
}

TEST_CASE("a run's page shows its 17 modules, or why it has none") {
  const ir::Program program = dsl::LoadProgram("bfs");
  const rtlgen::Design design = rtlgen::CompileDesign(program, {{ir::Preset::kPaper}});
  const graphs::Graph graph = graphs::ReadGraph("grid:4");
  api::Run run = api::RunReference(program, graph, {});
  const auto page = [&](const rtlgen::Design* hardware) {
    return RunPage(
        {program, hardware, hardware ? api::Backend::kRtl : api::Backend::kReference, "grid:4", {}, graph, {}, run});
  };
  CHECK_CONTAINS(page(nullptr), "no cycles to show");

  run.verified = true;
  run.hardware = {.counters = {.cycles = {10, 100, 10, 120}, .bytes_read = 4096}, .timing = rtlgen::Timing::kMet};
  run.hardware->counters.modules.at(16) = {.busy = 60, .blocked = 25};
  for (const char* part : {"96 (simulated, timing met)", "Roofline", "vertex update", "60 / 25 / 15%"})
    CHECK_CONTAINS(page(&design), part);
  run.hardware->timing = rtlgen::Timing::kFailed;
  CHECK(page(&design).find("96 (simulated") == std::string::npos);

  run.verified = false;
  run.status = api::Status::kHung;
  run.problems = {"nothing moved"};
  CHECK_CONTAINS(page(&design), "nothing moved");
  CHECK(page(&design).find("Roofline") == std::string::npos);
}

TEST_CASE("a report that is newer, or is none, is refused") {
  CheckMessage(ErrorFrom([] { FromReport(R"({"schema": 2})", "r.json"); }),
               "r.json: this report was written by a newer Edgemill; upgrade to read it");
  CheckMessage(ErrorFrom([] { FromReport("[1]", "r.json"); }),
               "r.json: this is not the report of a run (…); delete it, and run again");
}

TEST_CASE("the front holds what nothing beats, and no design that failed") {
  std::vector<SweepPoint> points;
  for (const auto& [lut, mteps] : {std::pair(30., 300.), {10, 90}, {10, 100}, {20, 100}, {40, 250}, {5, 900}, {1, 999}})
    points.push_back({.simulated = {.all = Row("g", mteps)}, .resources = {.lut = lut, .dsp = 100 - lut}});
  points[5].simulated.all.mteps = {};  // As for a design that has failed timing.
  points[6].simulated.all = {.status = Outcome::kMismatch};
  const Front front(points, kResources.front());
  CHECK(front.Members() == std::vector<const SweepPoint*>{&points[2], &points[0]});
  CHECK(front.Best() == &points[0]);
  CHECK(Front(points, kResources.back()).Members() == std::vector<const SweepPoint*>{&points[4], &points[0]});
  CHECK_CONTAINS(TextOf(FrontChart(front)), "2. fast: 300 (simulated, timing met)");

  points[0].over_budget = true;
  CHECK(Front(points, kResources.front()).Best() == &points[0]);
  points[0].simulated.all.timing = rtlgen::Timing::kUnchecked;
  CHECK(Front(points, kResources.front()).Best() == &points[4]);
}

TEST_CASE("seeded sources are distinct, and have an edge to another vertex") {
  const graphs::Graph small = graphs::GraphFromEdges(5, {{0, 0}, {1, 1}, {1, 2}, {3, 2}});
  const std::vector<uint32_t> all = SeededSources(small, 16, 1);
  CHECK(std::multiset(all.begin(), all.end()) == std::multiset<uint32_t>{1, 3});
  const graphs::Graph grid = graphs::ReadGraph("grid:10");
  std::vector<uint32_t> many = SeededSources(grid, 60, 1);
  CHECK(std::set(many.begin(), many.end()).size() == 60);
  CHECK(many != SeededSources(grid, 60, 2));
  many.resize(4);
  CHECK(many == SeededSources(grid, 4, 1));
}

TEST_CASE("graphs are found in a folder by name") {
  const TemporaryDirectory data;
  std::filesystem::create_directory(data.Path() / "snap");
  const std::vector<std::string> files{data.Path() / "email-Eu-core.txt", data.Path() / "snap/wiki-Vote.txt.gz",
                                       data.Path() / "soc-Epinions1.csr", data.Path() / "snap/soc-Slashdot0902.txt"};
  for (const std::string& file : files) WriteFile(file, "");
  WriteFile(data.Path() / "wiki-Vote-readme.txt", "");
  CHECK(LocateGraphs({}, data.Path()) == files);
  CHECK(LocateGraphs({"wiki-Vote", "kron:4"}, data.Path()) == std::vector<std::string>{files[1], "kron:4"});
  CHECK(LocateGraphs({}, "").at(1) == "snap:wiki-Vote");
  std::filesystem::remove(files[2]);
  CheckMessage(ErrorFrom([&] { LocateGraphs({}, data.Path()); }),
               "--data: neither " + data.Path().string() +
                   " nor snap holds soc-Epinions1; add soc-Epinions1.txt.gz, or name the graphs with --graphs");
}

TEST_CASE("the CPU is timed on fewer threads while that does not slow it") {
  const auto least_of = [](std::map<int, double> seconds) {
    return LeastSecondsOverThreads(seconds.rbegin()->first, [&](int threads) { return seconds.at(threads); });
  };
  CHECK(least_of({{1, 4}, {2, 240}}) == 4);
  CHECK(least_of({{1, 9}, {3, 5}, {6, 110}, {12, 100}}) == 5);
  CHECK(least_of({{32, 2}, {64, 1}}) == 1);
  CHECK(least_of({{1, 7}}) == 7);
}

TEST_CASE("GraphBLAS agrees with the reference, and would be caught if it did not" * doctest::skip(!HasCpuBaseline())) {
  const graphs::Graph graph =
      graphs::GraphFromEdges(7, {{0, 1, 2.5}, {0, 1, 0.5}, {1, 1}, {1, 2, 4}, {0, 2, 9}, {3, 0}, {5, 4}});
  // The second has frontiers that are worth pulling, parallel edges and hubs; the third has no edge.
  for (const graphs::Graph& each : {graph, graphs::ReadGraph("kron:10", {}), graphs::GraphFromEdges(3, {})}) {
    for (const std::string name : {"bfs", "pagerank", "sssp", "wcc", "spmv"}) {
      const Measurement row = MeasureOnCpu(dsl::LoadProgram(name), each, {});
      REQUIRE_MESSAGE(row.Ok(), name, ": ", row.notes.at(0));
      CHECK(*row.mteps.per_run * *row.milliseconds * 1000 == Approx(each.out_edges.EdgeCount()));
      CHECK(row.mteps.per_iteration.has_value() == (name == "pagerank" || name == "spmv"));
    }
  }
  const Measurement three =
      MeasureOnCpu(dsl::LoadProgram("pagerank"), graph, {{{"iterations", "3"}, {"damping", "0.5"}}});
  CHECK(three.mteps.per_iteration.value() == Approx(3 * *three.mteps.per_run));
  CHECK(MeasureOnCpu(dsl::LoadProgram("spmv"), graph, {.input_values = {{"x", {"1", "-2", "3", "4", "5", "6", "7"}}}})
            .Ok());
  for (const char* name : {"bfs", "pagerank"}) {
    ir::Program impostor = dsl::LoadProgram(name == std::string("bfs") ? "sssp" : "articlerank");
    impostor.name = name;
    const Measurement row = MeasureOnCpu(impostor, graph, {});
    CHECK(row.status == Outcome::kMismatch);
    CHECK_FALSE(row.mteps.per_run);
  }
}

}  // namespace
}  // namespace edgemill::bench
