// The cycle model as users reach it: through run, bench, explore and the library.
#include <algorithm>

#include "edgemill/edgemill.h"
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

using nlohmann::json;

// Every point has the Verilog of TwoEngines(), so the sweep builds no simulator of its own.
const std::string kModelledSweep =
    "edgemill explore pagerank g.txt grid:6 --backend model --quick-build --preset narrow --set iterations=2 --tune "
    "channels=2 --tune edge_lanes=6 --tune vertex_lanes=3 --tune chip_vertices=96 --tune tile_vertices=72 --tune "
    "sum_bits=36 --tune port_clock_mhz=300 --tune clock_mhz=200 --sweep memory_latency_ns=100,320,900";

size_t LineCount(const std::string& text) { return std::ranges::count(text, '\n'); }

TEST_CASE_FIXTURE(Workspace, "a modelled run builds nothing, has the interpreter's values, and says what it is") {
  const std::string run = "EDGEMILL_CACHE=cache edgemill run pagerank kron:8 --preset fast";
  const std::string summary = Expect(0, run + " --backend model --values m.csv --html m.html --json m.json").output;
  const json report = Json("m.json");
  CHECK(report["backend"] == "model");
  CHECK(report["verified"].is_null());
  CHECK(report["model_error"] > 0);
  CHECK(report["mteps"]["per_iteration"] > 0);
  uint64_t cycles = 0;
  for (const json& of_cause : report["cycles_by_cause"]) cycles += of_cause.get<uint64_t>();
  CHECK(cycles == report["cycles"]["compute"]);
  for (const std::string& form : {summary, Read("m.html")}) {
    CHECK_CONTAINS(form, "modelled within ");
    CHECK_CONTAINS(form, "latency");
    CHECK(form.find("simulated") == std::string::npos);
  }
  CHECK_FALSE(std::filesystem::exists(Path("cache/simulators")));
  Expect(0, run + " --backend reference --values r.csv");
  CHECK(Read("m.csv") == Read("r.csv"));
}

TEST_CASE_FIXTURE(Workspace, "what the model cannot run is refused at once") {
  const std::string pipeline =
      "the cycle model covers only the scheduled engine, and this design is the pipeline; give --preset fast or --tune "
      "engine=scheduled, or simulate its RTL";
  const std::string model = "edgemill run bfs --backend model --preset fast ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"edgemill run bfs absent.txt --backend model", pipeline},
      {"edgemill bench --programs bfs --graphs g.txt --backend model --presets fast paper",
       "bfs under the preset paper: " + pipeline},
      {"edgemill explore bfs g.txt --backend model --sweep banks=64",
       "no point of the sweep is possible. The first, banks=64: " + pipeline},
      {"edgemill explore bfs g.txt --backend rtl --no-confirm", "--no-confirm needs --backend model"},
      {"edgemill explore bfs g.txt ./g.txt", "g.txt and ./g.txt are the same graph; give it once"},
      {model + "g.txt --trace t.vcd", "--trace needs --backend rtl"},
      {model + "g.txt --stall-probability 0.1", "--stall-probability needs --backend rtl"},
  };
  for (const auto& [line, message] : cases) CheckMessage(Complaint(2, line), "error: " + message);
#ifndef __SANITIZE_ADDRESS__  // The sanitizer itself reserves terabytes of addresses.
  CheckMessage(
      Complaint(2, "prlimit --as=2000000000 " + model + "kron:23"),
      "error: kron:23: running bfs on this graph needs at least … MiB of memory, and there are 1907 MiB; use a "
      "larger machine");
#endif
}

