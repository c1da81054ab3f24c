// A run is right, or it fails with the cause and the remedy.
#include <fmt/core.h>

#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

const std::string kReference = " --backend reference";

struct Answers : Workspace {
  std::string Values(const std::string& arguments) const {
    Expect(0, "edgemill run --values values.csv " + arguments);
    return Read("values.csv");
  }

  std::string Refusal(int status, const std::string& arguments) const {
    std::string errors = Complaint(status, "edgemill run --values refused.csv " + arguments);
    CHECK(!std::filesystem::exists(Path("refused.csv")));
    return errors;
  }

  void WriteCounter(const std::string& sum) const {
    Write("count.cpp", R"(#include <edgemill/dsl.h>
using namespace edgemill;
void Describe(Program& program) {
  Graph graph = ReadGraph(program);
  auto count = graph.Property<UInt<8>>("count");
  Foreach(ActiveVertex(graph), [&](VertexIndex i) {
    Vertex v = GetVertex(i);
    auto sum = )" + sum + R"(<UInt<8>>();
    Foreach(GetOffset(v), [&](EdgeIndex) { Reduce(1, sum); });
    UpdateVertex(count[v], sum);
  });
})");
    Shell("yes 1 0 | head -300 > fan.txt || true");
  }
};

TEST_CASE_FIXTURE(Answers, "a sum that does not fit fails on every backend, and from saved IR") {
  WriteCounter("SumOf");
  const std::string message =
      PlaceOf(Path("count.cpp"), "auto sum") +
      ": a sum overflowed UInt<8> on this graph; use a wider type, or WrappingSumOf if that is what you mean";
  Expect(0, "edgemill compile count.cpp -o saved" + kSmall);
  for (const std::string program : {"count.cpp", "saved/program.json", "saved/dataflow.json"}) {
    for (const std::string& backend : {kQuick, kReference})
      CheckMessage(Refusal(1, program + " fan.txt" + backend), "failed: " + message);
  }
  const nlohmann::json report = Report(1, "edgemill run count.cpp fan.txt --html page.html" + kQuick);
  CHECK(report.at("status") == "failed");
  CHECK(report.at("verified") == false);
  CHECK(report.at("mteps").at("per_run").is_null());
  for (const std::string run : {"--testbench", "--image"})
    CheckMessage(Complaint(2, "edgemill compile count.cpp -o folder " + run + " fan.txt" + kSmall),
                 "error: " + message);
  CheckMessage(Complaint(1, "edgemill bench --no-cpu --programs count.cpp --graphs fan.txt --presets narrow"),
               "failed: count on fan, narrow: " + message);

  WriteCounter("WrappingSumOf");
  CHECK(Values("count.cpp fan.txt" + kQuick) == "vertex,count\n0,44\n1,0\n");
}

TEST_CASE_FIXTURE(Answers, "a parameter outside its range is refused before the graph is opened") {
  // The types differ among the programs, and with them the words for a value that the type cannot hold.
  const std::map<std::string, std::string> mistakes{
      {"damping=2", "2 is out of range; damping takes 0 to 1"},
      {"damping=85", "…85… damping takes 0 to 1"},
      {"damping=nan", "…nan… damping takes 0 to 1"},
      {"damping=-0.1", "-0.1 is out of range; damping takes 0 to 1"},
      {"tolerance=-1", "-1 is out of range; tolerance takes 0 to …"},
      {"tolerance=nan", "…nan… tolerance takes 0 to …"},
      {"tolerance=1e-50", "'1e-50' is not a …; write a number …. tolerance takes 0 to …"},
      {"iterations=-1",
       "'-1' is not a value of UInt<32>; write a whole number from 0 to 4294967295. iterations takes 0 to 4294967295"}};
  for (const std::string program : {"pagerank", "pagerank-fixed", "personalized-pagerank", "articlerank", "hits"}) {
    const std::string file = program == "personalized-pagerank" ? "personalised-pagerank" : program;
    for (const auto& [value, message] : mistakes) {
      if (program == "hits" && value.starts_with("damping")) continue;
      const std::string declared = PlaceInShipped(file, "(\"" + value.substr(0, value.find('=')));
      CheckMessage(Refusal(2, program + " missing.txt --set " + value),
                   fmt::format("error: --set {}: {} ({})", value, message, declared));
    }
  }
  const std::string message = "error: --set damping=85: 85 is out of range; damping takes 0 to 1 (" +
                              PlaceInShipped("pagerank", "\"damping\"") + ")";
  for (const std::string command : {"run pagerank missing.txt", "compile pagerank -o out --image missing.txt",
                                    "explore pagerank missing.txt", "bench --programs pagerank --graphs kron:30"}) {
    CheckMessage(Complaint(2, "edgemill " + command + " --set damping=85"), message);
  }
  Values("pagerank g.txt --set damping=0 --set tolerance=0" + kReference);
}

