#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "graphs/formats/writers.h"
#include "graphs/statistics.h"
#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {

using test::CheckMessage;
using test::Outcome;
using test::ReadText;
using Triple = std::tuple<VertexRank, VertexRank, double>;
using Random = std::mt19937_64;

std::vector<Triple> Triples(const Csr& edges) {
  std::vector<Triple> triples;
  for (VertexRank vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    for (uint32_t edge = edges.offsets[vertex]; edge < edges.offsets[vertex + 1]; ++edge) {
      triples.emplace_back(vertex, edges.neighbors[edge], edges.Weight(edge));
    }
  }
  return triples;
}

std::vector<Edge> RandomEdges(Random& random, uint32_t vertices, size_t count) {
  const std::vector<double> weights{1, 2, 0, -0.1, 1e-300, 0x1p53, 1.2345678901234568e17, 1.0 / 3};
  const size_t kinds = random() % 2 == 0 ? 1 : weights.size();
  std::vector<Edge> edges(count);
  for (Edge& edge : edges) {
    edge = {static_cast<VertexRank>(random() % vertices), static_cast<VertexRank>(random() % vertices),
            weights[random() % kinds]};
  }
  return edges;
}

std::string Rows(const std::vector<Edge>& edges, std::string_view prefix, uint32_t first_id) {
  std::string text;
  for (const Edge& edge : edges)
    text += fmt::format("{}{} {} {}\n", prefix, edge.source + first_id, edge.target + first_id, edge.weight);
  return text;
}

TEST_CASE("rows are sorted, at sizes that take one bucket and several") {
  Random random(1);
  for (const auto& [vertices, count] : {std::pair(1U, 5U), {7U, 0U}, {2U, 70000U}, {100000U, 3U}, {5000U, 140000U}}) {
    const std::vector<Edge> edges = RandomEdges(random, vertices, count);
    std::vector<Triple> forward;
    std::vector<Triple> backward;
    for (const Edge& edge : edges) {
      forward.emplace_back(edge.source, edge.target, edge.weight);
      backward.emplace_back(edge.target, edge.source, edge.weight);
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    const Csr csr = GraphFromEdges(vertices, edges).out_edges;
    CHECK(csr.VertexCount() == vertices);
    CHECK(Triples(csr) == forward);
    CHECK(Triples(Transpose(csr)) == backward);
  }
  CheckMessage(test::ErrorFrom([] {
                 GraphFromEdges(2, {{0, 2}});
               }),
               "the edge from 0 to 2 is outside a graph of 2 vertices; number them from 0");
}

TEST_CASE("a hub with most of the edges is sorted too") {
  Random random(1);
  std::vector<Edge> edges = RandomEdges(random, 5000, 150000);
  std::vector<Triple> expected;
  for (Edge& edge : edges) {
    if (random() % 8 != 0) edge = {2500, edge.target, static_cast<double>(random() % 4)};
    expected.emplace_back(edge.source, edge.target, edge.weight);
  }
  std::ranges::sort(expected);
  CHECK(Triples(GraphFromEdges(5000, edges).out_edges) == expected);
}

TEST_CASE("a first weight may come after any number of edges without one") {
  for (const uint32_t before : {0U, 64U, 65U, 200000U}) {
    std::vector<Edge> edges;
    for (uint32_t i = 0; i < before; ++i) edges.push_back({before - i, i});
    edges.push_back({0, 0, 2.5});
    std::vector<Triple> expected;
    for (const Edge& edge : edges) expected.emplace_back(edge.source, edge.target, edge.weight);
    std::ranges::reverse(expected);
    CHECK(Triples(GraphFromEdges(before + 1, edges).out_edges) == expected);
  }
}

TEST_CASE("property: a graph keeps its ranks and edges under any ids that keep their order") {
  using Spelling = std::string (*)(uint64_t);
  const std::vector<Spelling> spellings{
      [](uint64_t rank) { return std::to_string(rank * 3 + 1); },
      [](uint64_t rank) { return std::to_string(rank * 300000); },
      [](uint64_t rank) { return std::to_string(rank * 1000000); },
      [](uint64_t rank) { return std::to_string(rank << 52); },
      [](uint64_t rank) { return std::to_string((static_cast<int64_t>(rank) - 1500) * 1000000000000000); },
      [](uint64_t rank) { return fmt::format("n{:04}", rank); },
      [](uint64_t rank) { return fmt::format("{}{:04}", rank < 2000 ? "a-long-prefix-" : "\u00e9", rank); }};
  constexpr uint32_t kVertices = 3000;
  Random random(1);
  for (const Spelling spell : spellings) {
    CAPTURE(spell(1));
    std::vector<Edge> edges = RandomEdges(random, kVertices, 2000 + random() % 64);
    for (VertexRank vertex = 0; vertex < kVertices; ++vertex) edges.push_back({vertex, vertex / 2});
    std::string text;
    for (const Edge& edge : edges)
      text += fmt::format("{},{},{}\n", spell(edge.source), spell(edge.target), edge.weight);
    const Graph graph = ReadText(text);
    CHECK(Triples(graph.out_edges) == Triples(GraphFromEdges(kVertices, edges).out_edges));
    for (const VertexRank vertex : {0U, 1999U, kVertices - 1}) CHECK(graph.names.Name(vertex) == spell(vertex));
  }
}

TEST_CASE("both directions are the in-edges and the out-edges, merged by neighbour") {
  CHECK(Triples(BothDirections(GraphFromEdges(3, {{1, 0, 5}, {2, 1, 6}, {2, 2, 7}}).out_edges)) ==
        std::vector<Triple>{{0, 1, 5}, {1, 0, 5}, {1, 2, 6}, {2, 1, 6}, {2, 2, 7}, {2, 2, 7}});
}

TEST_CASE("the checksum tells ids, edges and weights apart") {
  std::set<std::string> checksums;
  for (const char* text : {"1 2\n", "2 1\n", "1 3\n", "1 2 2\n", "1 2\n1 2\n", "a bc\n", "ab c\n"}) {
    CHECK(checksums.insert(Checksum(ReadText(text))).second);
  }
  CHECK(Checksum(ReadText("1 2 1.0\n")) == Checksum(ReadText("1 2\n")));
  CHECK(Checksum(ReadText("1 2 -0\n")) == Checksum(ReadText("1 2 0\n")));
}

TEST_CASE("self-loops and duplicates are dropped after --undirected") {
  const char* const text = "1 2 5\n1 2 5\n2 1 5\n2 1 3\n3 3 4\n";
  CHECK(Outcome(text, {.undirected = true}) == "1>2=3 1>2=5 1>2=5 2>1=3 2>1=5 2>1=5 3>3=4");
  CHECK(Outcome(text, {.undirected = true, .drop_self_loops = true, .drop_duplicates = true}) == "1>2=3 2>1=3 (3)");
  CHECK(ReadText("1 2 1\n1 2 7\n", {.drop_duplicates = true}).out_edges.weights.empty());
}

TEST_CASE("property: --undirected gives each edge and its reverse the larger multiplicity") {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::string text = Rows(RandomEdges(random, 5, 1 + seed), "", 0);
    std::map<Triple, size_t> given;
    for (const Triple& edge : Triples(ReadText(text).out_edges)) ++given[edge];
    std::map<Triple, size_t> wanted = given;
    for (const auto& [edge, count] : given) {
      size_t& reverse = wanted[{std::get<1>(edge), std::get<0>(edge), std::get<2>(edge)}];
      reverse = std::max(reverse, count);
    }
    std::map<Triple, size_t> found;
    for (const Triple& edge : Triples(ReadText(text, {.undirected = true}).out_edges)) ++found[edge];
    CHECK(found == wanted);
  }
}