TEST_CASE_FIXTURE(Workspace, "bench calls the model's figures modelled in every form") {
  const std::string table =
      Expect(0,
             "edgemill bench --backend model --programs bfs --graphs g.txt grid:5 --no-cpu --json "
             "b.json --csv b.csv --html b.html --svg b.svg")
          .output;
  for (const std::string& form : {table, Read("b.csv"), Read("b.html"), Read("b.svg")}) {
    CHECK_CONTAINS(form, "modelled within ");
    CHECK(form.find("simulated, timing") == std::string::npos);
  }
  const json report = Json("b.json");
  REQUIRE(report["rows"].size() == 2);
  for (const json& row : {report["rows"][0], report["geometric_means"][0]}) {
    CHECK(row["simulated"] == false);
    CHECK(row["modelled"] == true);
    CHECK(row["model_error"] == report["runs"][0]["model_error"]);
  }
}

TEST_CASE_FIXTURE(Workspace, "explore ranks several graphs by the model, and simulates only its front") {
  const json report = Report(0, kModelledSweep + " --html e.html");
  CHECK(report["runs"].size() == 3 * 2 + 2);
  for (const json& point : report["points"]) {
    const bool is_best = point["tunings"]["memory_latency_ns"] == 100;
    CHECK(point["simulated"] == is_best);
    CHECK(point["modelled"] != is_best);
    CHECK(point["on_front"] == is_best);
    const double first = Json(point["files"][0])["mteps"]["per_run"],
                 second = Json(point["files"][1])["mteps"]["per_run"];
    CHECK(point["mteps"]["per_run"].get<double>() == doctest::Approx(std::sqrt(first * second)));
  }
  CHECK(Json("explore/best.json")["memory_latency_ns"] == 100);
  for (const char* part : {"modelled within ", "simulated, timing"}) CHECK_CONTAINS(Read("e.html"), part);
  // A second run would differ in its host_seconds.
  CHECK(Report(0, kModelledSweep)["runs"] == report["runs"]);

  // A point that fails in RTL gives way to the next.
  json failed = Json(report["points"][0]["file"]);
  failed["status"] = "mismatch";
  Write(report["points"][0]["file"], failed.dump());
  CHECK(Report(1, kModelledSweep)["best"]["memory_latency_ns"] == 320);
}

TEST_CASE_FIXTURE(Workspace, "both stages of a sweep run under GNU Parallel, and the model alone names no best") {
  const std::string ranking = kModelledSweep + " --no-confirm";
  CHECK(LineCount(Expect(0, ranking + " --commands").output) == 6);
  Shell(ranking + " --commands | PARALLEL_HOME=$PWD parallel -j2");
  CHECK(Report(0, ranking + " --merge")["best"].is_null());
  CHECK(Report(1, kModelledSweep + " --merge")["best"].is_null());
  CHECK_FALSE(std::filesystem::exists(Path("explore/best.json")));

  Shell("rm -r explore; " + kModelledSweep + " --commands | PARALLEL_HOME=$PWD parallel -j2");
  CHECK(Report(0, kModelledSweep + " --merge")["best"]["memory_latency_ns"] == 100);
}

TEST_CASE_FIXTURE(Workspace, "under fast the model ranks by default, over a finer grid") {
  const json report = Report(1, "edgemill explore pagerank g.txt --preset fast --tune channels=4 --merge");
  CHECK(report["points"].size() == 26);
  CHECK(report["points"][0]["modelled_mteps"].is_object());
}

TEST_CASE("the library models a design") {
  const GraphData graph = GraphData::Load("grid:9");
  const Algorithm bfs = Algorithm::Load("bfs");
  const edgemill::Modelled run = Accelerator(bfs, {.preset = Preset::kFast}).Model(graph);
  CHECK(run.Values<uint32_t>("depth") == bfs.Interpret(graph).Values<uint32_t>("depth"));
  CHECK(run.Mteps().per_run == doctest::Approx(200.0 * 288 / static_cast<double>(run.Cycles().compute)));
  CHECK(run.Error() == json::parse(run.Report())["model_error"]);
  CHECK(run.CyclesByCause().at("updates") > 0);
  CHECK_THROWS_AS(Accelerator(bfs).Model(graph), UserError);
}

}  // namespace
}  // namespace edgemill::test