TEST_CASE_FIXTURE(Answers, "scores that have not converged fail, unless the user chose the iterations") {
  Write("swing.txt", "1 2\n2 1\n3 1\n");
  const std::string run = "pagerank swing.txt --set damping=0.99";
  for (const std::string& backend : {kQuick, kReference}) {
    CheckMessage(Refusal(1, run + backend), "failed: " + PlaceInShipped("pagerank", "FailIf") +
                                                ": the scores have not converged; raise iterations");
    CheckMessage(Complaint(0, "edgemill run " + run + " --set iterations=100" + backend),
                 "warning: the tolerance was not met; raise iterations");
  }
}

TEST_CASE_FIXTURE(Answers, "no slack or tolerance of the comparison excuses a failure") {
  CheckMessage(Refusal(1, "hits grid:30 --atol 1" + kQuick),
               "failed: " + PlaceInShipped("hits", "FailIf") + ": the scores have not converged; raise iterations");
  CheckMessage(Refusal(2, "hits grid:30 --atol nan"), "error: --rtol and --atol take numbers, not nan");
}

TEST_CASE_FIXTURE(Answers, "a tolerance finer than binary32 resolves is no failure") {
  CHECK(Report(0, "edgemill run pagerank kron:7 --set tolerance=1e-30" + kQuick).at("verified") == true);
}

TEST_CASE_FIXTURE(Answers, "whole weights give exact distances, or the remedy") {
  const auto path = [&](const std::string& first, const std::string& second) {
    Write("path.txt", fmt::format("0 1 {}\n1 2 {}\n", first, second));
    return " path.txt" + kQuick;
  };
  CHECK(Values("sssp" + path("16777214", "1")) == "vertex,distance\n0,0\n1,16777214\n2,16777215\n");
  CheckMessage(Refusal(1, "sssp" + path("16777216", "1")),
               "failed: " + PlaceInShipped("sssp", "Distance<") +
                   ": distance of vertex 1 is about 16777216, and from 16777216 up Float32 rounds whole numbers; run "
                   "sssp-integer, or give a program of your own UInt<64> weights and distances");
  CheckMessage(Refusal(1, "sssp" + path("16777215", "2")),
               "failed: " + PlaceInShipped("sssp", "Distance<") +
                   ": distance of vertex 2 is about 16777216, and from 16777216 up Float32 rounds whole numbers; run "
                   "sssp-integer, or give a program of your own UInt<64> weights and distances");
  CHECK(Values("sssp-integer" + path("16777216", "1")) == "vertex,distance\n0,0\n1,16777216\n2,16777217\n");
  CheckMessage(Refusal(1, "sssp" + path("3e38", "3e38")),
               "failed: " + PlaceInShipped("sssp", "Reduce(") +
                   ": a sum overflowed Float32, so distance of vertex 2 would read as unreached; scale the weights or "
                   "inputs down, or see whether a loop diverges");
  CheckMessage(Refusal(2, "sssp" + path("1e-50", "1")),
               "error: the edge from 0 to 1 has weight 1e-50, but sssp (" + PlaceInShipped("sssp", "Weights<") +
                   ") reads weights as Float32, which cannot hold it; rescale the weights, or change the type");
  CheckMessage(Refusal(2, "sssp" + path("1", "1e39")),
               "error: the edge from 1 to 2 has weight 1e+39, but sssp (" + PlaceInShipped("sssp", "Weights<") +
                   ") reads weights as Float32, which cannot hold it; rescale the weights, or change the type");
  CheckMessage(Refusal(1, "widest-path" + path("16777217", "5")),
               "failed: " + PlaceInShipped("widest-path", "Weights<") +
                   ": Float32 rounds the whole weight 16777217 to 16777216, which spoils width of vertex 1; read the "
                   "weights as a 64-bit integer, in a copy of the program if it is a shipped one");
  CHECK_CONTAINS(Values("widest-path" + path("1e11", "5")), "\n1,100000000000\n");

  Write("detour.txt", "0 1 1\n1 2 1\n0 2 999999999\n");
  CHECK(Values("sssp detour.txt" + kQuick) == "vertex,distance\n0,0\n1,1\n2,2\n");
  Write("x.csv", "vertex,x\n0,1\n1,1e-50\n2,1\n");
  CheckMessage(Refusal(2, "spmv detour.txt --input x=x.csv"),
               "error: x.csv:3: x: '1e-50' is not a Float32; write a number such as 0.85 or 1e-6, of at most 3.4e+38 "
               "and, unless it is 0, at least 1e-45");
}