TEST_CASE("property: the formats with a vertex count give back the graph that was written") {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto vertices = static_cast<uint32_t>(1 + random() % 30);
    const std::vector<Edge> edges = RandomEdges(random, vertices, random() % 60);
    Graph expected = GraphFromEdges(vertices, edges);
    expected.names = VertexNames::Consecutive(1, vertices);
    std::string metis = fmt::format("{} {} 1\n", vertices, edges.size());
    std::string vertex_list;
    for (VertexRank vertex = 0; vertex < vertices; ++vertex) {
      for (const Edge& edge : edges)
        metis += edge.source == vertex ? fmt::format("{} {} ", edge.target + 1, edge.weight) : "";
      metis += '\n';
      vertex_list += fmt::format("{}\n", vertex + 1);
    }
    const test::Folder folder;
    folder.Save("g.v", vertex_list);
    for (const std::string& file : {
             folder.Save("g.mtx", fmt::format("%%MatrixMarket matrix coordinate real general\n{0} {0} {1}\n{2}",
                                              vertices, edges.size(), Rows(edges, "", 1))),
             folder.Save("g.gr", fmt::format("p sp {} {}\n{}", vertices, edges.size(), Rows(edges, "a ", 1))),
             folder.Save("g.graph", metis),
             folder.Save("g.e", Rows(edges, "", 1)),
         }) {
      CHECK(Checksum(ReadGraph(file)) == Checksum(expected));
    }
  }
}

