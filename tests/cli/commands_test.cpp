// The contract of `edgemill run` and `edgemill compile` with scripts.
#include <doctest/doctest.h>

#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/cache.h"
#include "support/files.h"
#include "support/installation.h"
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;
using doctest::Approx;
using nlohmann::json;

constexpr std::string_view kDepths = "vertex,depth\n7,inf\n10,0\n20,1\n30,1\n40,2\n50,3\n";

double At(const json& report, const char* pointer) { return report.at(json::json_pointer(pointer)); }

void CheckHolds(const json& report, const char* expected) {
  const json values = json::parse(expected).flatten();
  for (const auto& entry : values.items()) {
    CHECK_MESSAGE(report.at(json::json_pointer(entry.key())) == entry.value(), entry.key());
  }
}

TEST_CASE_FIXTURE(Workspace, "a run writes its values, its summary and its report") {
  const Completion done = Expect(0, "edgemill run bfs g.txt --values depth.csv --json r.json" + kQuick);
  CHECK(Read("depth.csv") == kDepths);
  for (const char* part : {"verified", "(simulated)", "starved", "17 vertex_update", "bottleneck"}) {
    CHECK_CONTAINS(done.output, part);
  }

  const json report = Json("r.json");
  CheckHolds(report, R"({"schema": 1, "status": "ok", "program": "bfs", "backend": "rtl", "verified": true,
      "clock_mhz": 150, "board": {"name": "xcvu9p"}, "schedule": {"edge_lanes": 2}, "parameters": {"source": 10},
      "graph": {"vertices": 6, "edges": 5}, "iterations": 4, "edges_processed": 20, "edges_reached": 4,
      "vertices_reached": 5})");
  CHECK(report.at("version") == Version());
  CHECK(report.at("results") == json::object());
  CHECK(report.at("graph").at("checksum").get<std::string>().size() == 64);
  CHECK(std::string("unchecked met failed").find(report.at("timing").get<std::string>()) != std::string::npos);
  for (const char* figure :
       {"/cycles/load", "/cycles/store", "/memory/bytes_read", "/memory/bytes_written", "/host_seconds/read",
        "/host_seconds/layout", "/host_seconds/build", "/host_seconds/simulate"}) {
    CHECK_MESSAGE(At(report, figure) > 0, std::string(figure));
  }

  const double compute = At(report, "/cycles/compute");
  CHECK(At(report, "/cycles/load") + compute + At(report, "/cycles/store") <= At(report, "/cycles/total"));
  CHECK(At(report, "/mteps/per_run") == Approx(5 * 150 / compute));
  CHECK(At(report, "/mteps/per_iteration") == Approx(4 * 5 * 150 / compute));
  CHECK(At(report, "/mteps/graph500") == Approx(4 * 150 / compute));
  CHECK(At(report, "/mteps/end_to_end") < 5 * 150 / At(report, "/cycles/total"));
  CHECK(report.at("modules").size() == 17);
  for (const json& module : report.at("modules")) {
    CHECK(At(module, "/busy") > 0);
    CHECK(At(module, "/busy") + At(module, "/starved") + At(module, "/blocked") == Approx(1));
  }

  const json again = Report(0, "edgemill run bfs g.txt --quick-build --schedule r.json");
  CHECK(again.at("schedule") == report.at("schedule"));
  CHECK(again.at("cycles") == report.at("cycles"));
}