TEST_CASE_FIXTURE(Answers, "betweenness needs its sources, and takes all, a sample or any number") {
  Write("line.txt", "0 1\n1 2\n2 3\n");
  CheckMessage(Refusal(2, "betweenness missing.txt"),
               "error: sources has no default; give --set sources=all for every vertex, --set sources=sample:64 for as "
               "many drawn by --seed, or a list such as --set sources=A,B,C");
  const std::string scores = "vertex,centrality\n0,0\n1,4\n2,4\n3,0\n";
  for (const std::string sources : {"all", "sample:4", "3,1,0,2"})
    CHECK(Values("betweenness line.txt --undirected --set sources=" + sources + kQuick) == scores);
  std::string forty = "0";
  while (forty.size() < 79) forty += ",0";
  CHECK(Values("betweenness line.txt --set sources=" + forty + kQuick) == "vertex,centrality\n0,0\n1,80\n2,40\n3,0\n");

  const auto sample = [&](int seed) {
    return Report(0,
                  fmt::format("edgemill run betweenness grid:9 --set sources=sample:5 --seed {}{}", seed, kReference))
        .at("parameters")
        .at("sources");
  };
  CHECK(sample(1).size() == 5);
  CHECK(sample(1) == sample(1));
  CHECK(sample(1) != sample(2));
  for (const std::string sources : {"sample:0", "sample:5", "sample:x"})
    CheckMessage(Refusal(2, "betweenness line.txt --set sources=" + sources),
                 "error: --set sources=" + sources +
                     ": the size of a sample is a whole number from 1 to the graph's 4 vertices");
  CheckMessage(Refusal(2, "betweenness line.txt --set sources="), "error: --set sources=: give at least one vertex");

  Write("words.csv", "source,target\nall,in\nin,one\n");
  CheckMessage(Refusal(2, "betweenness words.csv --set sources=all"),
               "error: --set sources=all: the graph has a vertex of this name; put it in double quotes to mean that, "
               "or write sample:3 for every vertex");
  CHECK_CONTAINS(Expect(0, "edgemill run betweenness words.csv --set sources=\"all\"" + kReference).output,
                 "sources = all\n");
}

TEST_CASE_FIXTURE(Answers, "betweenness fails when it cannot count the paths") {
  for (const std::string& backend : {kQuick, kReference}) {
    CheckMessage(Refusal(1, "betweenness grid:90 --set sources=0" + backend),
                 "failed: " + PlaceInShipped("betweenness", "FailIf") +
                     ": a vertex has more shortest paths from one source than Float32 can count; give sources nearer "
                     "the middle of the graph, or score a smaller part of it");
  }
}

