// Each shipped algorithm in RTL against its textbook form, on small graphs.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <regex>

#include "dsl/load_program.h"
#include "execute.h"
#include "shapes.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

constexpr double kRounding = 2e-5;

void ForEachGraph(const std::function<void(const EdgeList&, const graphs::Graph&)>& check) {
  const std::map<std::string, EdgeList> lists = {{"one vertex", {1}},
                                                 {"no edges", {5}},
                                                 {"only self-loops", {3, {{0, 0}, {1, 1}, {2, 2}}}},
                                                 {"path", Path(20)},
                                                 {"sparse", RandomGraph(70, 90, 1)},
                                                 {"dense", RandomGraph(40, 500, 2)},
                                                 {"undirected", BothWays(RandomGraph(50, 130, 3))}};
  for (const auto& entry : lists) {
    INFO("graph: ", entry.first);
    check(entry.second, Build(entry.second));
  }
}

const api::Settings kFromVertex0{{{"source", "0"}}};
const api::Settings kTwelveIterations{{{"iterations", "12"}, {"tolerance", "0"}}};

api::Settings With(api::Settings settings, const std::string& name, const std::string& value) {
  settings.parameters.emplace_back(name, value);
  return settings;
}

TEST_CASE("the shipped algorithms have the promised names and columns") {
  std::string columns;
  for (const std::string& name : dsl::ShippedAlgorithms()) {
    columns += name + ":";
    for (const ir::Property& property : dsl::LoadProgram(name).properties)
      columns += property.is_output ? property.name + " " : "";
  }
  CHECK(columns ==
        "articlerank:rank betweenness:centrality bfs:depth bfs-tree:parent depth cdlp:label "
        "collaborative-filtering:factors colouring:colour gcn:scores hits:authority hub hyperloglog:size "
        "jaccard:similarity k-core:core k-truss:member lcc:coefficient mis:member pagerank:rank pagerank-delta:rank "
        "pagerank-fixed:rank pagerank-weighted:rank personalised-pagerank:rank scc:component spmv:y sssp:distance "
        "sssp-integer:distance triangles:triangles wcc:component wcc-jump:component widest-path:width ");
}

TEST_CASE("bfs") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("bfs", graph, kFromVertex0)["depth"], textbook::Depths(list, 0));
  });
  const EdgeList fork{4, {{0, 1}, {2, 1}, {2, 3}}};
  CheckColumn(Outcome("bfs", Build(fork))["depth"], textbook::Depths(fork, 2));
}

TEST_CASE("bfs-tree") {
  ForEachGraph([](const auto& list, const auto& graph) {
    const Outcome tree("bfs-tree", graph, kFromVertex0);
    CheckColumn(tree["parent"], textbook::Parents(list, 0));
    CheckColumn(tree["depth"], textbook::Depths(list, 0));
  });
}

TEST_CASE("pagerank and pagerank-fixed") {
  ForEachGraph([](const auto& list, const auto& graph) {
    const Column expected = textbook::PageRank(list, Column(list.vertices, 1.0 / list.vertices), 0.7, 12);
    const api::Settings settings = With(kTwelveIterations, "damping", "0.7");
    CheckColumn(Outcome("pagerank", graph, settings)["rank"], expected, kRounding);
    CheckColumn(Outcome("pagerank-fixed", graph, settings)["rank"], expected, 1e-6);
  });
}

TEST_CASE("pagerank-delta") {
  ForEachGraph([](const auto& list, const auto& graph) {
    const Column expected = textbook::PageRank(list, Column(list.vertices, 1.0 / list.vertices), 0.85, 200);
    CheckColumn(Outcome("pagerank-delta", graph, {{{"tolerance", "1e-5"}}})["rank"], expected, 2 * kRounding);
    for (const double damping : {0.85, 0.99}) {
      const Outcome rough("pagerank-delta", graph, {{{"damping", std::to_string(damping)}}}, std::nullopt);
      const Column ranks = rough["rank"],
                   exact = textbook::PageRank(list, Column(list.vertices, 1.0 / list.vertices), damping, 3000);
      const double error = std::transform_reduce(ranks.begin(), ranks.end(), exact.begin(), 0.0, std::plus{},
                                                 [](double a, double b) { return std::abs(a - b); });
      CHECK(error <= rough.Result("error_bound") + kRounding);
      CHECK(error < 0.1);
    }
  });
}

TEST_CASE("personalised-pagerank") {
  ForEachGraph([](const auto& list, const auto& graph) {
    Column home(list.vertices);
    home.front() += 0.5;
    home.back() += 0.5;
    const api::Settings settings = With(kTwelveIterations, "sources", fmt::format("0,{},0", list.vertices - 1));
    CheckColumn(Outcome("personalised-pagerank", graph, settings)["rank"], textbook::PageRank(list, home, 0.85, 12),
                kRounding);
  });
}