TEST_CASE_FIXTURE(Workspace, "a report counts the vertices that the source reaches, in the direction of the sweep") {
  Write("path.txt", "1 2\n2 3\n3 4\n4 5\n6 7\n");
  for (const auto& [edges, reached] : {std::pair{"InEdges", 4}, {"OutEdges", 2}, {"AllEdges", 5}}) {
    Write("mark.cpp", std::string(R"(#include <edgemill/dsl.h>
      using namespace edgemill;
      void Describe(Program& program) {
        Graph graph = ReadGraph(program);
        Vertex source = program.Source("source");
        auto marked = graph.Property<Bool>("marked", [&](Vertex v) { return v == source; });
        auto all = AndOf<Bool>();
        RepeatUntilStable(marked, [&] {
          Foreach(ActiveVertex(graph), [&](VertexIndex i) {
            Vertex v = GetVertex(i);
            auto heard = OrOf<Bool>();
            Foreach(GetOffset(v, )") +
                          edges + R"(), [&](EdgeIndex j) { Reduce(marked[GetNeighbor(GetEdge(j))], heard); });
            UpdateVertex(marked[v], marked[v] || heard);
          });
        });
        Foreach(ActiveVertex(graph), [&](VertexIndex i) { Reduce(marked[GetVertex(i)], all); });
        program.Output("all", all);
      })");
    const json report = Report(0, "edgemill run mark.cpp path.txt --set source=2 --backend reference");
    CHECK(report.at("vertices_reached") == reached);
    CHECK(report.at("results").at("all") == json(false));
  }
}

TEST_CASE_FIXTURE(Workspace, "what does not apply to the interpreter is null") {
  CheckHolds(Report(0, "edgemill run k-core g.txt --undirected --backend reference"),
             R"({"status": "ok", "backend": "reference", "verified": null, "clock_mhz": null, "timing": null,
                 "board": null, "schedule": null, "results": {"degeneracy": 1}, "edges_reached": null,
                 "cycles": {"total": null}, "mteps": {"per_run": null}, "memory": {"bytes_read": null}})");
}

TEST_CASE_FIXTURE(Workspace, "a program that reads weights stops at numbers in an ignored column") {
  Write("km.csv", "from,to,km\n1,2,7\n2,3,8\n");
  Write("indexed.csv", ",from,to,road\n0,1,2,A7\n1,2,3,A8\n");
  CheckMessage(Complaint(2, "edgemill run sssp km.csv --backend reference"),
               "error: km.csv:1: sssp reads weights, and 'km' holds numbers but is not headed as weights; pass "
               "--columns 1,2,3 to take them for weights, or --columns 1,2 for every edge to weigh 1");
  for (const std::string quiet :
       {"sssp km.csv --columns from,to,km", "sssp km.csv --columns from,to", "bfs km.csv", "sssp indexed.csv"}) {
    CHECK(Expect(0, "edgemill run " + quiet + " --backend reference").errors.find("warning") == std::string::npos);
  }
}

TEST_CASE_FIXTURE(Workspace, "a loop that does not converge exits with 1, and its report") {
  for (const std::string& backend : {kQuick, std::string(" --backend reference")}) {
    const json report = Report(1, "edgemill run bfs g.txt --max-iterations 3" + backend);
    CheckHolds(report, R"({"status": "not_converged", "iterations": 3})");
    CHECK(report.at("problems") ==
          json{PlaceInShipped("bfs", "RepeatUntil") +
               ": the loop has not ended after 3 iterations; raise --max-iterations if it should"});
    CHECK(Report(0, "edgemill run bfs g.txt --max-iterations 4" + backend).at("status") == "ok");
  }
}

TEST_CASE_FIXTURE(Workspace, "a mismatch exits with 1, and quotes no speed") {
  const std::string run = "edgemill run pagerank kron:7 --set iterations=3" + kQuick;
  CheckMessage(Complaint(0, run), "warning: the tolerance was not met; raise iterations");
  CheckHolds(Report(1, run + " --rtol 0"), R"({"status": "mismatch", "verified": false, "mteps": {"per_run": null}})");
}

TEST_CASE_FIXTURE(Workspace, "bad usage, programs and input exit with 2, and overwrite nothing") {
  Write("bad.txt", "1 2\n3\n");
  Write("bad.cpp", "void Describe(");
  Write("kept.csv", "kept");
  Write("huge.json", R"({"preset": "huge"})");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"bfs", "GRAPH is required\nRun with --help for more information."},
      {"bfs g.txt --frobnicate",
       "The following argument was not expected: --frobnicate\nRun with --help for more information."},
      {"dfs g.txt", "unknown program \"dfs\"; give a .cpp file, saved IR (.json), or one of: …pagerank…"},
      {"bad.cpp g.txt", "bad.cpp does not compile:\nbad.cpp:1:…error: …\n…\n…\n…\n"},
      {"bfs missing.txt", "cannot read missing.txt: No such file or directory"},
      {"bfs bad.txt",
       "bad.txt:2: the row '3' is too short for a source and a target; correct it, or pass --skip-lines for counts "
       "above the edges, --delimiter, or the file's own --format"},
      {"bfs g.txt --set start=10", "--set start: bfs has no such parameter; it has source"},
      {"bfs g.txt --set source=11",
       "--set source=11: '11' is not a vertex of the graph; use one of its file's ids, which run from 7 to 50"},
      {"bfs g.txt --set source", "--set source: write NAME=VALUE"},
      {"bfs g.txt --tune edge_lanes=many",
       "--tune: 'many' is not a number; edge_lanes takes a whole number from 2 to 64"},
      {"bfs g.txt --preset huge", "there is no preset 'huge'; choose from paper, narrow, fast"},
      {"bfs g.txt --board none", "there is no board or file named 'none'; give …xcvu9p…, or a JSON file"},
      {"bfs g.txt --no-pass fusion", "--no-pass fusion: there is no such pass; the passes are fold, …, fanout-trees…"},
      {"bfs g.txt --backend reference --tune lanes=4",
       "--tune: there is no setting 'lanes'; choose from engine, channels, masters, …"},
      {"bfs g.txt --json ./kept.csv", "two outputs are both ./kept.csv; give each its own name"},
      {"bfs g.txt --json -", "cannot write to -; name a file, or /dev/stdout"},
      {"bad.cpp g.txt --json bad.cpp", "writing bad.cpp would replace an input, bad.cpp; choose another name"},
      {"spmv g.txt --input x=kept.csv", "writing kept.csv would replace an input, kept.csv; choose another name"},
      {"bfs g.txt --schedule huge.json", "huge.json: preset: \"huge\" is unknown; expected one of paper, narrow, fast"},
      {"bfs g.txt --stall-probability nan", "stall_probability is nan; give a number from 0 to 0.99"},
      {"bfs g.txt --backend reference --trace wave.vcd", "--trace needs --backend rtl"},
      {"bfs g.txt --backend xrt", "--backend xrt and --xclbin FILE go together"},
      {"cdlp g.txt --backend model", "…, for which there is no cycle model; simulate its RTL"},
      {"bfs kron:12 --preset narrow --tune offset_bits=12",
       "a channel's 65536 edges need offset_bits=17, but the design has 12"},
      {"bfs g.txt --json missing/r.json", "cannot write missing/r.json: No such file or directory"}};
  for (const auto& [arguments, message] : mistakes) {
    const Completion done = Expect(2, "edgemill run --values kept.csv " + arguments);
    CheckMessage(ComplaintIn(done.errors), "error: " + message);
    CHECK(done.output == "");
  }
  CHECK(Read("kept.csv") == "kept");
  CheckMessage(Complaint(2, "edgemill"), "error: A subcommand is required\nRun with --help for more information.");
  CheckMessage(Complaint(2, "edgemill compile bfs"),
               "error: -o DIR or --explain is required\nRun with --help for more information.");
  CheckMessage(Complaint(2, "edgemill compile bfs -o out --set source=1"),
               "error: --set, --input and --max-iterations change no hardware; add --testbench or --image\nRun with "
               "--help for more information.");
}

