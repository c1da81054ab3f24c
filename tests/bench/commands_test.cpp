// `edgemill bench` and `edgemill explore`, as a user runs them.
#include <algorithm>
#include <set>

#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;
using doctest::Approx;
using nlohmann::json;

// The scheme is one that no download takes.
const std::string kBench = "edgemill bench --snap-url none:" + kQuick;

// Every point that fits has the same Verilog, so the sweep builds no simulator of its own.
const std::string kSweep =
    " --preset narrow --quick-build --sweep chip_vertices=4096,16777216 --sweep memory_latency_ns=900,100,320";

size_t Lines(const std::string& text) { return std::ranges::count(text, '\n'); }

TEST_CASE_FIXTURE(Workspace, "bench runs the paper's experiment on a folder, and writes every form") {
  Shell("mkdir -p data/snap; for name in email-Eu-core wiki-Vote soc-Epinions1; do cp g.txt data/snap/$name.txt; done");
  Write("data/soc-Slashdot0902.txt", "1 2\n2 1\n2 3\n");
  const std::string table = Expect(0, kBench +
                                          " --data data --set iterations=2 --undirected --no-cpu --json b.json --csv "
                                          "b.csv --html b.html --svg b.svg")
                                .output;
  const json report = Json("b.json");
  REQUIRE(report["runs"].size() == 8);
  const json alone =
      Report(0, "edgemill run pagerank data/soc-Slashdot0902.txt --set iterations=2 --undirected" + kQuick);
  for (const char* key : {"verified", "parameters", "graph", "schedule", "cycles", "mteps"})
    CHECK(report["runs"][7][key] == alone[key]);
  CHECK(report["rows"][7]["mteps"] == alone["mteps"]);
  CHECK(report["geometric_means"].size() == 2);
  CHECK(Lines(Read("b.csv")) == 9);
  for (const std::string& form : {table, Read("b.html"), Read("b.svg")}) {
    for (const char* part : {"soc-Slashdot0902", "geometric mean", "narrow, tuned", "simulated, timing "})
      CHECK_CONTAINS(form, part);
  }
}

TEST_CASE_FIXTURE(Workspace, "--sources gives the harmonic mean of graph500") {
  const json report = Report(0, kBench + " --programs bfs --graphs g.txt --sources 16");
  std::multiset<int> sources;
  double reciprocals = 0;
  for (const json& run : report["runs"]) {
    sources.insert(run["parameters"]["source"].get<int>());
    reciprocals += 1 / run["mteps"]["graph500"].get<double>();
  }
  CHECK(sources == std::multiset{7, 10, 20, 40});
  CHECK(report["rows"][0]["sources"] == 4);
  const auto sends = [](const json& run) { return run["transfers"]["bytes_sent"] > 0; };
  CHECK(std::ranges::count_if(report["runs"], sends) == 1);
  CHECK(report["rows"][0]["later_query_ms"] < report["rows"][0]["first_query_ms"]);
  CHECK(report["rows"][0]["mteps"]["graph500"].get<double>() == Approx(4 / reciprocals));
}

TEST_CASE_FIXTURE(Workspace, "points that migrate to one design are run once, and say what they became") {
  const std::string explore = "edgemill explore bfs g.txt --preset narrow --sweep channels=4 --sweep edge_lanes=3,4,13";
  CHECK(std::ranges::count(Expect(0, explore + " --commands").output, '\n') == 2);
  const std::string text = Expect(1, explore + " --merge").output;
  CHECK_CONTAINS(text, "edge_lanes=3 (pruned): it becomes the same design as channels=4 edge_lanes=4");
  CHECK_CONTAINS(text, "is built as the scheduled engine, as only it has channels=4; edge_lanes=13 became 12.");
}