TEST_CASE("articlerank") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("articlerank", graph, kTwelveIterations)["rank"], textbook::ArticleRank(list, 0.85, 12),
                kRounding);
  });
}

TEST_CASE("hits") {
  ForEachGraph([](const auto& list, const auto& graph) {
    const Outcome scores("hits", graph, kTwelveIterations);
    const textbook::HitsScores expected = textbook::Hits(list, 12);
    CheckColumn(scores["authority"], expected.authority, kRounding);
    CheckColumn(scores["hub"], expected.hub, kRounding);
  });
}

TEST_CASE("iterative scores stop at their tolerance, and warn if the count ends them first") {
  const graphs::Graph graph = Build(RandomGraph(40, 500, 2));
  for (const std::string name : {"pagerank", "pagerank-fixed", "personalised-pagerank", "articlerank", "hits"}) {
    INFO(name);
    const Outcome converged(name, graph);
    CHECK(converged.Iterations() < 100);
    CHECK(converged.Warnings() == "");
    const Outcome cut_short(name, graph, {{{"iterations", "2"}}});
    CheckMessage(cut_short.Warnings(), "the tolerance was not met; raise iterations\n");
    const Outcome counted(name, graph, {{{"iterations", "60"}, {"tolerance", "0"}}});
    CHECK(counted.Iterations() == 60);
    CHECK(counted.Warnings() == "");
  }
}

TEST_CASE("pagerank-weighted") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("pagerank-weighted", graph, kTwelveIterations)["rank"],
                textbook::WeightedPageRank(list, 0.85, 12), kRounding);
  });
}

TEST_CASE("wcc, wcc-jump and scc") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("wcc", graph)["component"], textbook::Components(list));
    CheckColumn(Outcome("wcc-jump", graph)["component"], textbook::Components(list));
    CheckColumn(Outcome("scc", graph)["component"], textbook::StrongComponents(list));
  });
  CHECK(Outcome("wcc-jump", Build(Path(4000))).Iterations() <= 14);
}

TEST_CASE("cdlp") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("cdlp", graph, {{{"iterations", "3"}}})["label"], textbook::Labels(list, 3));
  });
}

TEST_CASE("lcc and triangles") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("lcc", graph)["coefficient"], textbook::Clustering(list), kRounding);
    const Outcome counted("triangles", graph);
    const Column expected = textbook::Triangles(list);
    CheckColumn(counted["triangles"], expected);
    CHECK(counted.Result("total") == std::reduce(expected.begin(), expected.end()) / 3);
  });
}

TEST_CASE("jaccard and k-truss") {
  ForEachGraph([](const auto& directed, const auto&) {
    const EdgeList list = BothWays(directed);
    const graphs::Graph graph = Build(list);
    CheckColumn(Outcome("jaccard", graph)["similarity"], textbook::Jaccard(list), kRounding);
    for (const size_t k : {3, 7})
      CheckColumn(Outcome("k-truss", graph, {{{"k", std::to_string(k)}}})["member"], textbook::Truss(list, k));
  });
}

TEST_CASE("gcn") {
  const auto give = [](api::Settings& settings, const std::string& name, size_t rows, size_t columns) {
    textbook::Table table(columns, Column(rows));
    std::vector<std::string> cells;
    for (size_t i = 0; i < rows * columns; ++i) {
      const double value = static_cast<double>((i * i + name.back()) % 37) / 16 - 1;
      cells.push_back(fmt::to_string(table[i % columns][i / columns] = value));
    }
    settings.input_values.emplace_back(name, cells);
    return table;
  };
  for (const EdgeList& list : {EdgeList{1}, RandomGraph(21, 70, 1)}) {
    api::Settings settings;
    const textbook::Table features = give(settings, "features", list.vertices, 64),
                          first = give(settings, "weights1", 64, 16), second = give(settings, "weights2", 16, 16);
    CheckColumns(Outcome("gcn", Build(list), settings).Elements("scores"),
                 textbook::Convolve(list, features, first, second), kRounding, 1e-4);
  }
}

TEST_CASE("collaborative-filtering") {
  for (const EdgeList& list : {EdgeList{3}, RandomGraph(30, 100, 1)}) {
    const graphs::Graph graph = Build(list);
    const auto start = Outcome("collaborative-filtering", graph, {{{"iterations", "0"}}}).Elements("factors");
    const Outcome trained("collaborative-filtering", graph, {{{"iterations", "3"}}});
    const textbook::Factorisation expected = textbook::Factorise(list, start, 0.05, 0.01, 3);
    CheckColumns(trained.Elements("factors"), expected.factors, kRounding, 1e-6);
    CHECK(trained.Result("rms_error") == doctest::Approx(expected.rms_error));
  }
}