TEST_CASE_FIXTURE(Workspace, "values may go to a pipe or a nameless file, and a device that is full is an error") {
  const std::string run = "edgemill run bfs g.txt --backend reference --values ";
  CHECK(Shell(run + "/dev/fd/3 3>&1 >/dev/null | cat") == kDepths);
  CHECK(Shell("exec 3>gone; rm gone; " + run + "/dev/fd/3 >/dev/null; cat /dev/fd/3") == kDepths);
  CheckMessage(Complaint(2, run + "/dev/full"), "error: cannot write /dev/full: No space left on device");
}

TEST_CASE_FIXTURE(Workspace, "a cache that has no place says how to give it one") {
  const std::string run = " edgemill run bfs g.txt --backend reference";
  CheckMessage(Complaint(2, "-u HOME -u XDG_CACHE_HOME -u EDGEMILL_CACHE" + run),
               "error: HOME is not set; set EDGEMILL_CACHE to a folder for built designs");
  CheckMessage(
      Complaint(2, "EDGEMILL_CACHE=g.txt/cache" + run),
      "error: cannot write to the cache …g.txt/cache: Not a directory; set EDGEMILL_CACHE to a writable folder");
}

TEST_CASE_FIXTURE(Workspace, "--explain lists errands, and a folder describes their buffers") {
  CHECK_CONTAINS(Expect(0, "edgemill compile cdlp --explain -o tally" + kSmall).output, ": errand that ");
  CHECK_CONTAINS(Shell("grep -rh 'Address of' tally"), "Address of scratch space for each edge's record");
  Expect(0, "edgemill compile gcn -o vectors" + kSmall);
  CHECK_CONTAINS(Shell("grep -rh 'Address of' vectors"), "Address of a matrix, row by row");
}