TEST_CASE_FIXTURE(Answers, "k-core needs both directions of each edge") {
  Write("once.txt", "1 2\n1 3\n2 3\n3 4\n");
  Write("twice.txt", Read("once.txt") + "2 1\n3 1\n3 2\n4 3\n");
  CheckMessage(Refusal(2, "k-core once.txt"),
               "error: k-core (" + PlaceInShipped("k-core", "RequireUndirected") +
                   ") needs an undirected graph, but the edge from 1 to 2 has no reverse; give --undirected, and "
                   "--drop-duplicates if repeated edges should count once");
  for (const std::string graph : {"once.txt --undirected", "twice.txt", "twice.txt --undirected"})
    CHECK(Values("k-core " + graph + kReference) == "vertex,core\n1,2\n2,2\n3,2\n4,1\n");
}

TEST_CASE_FIXTURE(Answers, "a clock above the modules' own gives no rate before synthesis") {
  const std::string hardware = " --tune chip_vertices=64 --quick-build --preset narrow";
  const Completion done =
      Expect(0, "edgemill run bfs g.txt --json r.json --html r.html --tune clock_mhz=250" + hardware);
  CHECK(done.output.find("MTEPS") == std::string::npos);
  CheckMessage(ComplaintIn(done.errors),
               "warning: no rate is quoted: the modules are cut for 200 MHz, so 250 MHz must first be passed by "
               "`edgemill synth`, with the same program and hardware options");
  const nlohmann::json report = Json("r.json");
  CHECK(report.at("verified") == true);
  for (const auto& rate : report.at("mteps")) CHECK(rate.is_null());
  CHECK(Read("r.html").find("Roofline") == std::string::npos);

  const nlohmann::json row =
      Report(0, "edgemill bench --programs bfs --graphs g.txt --no-cpu --sources 2 --html b.html --tune clock_mhz=250" +
                    hardware)
          .at("rows")
          .at(0);
  CHECK(row.at("mteps").at("per_run").is_null());
  CHECK(row.at("compute_ms").is_null());
  CHECK(Report(0, "edgemill explore bfs g.txt --sweep clock_mhz=150,250 --html e.html" + hardware)
            .at("best")
            .at("clock_mhz") == 150);
}

TEST_CASE_FIXTURE(Answers, "a whole schedule cannot be given another preset's name") {
  Expect(0, "edgemill compile bfs -o design" + kSmall);
  CheckMessage(Refusal(2, "bfs g.txt --schedule design/design.json --preset fast"),
               "error: design/design.json makes every choice, so --preset fast would only mislabel the design; give "
               "one of them");
  CheckMessage(
      ComplaintIn(
          Expect(2, "edgemill bench --graphs g.txt --schedule design/design.json --presets narrow,fast").errors),
      "error: design/design.json makes every choice, so --preset fast would only mislabel the design; give "
      "one of them");
}

TEST_CASE_FIXTURE(Answers, "the summary names the source, what it reached, and weights that were not read") {
  Write("weighted.txt", "1 2 5\n2 3 6\n2 4 7\n");
  const auto summary = [&](const std::string& arguments) {
    return Expect(0, "edgemill run " + arguments + kReference).output;
  };
  const std::string bfs = summary("bfs weighted.txt");
  CHECK_CONTAINS(bfs, "source = 2, by default: it has the most out-edges\n");
  CHECK_CONTAINS(bfs, "reached    3 of 4 vertices\n");
  CHECK_CONTAINS(bfs, "the graph has weights, but bfs does not read them\n");
  const std::string widest = summary("widest-path weighted.txt --set source=3");
  CHECK_CONTAINS(widest, "source = 3\n");
  CHECK_CONTAINS(widest, "reached    1 of 4 vertices\n");
  CHECK(widest.find("does not read") == std::string::npos);
  CHECK_CONTAINS(summary("personalized-pagerank g.txt --set sources=20,30"), "reached    4 of 6 vertices\n");
  CHECK_CONTAINS(summary("sssp g.txt"), "every edge weighs 1\n");
  CHECK(summary("wcc g.txt").find("reached") == std::string::npos);
}

}  // namespace
}  // namespace edgemill::test