TEST_CASE("hyperloglog") {
  // With 64 registers, the standard error is 13%.
  for (const EdgeList& list : {Path(9), RandomGraph(300, 900, 1)}) {
    const Column sizes = Outcome("hyperloglog", Build(list), {{{"hops", "3"}}})["size"];
    CheckColumn(sizes, textbook::Reach(list, 3), 0.4, 0.5);
  }
}

TEST_CASE("sssp takes Float64 in place of Float32") {
  const TemporaryDirectory folder;
  const std::string file = folder.Path() / "precise.cpp";
  WriteFile(file,
            std::regex_replace(ReadFile(SourceRoot() / "algorithms/sssp.cpp"), std::regex("= Float32"), "= Float64"));
  EdgeList list = RandomGraph(70, 300, 1);
  for (auto& edge : list.edges) edge.weight += 1e-11 * edge.source;
  CheckColumn(Outcome(file, Build(list), kFromVertex0)["distance"], textbook::Distances(list, 0));
}

TEST_CASE("sssp and widest-path") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("sssp", graph, kFromVertex0)["distance"], textbook::Distances(list, 0));
    CheckColumn(Outcome("widest-path", graph, kFromVertex0)["width"], textbook::Widths(list, 0));
  });
  for (const std::string name : {"sssp", "widest-path"}) {
    CheckMessage(ErrorFrom([&] {
                   Outcome(name, Build({2, {{0, 1, -1}}}), {});
                 }),
                 "the edge from 0 to 1 has weight -1, but " + name + " (" + PlaceInShipped(name, "NonNegativeWeights") +
                     ") takes no negative weight or NaN; correct the graph, or use a program that allows them");
  }
}

TEST_CASE("sssp-integer") {
  ForEachGraph([](EdgeList list, const auto&) {
    for (auto& edge : list.edges) edge.weight = 4e10 * edge.weight + 1;
    CheckColumn(Outcome("sssp-integer", Build(list), kFromVertex0)["distance"], textbook::Distances(list, 0));
  });
}

TEST_CASE("spmv") {
  ForEachGraph([](const auto& list, const auto& graph) {
    CheckColumn(Outcome("spmv", graph)["y"], textbook::Product(list, Column(list.vertices, 1)));
    Column x;
    std::string csv = "vertex,x\n";
    for (uint32_t v = 0; v < list.vertices; ++v) csv += fmt::format("{},{}\n", v, x.emplace_back(v % 7 - 2.5));
    const TemporaryDirectory folder;
    WriteFile(folder.Path() / "x.csv", csv);
    CheckColumn(Outcome("spmv", graph, {.input_files = {{"x", folder.Path() / "x.csv"}}})["y"],
                textbook::Product(list, x));
  });
}

TEST_CASE("k-core") {
  ForEachGraph([](const auto& directed, const auto&) {
    const EdgeList list = BothWays(directed);
    const Outcome peeled("k-core", Build(list));
    const Column expected = textbook::Cores(list);
    CheckColumn(peeled["core"], expected);
    CHECK(peeled.Result("degeneracy") == std::ranges::max(expected));
  });
}

TEST_CASE("mis and colouring") {
  const auto check = [](const EdgeList& list, const graphs::Graph& graph) {
    CheckColumn(Outcome("mis", graph)["member"], textbook::IndependentSet(list));
    const Outcome coloured("colouring", graph);
    const Column expected = textbook::Colours(list);
    CheckColumn(coloured["colour"], expected);
    CHECK(coloured.Result("colours") == std::ranges::max(expected) + 1);
  };
  ForEachGraph(check);
  // It needs more colours than one round has.
  const EdgeList dense = RandomGraph(70, 7000, 5);
  REQUIRE(std::ranges::max(textbook::Colours(dense)) > 32);
  check(dense, Build(dense));
}

TEST_CASE("betweenness") {
  ForEachGraph([](const auto& list, const auto& graph) {
    const std::vector<uint32_t> sources = {list.vertices / 3, 0, list.vertices - 1};
    const Outcome scores("betweenness", graph, {{{"sources", fmt::format("{}", fmt::join(sources, ","))}}});
    CheckColumn(scores["centrality"], textbook::Betweenness(list, sources), kRounding);
    CHECK(scores.Warnings() == "");
  });
}

TEST_CASE("betweenness from every vertex") {
  const EdgeList list = RandomGraph(45, 120, 4);
  std::vector<uint32_t> all(list.vertices);
  std::iota(all.begin(), all.end(), 0);
  CheckColumn(Outcome("betweenness", Build(list), {{{"sources", "all"}}})["centrality"],
              textbook::Betweenness(list, all), kRounding);
}

}  // namespace
}  // namespace edgemill::test