TEST_CASE_FIXTURE(Workspace, "a board may come through a pipe") {
  Write("board.json", ReadFile(SourceRoot() / "boards/xcvu9p.json"));
  CHECK_CONTAINS(Shell("edgemill compile bfs -o bfs --board <(cat board.json)" + kSmall), "Wrote");
}

TEST_CASE_FIXTURE(Workspace, "a summary that cannot be written is an error, and loses no file") {
  Shell("edgemill run bfs g.txt --backend reference --values depth.csv > /dev/full 2> errors || echo $? > status");
  CheckMessage(ComplaintIn(Read("errors")), "error: cannot write to standard output");
  CHECK(Read("status") == "2\n");
  CHECK(Read("depth.csv") == kDepths);
}

TEST_CASE_FIXTURE(Workspace, "a signal to edgemill alone ends its tools and their children") {
  // The stand-in's child holds the pipe open for as long as it lives.
  Write("verilator", "#!/bin/sh\n(echo started; exec sleep 3000) > alive &\nwait\n");
  CHECK(Shell("chmod +x verilator; mkfifo alive; sed -i \"s|alive|$PWD/alive|\" verilator\n"
              "PATH=$PWD:$PATH edgemill run bfs g.txt --tune edge_lanes=31 --trace wave.vcd &\n"
              "{ read -r; kill $!; cat; } < alive; wait $! || echo $?") == "143\n");
}

TEST_CASE_FIXTURE(Workspace, "a missing tool exits with 3, and is named") {
  Expect(0, "edgemill compile bfs -o bfs" + kSmall);
  CheckMessage(Complaint(3, "PATH=bfs edgemill run bfs/program.json g.txt" + kQuick),
               "error: cannot run verilator…: No such file or directory; install the package verilator");
}

TEST_CASE_FIXTURE(Workspace, "a compiled folder suits Verilator, Icarus and Graphviz") {
  Expect(0, "edgemill compile bfs -o out");
  const std::string top = Json("out/design.json").at("top");
  CHECK(Expect(0, "--chdir=out LC_ALL=C verilator --lint-only -Wall -f files.f --top-module " + top).errors == "");
  CHECK(Expect(0, "--chdir=out iverilog -g2005 -o compiled -c files.f -s " + top).errors == "");
  const Completion drawn = Expect(0, "dot -Tsvg out/dataflow.dot");
  CHECK(drawn.errors == "");
  CHECK_CONTAINS(drawn.output, "17 vertex_update");
}

