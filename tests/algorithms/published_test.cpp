// The shipped algorithms in RTL against results that others computed.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "execute.h"
#include "graphs/read.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

constexpr double kTolerance = 1e-4;

enum class Cells { kNumbers, kVertices };

// Lines of "vertex value" or "vertex,value", perhaps compressed and perhaps under a header.
Column ReadExpected(const std::string& file, const graphs::Graph& graph, Cells cells = Cells::kNumbers) {
  std::string text = RunTool({{"gzip", "--decompress", "--force", "--stdout", TestData() / file}});
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  Column column(graph.out_edges.VertexCount(), NAN);
  for (std::string vertex, cell; words >> vertex >> cell;) {
    if (vertex == "vertex") continue;
    const double value = cells == Cells::kVertices ? graph.names.Find(cell).value() : std::stod(cell);
    column[graph.names.Find(vertex).value()] = cell == "9223372036854775807" ? INFINITY : value;
  }
  return column;
}

// Renames each part after its first member.
Column Partition(Column labels) {
  std::map<double, size_t> first;
  for (size_t v = 0; v < labels.size(); ++v)
    labels[v] = static_cast<double>(first.try_emplace(labels[v], v).first->second);
  return labels;
}

graphs::Graph ReadGraphalytics(const std::string& file) {
  const bool is_edge_file = file.ends_with(".e");
  return graphs::ReadGraph(TestData() / "graphalytics" / file,
                           {.format = is_edge_file ? graphs::Format::kGraphalytics : graphs::Format::kAdjacency,
                            .undirected = is_edge_file && file.find("undir") != std::string::npos});
}

struct Case {
  std::string input;
  std::string output;
  std::string source;
  std::string iterations;
};

// The algorithm's own two graphs, and the two examples as both edge files and, if unweighted will do, adjacency lists.
void ForEachCase(const std::string& folder, const std::string& ending,
                 const std::function<void(const Case&, const graphs::Graph&)>& check) {
  const bool is_weighted = folder == "sssp";
  const std::string input = is_weighted ? "-input.e" : "-input";
  std::vector<Case> cases = {{folder + "/dir" + input, folder + "/dir-output", "1", "14"},
                             {folder + "/undir" + input, folder + "/undir-output", "1", "26"}};
  for (const auto& [example, source] :
       {std::pair{"example/example-directed", "1"}, {"example/example-undirected", "2"}}) {
    cases.push_back({example + std::string(".e"), example + ending, source, "2"});
    if (!is_weighted) cases.push_back({example + input, example + ending, source, "2"});
  }
  for (Case& entry : cases) {
    INFO(entry.input);
    entry.output.insert(0, "graphalytics/");
    check(entry, ReadGraphalytics(entry.input));
  }
}

TEST_SUITE_BEGIN("published" * doctest::skip(!HasTestData()));

TEST_CASE("Graphalytics BFS") {
  ForEachCase("bfs", "-BFS", [](const Case& entry, const graphs::Graph& graph) {
    CheckColumn(Outcome("bfs", graph, {{{"source", entry.source}}})["depth"], ReadExpected(entry.output, graph));
  });
}

TEST_CASE("Graphalytics PageRank") {
  ForEachCase("pr", "-PR", [](const Case& entry, const graphs::Graph& graph) {
    const api::Settings settings{{{"iterations", entry.iterations}, {"tolerance", "0"}}};
    for (const char* name : {"pagerank", "pagerank-fixed"}) {
      CheckColumn(Outcome(name, graph, settings)["rank"], ReadExpected(entry.output, graph), kTolerance);
    }
  });
}

TEST_CASE("Graphalytics WCC") {
  ForEachCase("wcc", "-WCC", [](const Case& entry, const graphs::Graph& graph) {
    for (const char* name : {"wcc", "wcc-jump"})
      CheckColumn(Outcome(name, graph)["component"], Partition(ReadExpected(entry.output, graph)));
  });
}

TEST_CASE("Graphalytics CDLP") {
  ForEachCase("cdlp", "-CDLP", [](const Case& entry, const graphs::Graph& graph) {
    const api::Settings settings{{{"iterations", entry.input.starts_with("cdlp") ? "5" : entry.iterations}}};
    CheckColumn(Outcome("cdlp", graph, settings)["label"], ReadExpected(entry.output, graph, Cells::kVertices));
  });
}

TEST_CASE("Graphalytics LCC") {
  ForEachCase("lcc", "-LCC", [](const Case& entry, const graphs::Graph& graph) {
    CheckColumn(Outcome("lcc", graph)["coefficient"], ReadExpected(entry.output, graph), 1e-6);
  });
}

TEST_CASE("Graphalytics SSSP") {
  ForEachCase("sssp", "-SSSP", [](const Case& entry, const graphs::Graph& graph) {
    const Outcome paths("sssp", graph, {{{"source", entry.source}}});
    CheckColumn(paths["distance"], ReadExpected(entry.output, graph), kTolerance);
  });
}

void CheckSnapGraphs(const std::string& ending, Cells cells, double tolerance,
                     const std::function<Column(const graphs::Graph&)>& compute) {
  for (const std::string name : {"email-Eu-core", "wiki-Vote", "soc-Epinions1", "soc-Slashdot0902"}) {
    INFO(name);
    const graphs::Graph graph = graphs::ReadGraph(TestData() / "snap" / (name + ".txt.gz"));
    CheckColumn(compute(graph), ReadExpected("expected/" + name + ending, graph, cells), tolerance);
  }
}

const Hardware kPaper;
const api::Settings kToConvergence{{{"tolerance", "1e-7"}}};

TEST_CASE("BFS of the SNAP graphs, by the paper's design") {
  CheckSnapGraphs(".bfs.csv.gz", Cells::kNumbers, 0,
                  [](const auto& graph) { return Outcome("bfs", graph, {}, kPaper)["depth"]; });
}

TEST_CASE("PageRank of the SNAP graphs, by the paper's design") {
  CheckSnapGraphs(".pagerank.csv.gz", Cells::kNumbers, kTolerance,
                  [](const auto& graph) { return Outcome("pagerank", graph, kToConvergence, kPaper)["rank"]; });
}

// Its hardware equals the interpreter bit for bit, so only the format's precision is in question here.
TEST_CASE("fixed-point PageRank of the SNAP graphs, by the interpreter") {
  CheckSnapGraphs(".pagerank.csv.gz", Cells::kNumbers, kTolerance, [](const auto& graph) {
    return Outcome("pagerank-fixed", graph, kToConvergence, std::nullopt)["rank"];
  });
}

TEST_CASE("components of the SNAP graphs") {
  const Hardware hardware{{ir::Preset::kNarrow, {{"edge_lanes", 8}}}};
  CheckSnapGraphs(".wcc.csv.gz", Cells::kVertices, 0,
                  [&](const auto& graph) { return Outcome("wcc", graph, {}, hardware)["component"]; });
}

TEST_CASE("shortest paths through Rome") {
  const graphs::Graph graph = graphs::ReadGraph(TestData() / "more/rome99.gr.gz");
  CheckColumn(Outcome("sssp", graph, {{{"source", "1"}}})["distance"],
              ReadExpected("expected/rome99.sssp.csv.gz", graph));
}

TEST_SUITE_END();

}  // namespace
}  // namespace edgemill::test
