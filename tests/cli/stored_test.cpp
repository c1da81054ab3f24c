// Files as a release wrote them, in stored/VERSION/. Never rewrite one: a new version of a format gets a new folder.
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

using nlohmann::json;

struct StoredFiles : Workspace {
  StoredFiles() {
    std::filesystem::copy(SourceRoot() / "tests/cli/stored/1", Path(""));
    Shell("gunzip dataflow.json.gz");
  }
};

TEST_CASE_FIXTURE(StoredFiles, "a stored graph keeps its ids, edges and weights") {
  Write("g.csv", "source,target,weight\nann,bo,2.5\nbo,\"cy, jr\",1\nann,\"cy, jr\",4\ndi,ann,3\n");
  const json checksum = Report(0, "edgemill graph info graph.csr")["checksum"];
  CHECK(checksum == Report(0, "edgemill graph info g.csv")["checksum"]);
  CHECK(checksum == Json("run.json").at("graph").at("checksum"));
}

TEST_CASE_FIXTURE(StoredFiles, "a stored graph of version 2 keeps its sides and its doubt") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/2/graph.csr", Path("2.csr"));
  Expect(0, "edgemill run bfs 2.csr --backend reference --set source=left:1 --values v.csv");
  CHECK(Read("v.csv") == "vertex,depth\nleft:1,0\nleft:2,inf\nright:1,1\nright:3,1\n");
  CheckMessage(Complaint(2, "edgemill run sssp 2.csr --backend reference"),
               "error: 2.csr: sssp reads weights, and the file that this was converted from left them in doubt; "
               "convert it again with --columns");
}

TEST_CASE_FIXTURE(StoredFiles, "stored IR computes what it did") {
  for (const std::string program : {"program.json", "dataflow.json"}) {
    Expect(0, "edgemill run " + program + " graph.csr --backend reference --set source=ann --values v.csv");
    CHECK(Read("v.csv") == "vertex,distance\nann,0\nbo,2.5\n\"cy, jr\",3.5\ndi,inf\n");
  }
}

TEST_CASE_FIXTURE(StoredFiles, "the arithmetic of version 1 is the wrapping kind, also once it is saved again") {
  Expect(0, "edgemill compile wrapping.json -o design" + kSmall);
  for (const std::string program : {"wrapping.json", "design/program.json"}) {
    Expect(0, "edgemill run " + program + " graph.csr --backend reference --values v.csv");
    CHECK(Read("v.csv") == "vertex,count\nann,88\nbo,88\n\"cy, jr\",176\ndi,0\n");
  }
}

TEST_CASE_FIXTURE(StoredFiles, "the floats of version 1 are checked") {
  Write("far.txt", "0 1 3e38\n1 2 3e38\n2 3 0.5\n");
  CheckMessage(Complaint(1, "edgemill run program.json far.txt --backend reference"),
               "failed: sssp.cpp:18: a sum overflowed Float32, so distance of vertex 2 would read as unreached; scale "
               "the weights or inputs down, or see whether a loop diverges");
}

TEST_CASE_FIXTURE(StoredFiles, "version 2 keeps its checks, ranges, sets and failures") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/2", Path("2"));
  Shell("gunzip 2/dataflow.json.gz");
  for (const std::string program : {"2/program.json", "2/dataflow.json"}) {
    const std::string directed = "edgemill run " + program + " graph.csr --backend reference --set sources=ann,bo";
    const std::string run = directed + " --undirected";
    Expect(0, run + " --set least=5 --values v.csv");
    CHECK(Read("v.csv") == "vertex,near\nann,0\nbo,0\n\"cy, jr\",1\ndi,0\n");
    CheckMessage(Complaint(1, run), "failed: checked.cpp:17: too few vertices");
    CheckMessage(Complaint(1, run + " --set step=200"),
                 "failed: checked.cpp:13: a sum overflowed UInt<8> on this graph; use a wider type, or WrappingSumOf "
                 "if that is what you mean");
    CheckMessage(Complaint(2, run + " --set step=0"),
                 "error: --set step=0: 0 is out of range; step takes 1 to 200 (checked.cpp:7)");
    CheckMessage(Complaint(2, directed),
                 "error: checked (checked.cpp:5) needs an undirected graph, but the edge from ann to bo has no "
                 "reverse; give --undirected, and --drop-duplicates if repeated edges should count once");
  }
}