TEST_CASE_FIXTURE(Workspace, "saved IR is a program, and a newer version is refused") {
  Expect(0, "edgemill compile bfs -o first" + kSmall);
  Expect(0, "edgemill compile first/program.json -o second" + kSmall);
  Expect(0, "diff --recursive first second");
  for (const std::string file : {"first/program.json", "first/dataflow.json"}) {
    Expect(0, "edgemill run " + file + " g.txt --values depth.csv" + kQuick);
    CHECK(Read("depth.csv") == kDepths);
    fs::remove(Path("depth.csv"));
    json newer = Json(file);
    (newer.contains("program") ? newer["program"] : newer)["version"] = 99;
    Write("newer.json", newer.dump());
    CheckMessage(Complaint(2, "edgemill compile newer.json -o third"),
                 "error: newer.json: " + std::string(newer.contains("program") ? "program: " : "") +
                     "this is version 99 of edgemill-program, and this Edgemill reads up to 3; upgrade Edgemill");
  }
}

TEST_CASE_FIXTURE(Workspace, "--tune overrides a schedule file, which overrides the preset") {
  Write("s.json", R"({"preset": "narrow", "edge_lanes": 4, "banks": 8})");
  Expect(0, "edgemill compile bfs -o out --tune edge_lanes=6 --schedule s.json");
  CheckHolds(Json("out/design.json"), R"({"schedule": {"vertex_lanes": 1, "edge_lanes": 6, "banks": 8}})");
  Expect(0, "edgemill compile bfs -o out --preset paper --schedule s.json");
  CheckHolds(Json("out/design.json"), R"({"schedule": {"vertex_lanes": 4, "edge_lanes": 4, "clock_mhz": 200}})");
}

TEST_CASE_FIXTURE(Workspace, "--trace writes a waveform of the whole run") {
  const json report = Report(0, "edgemill run bfs g.txt --trace wave.vcd" + kQuick);
  const std::string wave = Read("wave.vcd");
  for (const char* part : {"$enddefinitions", "ap_clk", "edge_scheduler"}) CHECK(wave.find(part) != std::string::npos);
  const double last_ps = std::stod(wave.substr(wave.rfind("\n#") + 2));
  CHECK(last_ps > At(report, "/cycles/total") * 1e6 / 150);
}

TEST_CASE_FIXTURE(Workspace, "after a build is killed, two runs at once share a new one") {
  // What does not depend on the design is borrowed, to save time.
  Expect(0, "edgemill compile spmv -o spmv" + kSmall);
  Expect(0, "edgemill run spmv g.txt" + kQuick);
  fs::create_directories(Path("cache/simulators"));
  fs::create_directory_symlink(CacheRoot() / "verilator-runtime", Path("cache/verilator-runtime"));
  const auto entries = [&](const std::string& extension) {
    return std::ranges::count_if(fs::directory_iterator(Path("cache/simulators")),
                                 [&](const fs::path& entry) { return entry.extension() == extension; });
  };

  const std::string run = "EDGEMILL_CACHE=cache edgemill run spmv/program.json g.txt" + kQuick;
  {
    const ChildProcess killed(Parse(run), {});
    for (int waits = 0; waits < 6000 && entries(".building") == 0; ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
  REQUIRE(entries(".building") == 1);
  CHECK(entries("") == 0);

  auto other = std::async(std::launch::async, RunCommand, Parse(run + " --values other.csv"));
  Expect(0, run + " --values one.csv");
  CHECK(other.get().status == 0);
  CHECK(Read("one.csv") == "vertex,y\n7,1\n10,2\n20,1\n30,0\n40,1\n50,0\n");
  CHECK(Read("other.csv") == Read("one.csv"));
  CHECK(entries("") == 1);
}

}  // namespace
}  // namespace edgemill::test