std::string RandomId(Random& random, uint64_t kind) {
  if (kind == 0) return std::to_string(random() % 50);
  if (kind == 1) return std::to_string(random() % 1000000000);
  if (kind == 2) return random() % 2 == 0 ? std::to_string(random()) : std::to_string(static_cast<int64_t>(random()));
  const std::vector<std::string> pieces{"a", "é", " ", ",", ";", "\"", "\n", "\t", "=", "'", "-", "#", "7", "東"};
  std::string name = pieces[random() % 2];
  for (int i = 0; i < 3; ++i) name.insert(random() % 2 == 0 ? 0 : name.size(), pieces[random() % pieces.size()]);
  return name;
}

std::string InQuotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) quoted += character == '"' ? "\"\"" : std::string(1, character);
  return quoted + '"';
}

TEST_CASE("property: any ids and weights survive a table, a .csr file and offset files") {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<std::string> ids(12);
    for (std::string& id : ids) id = RandomId(random, seed % 4);
    const char delimiter = ",;\t "[random() % 4];
    const char* const ending = std::array{"\n", "\r\n", "\r"}[random() % 3];
    const auto cell = [&](const std::string& id) { return seed % 4 == 3 || random() % 8 == 0 ? InQuotes(id) : id; };
    std::string text = fmt::format("Weight{0}source{0}TARGET{1}", delimiter, ending);
    std::multiset<std::tuple<std::string, std::string, double>> written;
    for (const Edge& edge : RandomEdges(random, 12, 1 + random() % 40)) {
      text += fmt::format("{2}{0}{3}{0}{4}{1}", delimiter, ending, edge.weight, cell(ids[edge.source]),
                          cell(ids[edge.target]));
      written.emplace(ids[edge.source], ids[edge.target], edge.weight);
    }
    CAPTURE(text);
    const Graph graph = ReadText(text);
    decltype(written) read;
    for (const auto& [source, target, weight] : Triples(graph.out_edges)) {
      read.emplace(graph.names.Name(source), graph.names.Name(target), weight);
      CHECK(graph.names.Find(graph.names.Name(source)) == source);
    }
    CHECK(read == written);
    const test::Folder folder;
    for (const std::string& path : {folder.Path("g.csr"), folder.Path("g.offsets")}) {
      WriteGraph(graph, path);
      CHECK(Checksum(ReadGraph(path)) == Checksum(graph));
    }
  }
}

// Users' results depend on these graphs. A change that fails this test must be undone.
TEST_CASE("a seed gives the same graph in every release") {
  CHECK(Checksum(ReadGraph("kron:10")) == "b7b85850c5aab30b5bce7b68a33338539f698002a0d5a24b606e4e36e5f2f4d4");
  CHECK(Checksum(ReadGraph("uniform:10")) == "11a9c9baa82d0c1bb69e5a7a2ce427c7fd7d45a8ac7405c7108b1b518550d706");
  CHECK(Checksum(ReadGraph("grid:3")) == "bb9b8f5534a8060c2a73f34054bb4797ae1b3ae8b4fcd26ac36a26da43b2271c");
  CHECK(Checksum(ReadGraph("kron:10", {.seed = 2})) != Checksum(ReadGraph("kron:10")));
}

TEST_CASE("the generators have their shapes") {
  CHECK(test::Spell(ReadGraph("grid:2")) == "0>1 0>2 1>0 1>3 2>0 2>3 3>1 3>2");
  CHECK(test::Spell(ReadGraph("grid:1")) == "(0)");
  const Graph kronecker = ReadGraph("kron:12");
  CHECK(kronecker.out_edges.VertexCount() == 4096);
  CHECK(kronecker.out_edges.EdgeCount() == 65536);
  // The hub takes the likelier half at each of 12 levels, and a self-loop a diagonal quadrant.
  const Statistics statistics = Measure(kronecker);
  CHECK(statistics.out_degree.max == doctest::Approx(65536 * std::pow(0.76, 12)).epsilon(0.08));
  CHECK(statistics.self_loops == doctest::Approx(65536 * std::pow(0.62, 12)).epsilon(0.25));
  CHECK(statistics.out_degree.busiest != 0);
  CHECK(statistics.isolated > 0);
  CHECK(Measure(ReadGraph("uniform:12")).in_degree.max < 40);
  const auto error = [](const char* generator) { return test::ErrorFrom([&] { ReadGraph(generator); }); };
  for (const char* bad : {"kron:28", "kron:", "uniform:-1"})
    CheckMessage(error(bad), fmt::format("{}: the scale must be a whole number from 0 to 27", bad));
  for (const char* bad : {"grid:0", "grid:2x"})
    CheckMessage(error(bad), fmt::format("{}: the side must be a whole number from 1 to 32768", bad));
}

}  // namespace
}  // namespace edgemill::graphs