TEST_CASE_FIXTURE(StoredFiles, "version 3 keeps its errands, edges' properties, vectors and matrices") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/3/program.json", Path("3.json"));
  Expect(0, "edgemill run 3.json graph.csr --backend reference --undirected --values v.csv --edge-values e.csv");
  CHECK(Read("v.csv") ==
        "vertex,mode,votes,pair.0,pair.1\nann,bo,1,1,5\nbo,ann,3,1,5\n\"cy, jr\",ann,0,1,5\ndi,ann,0,1,5\n");
  CHECK(Read("e.csv") ==
        "source,target,shared\nann,bo,1\nann,\"cy, jr\",1\nann,di,0\nbo,ann,1\nbo,\"cy, jr\",1\n\"cy, "
        "jr\",ann,1\n\"cy, jr\",bo,1\ndi,ann,0\n");
  CheckMessage(Complaint(2, "edgemill run program.json graph.csr --backend reference --edge-values e.csv"),
               "error: sssp has no output on its edges; use --values, or make an EdgeProperty an output");
  CheckMessage(Complaint(2, "edgemill run jaccard graph.csr --backend reference --values v.csv"),
               "error: jaccard has outputs on its edges alone; use --edge-values, and not --values");
}

TEST_CASE_FIXTURE(StoredFiles, "a stored schedule, report or dataflow keeps every hardware choice") {
  json stored = Json("run.json").at("schedule");
  stored.erase("version");
  for (const std::string file : {"schedule.json", "run.json", "dataflow.json"}) {
    Expect(0, "edgemill compile program.json -o design --schedule " + file);
    const json schedule = Json("design/design.json").at("schedule");
    for (const auto& choice : stored.items())
      CHECK_MESSAGE(schedule.at(choice.key()) == choice.value(), file, ": ", choice.key());
  }
}

TEST_CASE_FIXTURE(StoredFiles,
                  "a schedule of version 1 that the pipeline can take means it, on one clock, even under fast") {
  json schedule = Json("schedule.json");
  schedule["preset"] = "fast";
  Write("fast.json", schedule.dump());
  Expect(0, "edgemill compile pagerank -o design --schedule fast.json");
  CHECK(Json("design/design.json").at("schedule").at("engine") == "pipeline");
  CHECK(Json("design/design.json").at("schedule").at("port_clock_mhz") == 200);
}

TEST_CASE_FIXTURE(StoredFiles, "a schedule of several pipelines, of either version, opens on the scheduled engine") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/2/four_pipelines.json", Path("2.json"));
  json first = Json("2.json");
  first["version"] = 1;
  for (const char* later : {"engine", "port_clock_mhz"}) first.erase(later);
  Write("1.json", first.dump());
  for (const std::string file : {"1.json", "2.json"}) {
    CHECK_CONTAINS(Expect(0, "edgemill compile bfs -o design --schedule " + file).output,
                   "; the scheduled engine, as only it has channels=4; edge_lanes=26 became 32; dropped banks, "
                   "edge_buffer, id_bits, neighbor_buffer, offset_bits, offset_buffer, process_buffer, update_buffer, "
                   "vertex_buffer; chip_vertices was dropped, as it does not fit\n");
    const json schedule = Json("design/design.json").at("schedule");
    CHECK(schedule.at("engine") == "scheduled");
    for (const char* kept : {"preset", "channels", "vertex_lanes", "clock_mhz", "sum_bits", "in_place", "push"})
      CHECK_MESSAGE(schedule.at(kept) == first.at(kept), file, ": ", kept);
  }
}

TEST_CASE_FIXTURE(StoredFiles, "a stored design that is given a second channel still computes what it did") {
  Expect(0,
         "edgemill run program.json graph.csr --schedule schedule.json --tune channels=2 --quick-build "
         "--set source=ann --values v.csv");
  CHECK(Read("v.csv") == "vertex,distance\nann,0\nbo,2.5\n\"cy, jr\",3.5\ndi,inf\n");
}

TEST_CASE_FIXTURE(StoredFiles, "a schedule of version 2 keeps its engine, and a board of either version its costs") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/2", Path("2"));
  for (const std::string board : {"board.json", "2/board.json"}) {
    const json report = Report(0, "edgemill synth pagerank --estimate --schedule 2/schedule.json --board " + board);
    json stored = Json("2/schedule.json");
    stored.erase("version");
    for (const auto& choice : stored.items())
      CHECK_MESSAGE(report.at("schedule").at(choice.key()) == choice.value(), choice.key());
    CHECK(report.at("board").at("channels") == Json(board).at("channels"));
    CHECK(report.at("board").at("dies") == Json(board).at("dies"));
  }
}

TEST_CASE_FIXTURE(StoredFiles, "a schedule of version 3 keeps its masters, and a board its switch") {
  std::filesystem::copy(SourceRoot() / "tests/cli/stored/3", Path("3"));
  const json report = Report(0, "edgemill synth pagerank --estimate --schedule 3/schedule.json --board 3/board.json");
  CHECK(report.at("schedule") == Json("3/schedule.json"));
  CHECK(report.at("board") == Json("3/board.json"));
}

}  // namespace
}  // namespace edgemill::test