TEST_CASE_FIXTURE(Workspace, "bad usage is refused before anything runs") {
  Write("g.offsets", "0\n1\n");
  Write("loop.txt", "1 1\n");
  const std::string explore = "edgemill explore bfs g.txt --preset narrow";
  const std::vector<std::pair<std::string, std::string>> cases{
      {kBench + " --graphs g.txt --set sorce=10",
       "--set sorce: there is no such parameter in bfs or pagerank; correct it, or leave it out"},
      {kBench + " --graphs g.txt grid:2 --set source=10",
       "bfs on grid:2: --set source=10: '10' is not a vertex of the graph; use one of its file's ids, which run from 0 "
       "to 3"},
      {kBench + " --graphs g.txt absent.txt", "cannot read absent.txt: No such file or directory"},
      {kBench + " --graphs g.txt --sources 2 --set source=10",
       "--sources chooses the sources, so leave out --set source"},
      {kBench + " --graphs g.txt --sources 2 --programs pagerank",
       "--sources needs a program that starts from one source and outputs a distance, such as bfs"},
      {kBench + " --graphs g.txt --html absent/b.html", "cannot write absent/b.html: No such file or directory"},
      {kBench + " --graphs g.txt --csv ./g.txt", "writing ./g.txt would replace an input, g.txt; choose another name"},
      {kBench + " --graphs g.offsets --edge-file g.txt --csv g.txt",
       "writing g.txt would replace an input, g.txt; choose another name"},
      {kBench + " --graphs g.txt --input x=x.csv",
       "--input x: there is no such input in bfs or pagerank; correct it, or leave it out"},
      {kBench + " --graphs g.txt --programs bfs spmv --input x=absent.csv",
       "spmv on g.txt: cannot read absent.csv: No such file or directory"},
      {kBench + " --data .",
       "--data: neither . nor ./snap holds email-Eu-core; add email-Eu-core.txt.gz, or name the graphs with --graphs"},
      {explore + " --sweep lanes=2", "--sweep: there is no setting 'lanes'; choose from engine, channels, masters, …"},
      {explore + " --sweep banks=8,x", "--sweep: 'x' is not a number; banks takes a power of two from 2 to 128"},
      {explore + " --sweep banks=8,12",
       "--sweep: banks=12 is impossible: it takes a power of two from 2 to 128. The nearest is banks=16"},
      {explore + " --tune channels=1 --tune vertex_lanes=1 --tune edge_lanes=2",
       "the channels and lanes are all fixed, which leaves nothing to vary; give --sweep NAME=A,B,C"},
      {kBench + " --graphs loop.txt --programs bfs --sources 2",
       "--sources: no vertex of loop.txt has an edge to another"},
      {"edgemill explore bfs g.txt grid:2 --sweep banks=8 --set source=10" + kQuick,
       "bfs on grid:2: --set source=10: …"},
      {explore + " --sweep banks=8 --sweep banks=16",
       "--sweep banks is given twice; list its values once, as banks=A,B,C"},
      {explore + " --sweep channels=4 --board vcu118",
       "no point of the sweep is possible. The first, channels=4: channels=4 is impossible: the board vcu118 has 2. "
       "The nearest is channels=2"}};
  for (const auto& [line, message] : cases) {
    const std::string errors = Expect(2, line).errors;
    CheckMessage(errors.substr(errors.find("edgemill: error: ")), "edgemill: error: " + message + "\n");
    CHECK(errors.find("narrow, tuned") == std::string::npos);
  }
  CHECK_FALSE(fs::exists(Path("explore")));
}

TEST_CASE_FIXTURE(Workspace, "explore prunes, and its best schedule repeats its best run") {
  const json report = Report(0, "edgemill explore bfs g.txt --html e.html --csv e.csv" + kSweep);
  CHECK(report["runs"].size() == 3);
  REQUIRE(report["points"].size() == 6);
  CHECK(report["points"][5]["status"] == "pruned");
  CHECK(report["best"]["memory_latency_ns"] == 100);
  CHECK(Report(0, "edgemill run bfs g.txt --quick-build --schedule explore/best.json")["mteps"] ==
        report["runs"][0]["mteps"]);
  CHECK(Lines(Read("e.csv")) == 7);
  for (const char* file : {"e.html", "explore/pareto.svg"}) CHECK_CONTAINS(Read(file), "memory_latency_ns=100: ");

  const std::string pending = "edgemill explore bfs g.txt --commands" + kSweep;
  CHECK(Expect(0, pending).output.empty());
  CHECK(Lines(Expect(0, pending + " --set source=7").output) == 3);
  Write(report["points"][1]["file"], "{\"schema\": 1, \"ver");
  Write(report["points"][2]["file"], Read(report["points"][0]["file"]));
  CHECK(Lines(Expect(0, pending).output) == 2);
  CHECK(Report(1, "edgemill explore bfs g.txt --merge" + kSweep)["runs"].size() == 1);
  Write("g.txt", "10 20\n");
  CHECK(Lines(Expect(0, pending).output) == 3);
}

TEST_CASE_FIXTURE(Workspace, "explore resumes after a kill") {
  const std::string explore = "edgemill explore bfs grid:24" + kSweep;
  Shell(explore +
        " & until compgen -G 'explore/point-*.json'; do kill -0 $!; sleep 0.01; done; kill -KILL $! || true; wait");
  const json saved = Json((Shell("ls explore/point-*.json | head -1 | tr -d '\\n'")));
  const json runs = Report(0, explore)["runs"];
  CHECK(runs.size() == 3);
  // A second run would differ in its host_seconds.
  CHECK(std::count(runs.begin(), runs.end(), saved) == 1);
}

TEST_CASE_FIXTURE(Workspace, "GNU Parallel runs the points from anywhere, whatever their paths hold") {
  const std::string folder = "it's a {} $(touch hit) ;*";
  fs::create_directory(Path(folder));
  Write(folder + "/-my `graph`.csv", "to,from\nb c,a\nd,b c\n");
  Write("explore.sh", "cd it*; edgemill explore \"$@\" -o 'my \"results\"' --columns from,to --header --undirected" +
                          kSweep + " --set 'source=b c' -- bfs '-my `graph`.csv'");
  Shell("bash explore.sh --commands | PARALLEL_HOME=$PWD parallel -j2; bash explore.sh --merge --json ../merged.json");
  const json runs = Json("merged.json")["runs"];
  REQUIRE(runs.size() == 3);
  for (const json& run : runs) {
    CHECK(run["verified"] == true);
    CHECK(run["graph"]["edges"] == 4);
    CHECK(run["parameters"]["source"] == "b c");
  }
  CHECK(Shell("find . -name hit").empty());
}

}  // namespace
}  // namespace edgemill::test
