#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <set>
#include <sstream>

#include "graphs/formats/binary_csr.h"
#include "graphs/formats/writers.h"
#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {
namespace fs = std::filesystem;

using test::ErrorFrom;
using test::Folder;
using test::Outcome;
using test::Spell;

std::string Matrix(const std::string& rest) { return Outcome("%%MatrixMarket matrix " + rest); }
std::string Metis(const std::string& text) { return Outcome(text, {}, "g.graph"); }

TEST_CASE("Matrix Market") {
  CHECK(Matrix("coordinate real general\n% note\n\n4 4 2\n2 3 -1e-3\n3 2 0\n") == "2>3=-0.001 3>2=0 (1) (4)");
  CHECK(Matrix("COORDINATE Pattern Symmetric\n2 2 2\n2 1\n2 2\n") == "1>2 2>1 2>2");
  CHECK(Matrix("coordinate integer skew-symmetric\n2 2 1\n2 1 5\n") == "1>2=-5 2>1=5");
  CHECK(Matrix("coordinate pattern general\n2 2 0\n") == "(1) (2)");
  CHECK(Matrix("array real general\n2 2\n0\n2\n3\n4\n") == "1>2=3 2>1=2 2>2=4");
  CHECK(Matrix("array real symmetric\n2 2\n5\n2\n3\n") == "1>1=5 1>2=2 2>1=2 2>2=3");
  CHECK(Matrix("array real skew-symmetric\n3 3\n0\n2\n3\n") == "1>3=-2 2>3=-3 3>1=2 3>2=3");
  CHECK_CONTAINS(Matrix("coordinate complex general\n"), "'complex'");
  CHECK_CONTAINS(Matrix("coordinate real general\n2 3 0\n"), "2 by 3, not square");
  CHECK_CONTAINS(Matrix("coordinate pattern general\n0 0 0\n"), "the graph is empty");
  CHECK_CONTAINS(Matrix("coordinate pattern general\n2 2 2\n1 2\n"), "promises 2 entries but the file holds 1");
  CHECK_CONTAINS(Matrix("coordinate pattern general\n2 2 1\n1 2\n2 1\n"), "promises 1 entries but the file holds 2");
  CHECK_CONTAINS(Matrix("coordinate pattern general\n2 2 1\n0 1\n"), ":3: vertex 0 is outside");
  CHECK_CONTAINS(Matrix("coordinate pattern general\n2 2 1\n1 2 5\n"), "expected the end of the line");
  CHECK_CONTAINS(Matrix("coordinate real general\n2 2 1\n1 2\n"), "the weight is missing");
  CHECK_CONTAINS(Matrix("coordinate pattern symmetric\n2 2 2\n1 2\n2 1\n"), "gives (1, 2) twice");
  CHECK_CONTAINS(Matrix("coordinate real skew-symmetric\n2 2 1\n1 1 3\n"), "only zeros on its diagonal");
  CHECK_CONTAINS(Outcome("2 2 1\n1 2 3\n", {}, "g.mtx"), "expected a banner");
}

TEST_CASE("DIMACS") {
  CHECK(Outcome("c note\np sp 3 2\nc more\na 2 3 -7\na 2 3 1\n") == "2>3=-7 2>3 (1)");
  CHECK(Outcome("c d\np q\n") == "c>d p>q");
  CHECK_CONTAINS(Outcome("p sp 3 2\na 1 2 1\n"), "promises 2 arcs but the file holds 1");
  CHECK_CONTAINS(Outcome("p sp 3 1\na 1 4 1\n"), ":2: vertex 4 is outside");
  CHECK_CONTAINS(Outcome("p edge 3 1\ne 1 2\n"), "only 'sp' is read");
  CHECK_CONTAINS(Outcome("a 1 2 3\n", {}, "g.gr"), "expected the DIMACS problem line");
}

TEST_CASE("METIS") {
  CHECK(Metis("% note\n4 1\n\n3\n% note\n2\n\n") == "2>3 3>2 (1) (4)");
  CHECK(Metis("2 1 111 2\n9 8 7 2 5\n9 8 7 1 5\n") == "1>2=5 2>1=5");
  CHECK(Metis("2 1 010\n9 2\n9 1\n") == "1>2 2>1");
  CHECK(Metis("2 1\n2\n\n") == "1>2");
  CHECK_CONTAINS(Metis("3 1\n2\n1\n"), "promises 3 vertex lines but the file holds 2");
  CHECK_CONTAINS(Metis("2 1\n2\n1\n1\n"), "promises only 2 vertex lines");
  CHECK_CONTAINS(Metis("2 3\n2\n1\n"), "promises 6 neighbours");
  CHECK_CONTAINS(Metis("3 1\n2\n3\n\n"), "vertices 1 and 2 disagree");
  CHECK_CONTAINS(Metis("2 1 1\n2 5\n1 6\n"), "disagree");
  CHECK_CONTAINS(Metis("2 1 2\n"), "format code");
}

TEST_CASE("adjacency lists") {
  for (const char* text : {"1 2 3\n4\n3 1\n", "# note\n1: 2 3\n4:\n3: 1\n", "4,,\n1,2,3\n3,1,\n"}) {
    CHECK(Outcome(text, {}, "g.adj") == "1>2 1>3 3>1 (4)");
  }
  CHECK_CONTAINS(Outcome("1: 2, 3\n", {}, "g.adj"), "a colon may be");
  CHECK_CONTAINS(Outcome("1 1\n2 {}\n", {}, "g.adjlist"), ":2: this is NetworkX's multiline form");
}

TEST_CASE("Graphalytics") {
  const Folder folder;
  const std::string vertices = folder.Save("g.v", "1\n5\n9\n");
  const std::string edges = folder.Save("g.e", "5 9 0.5\n");
  CHECK(Spell(ReadGraph(vertices)) == "5>9=0.5 (1)");
  folder.Save("g.properties", "graph.g.directed = false\ngraph.g.meta.edges = 1\n");
  CHECK(Spell(ReadGraph(edges)) == "5>9=0.5 9>5=0.5 (1)");
  CHECK(Spell(ReadGraph(edges, {.format = Format::kEdges})) == "5>9=0.5");
  folder.Save("g.e", "5 7\n");
  CHECK_CONTAINS(ErrorFrom([&] { ReadGraph(edges); }), "touches vertex 7");
  folder.Save("g.e", "");
  CHECK_CONTAINS(ErrorFrom([&] { ReadGraph(edges); }), "promises 1 edges but the file holds 0");
}

TEST_CASE("offset and edge files") {
  const Folder folder;
  const auto read = [&](const char* offsets, const char* edges, ReadOptions options = {}) {
    options.edge_file = folder.Save("edge.txt", edges);
    return Outcome(offsets, options);
  };
  CHECK(read("0 0 2 3\n", "2\n1\n1\n") == "1>1 1>2 2>1 (0)");
  CHECK(read("0,1,1", "1", {.reverse = true}) == "1>0");
  CHECK_CONTAINS(read("0 1 2", "1"), "promise 2 edges but this file ends after 1");
  CHECK_CONTAINS(read("0 1", "0 0"), "n + 1 offsets");
  CHECK_CONTAINS(read("0 2 1", "0"), "never fall");
  CHECK_CONTAINS(read("0 1", "1"), "vertex 1 is outside");
}

TEST_CASE("writing offset files neither replaces a stranger nor leaves a stale file") {
  const Folder folder;
  const Graph named = test::ReadText("a b 2\n");
  folder.Save("mine.edges", "1 2\n");
  CHECK_CONTAINS(ErrorFrom([&] { WriteGraph(named, folder.Path("mine.offsets")); }), "would replace");
  WriteGraph(named, folder.Path("g.offsets"));
  WriteGraph(GraphFromEdges(2, {{1, 0}}), folder.Path("g.offsets"));
  CHECK(Spell(ReadGraph(folder.Path("g.edges"))) == "1>0");

  fs::create_directory(folder.Path("g.ids"));
  CHECK_CONTAINS(ErrorFrom([&] { WriteGraph(named, folder.Path("g.offsets")); }), "cannot write");
  fs::remove(folder.Path("g.ids"));
  CHECK(Spell(ReadGraph(folder.Path("g.offsets"))) == "1>0");
}

TEST_CASE("a header that claims too much is refused at once") {
  CHECK_CONTAINS(Matrix("coordinate pattern general\n1073741825 1073741825 1\n"), ":2: 1073741825 vertices are over");
  CHECK_CONTAINS(Matrix("array real general\n70000 70000\n"), "edges are over the limit");
  CHECK_CONTAINS(Outcome("p sp 5 4294967296\n"), "edges are over the limit");
  CHECK_CONTAINS(Metis("99999999999999999999 1\n"), "far over the limit");
  CHECK_CONTAINS(Outcome("p sp 1000000 0\n", {.memory_bytes = 1 << 20}), ":1: this graph needs at least 7 MiB");
  CHECK_CONTAINS(ErrorFrom([] { ReadGraph("kron:20", {.memory_bytes = 1 << 20}); }), "needs at least");
}

std::string AsCsrFile(const Graph& graph) {
  std::ostringstream file;
  WriteBinaryCsr(graph, file);
  return file.str();
}

TEST_CASE("a .csr file with any byte changed, missing or added is refused") {
  const std::string file = AsCsrFile(test::ReadText("a b 2\nb c 3\n"));
  const auto error = [](const std::string& bytes) {
    return ErrorFrom([&] { ReadBinaryCsr(Input::FromBytes("g.csr", bytes), {}); });
  };
  CHECK(Outcome(file) == "a>b=2 b>c=3");
  for (size_t i = 0; i < file.size(); ++i) {
    std::string changed = file;
    changed[i] ^= 1;
    CHECK(error(changed).starts_with("g.csr: "));
    CHECK(error(file.substr(0, i)).starts_with("g.csr: "));
  }
  CHECK_CONTAINS(error(file + "x"), "bytes follow its end");
  CHECK_CONTAINS(error(std::string(file).replace(8, 1, "\x02")), "has version 2");
}

TEST_CASE("a .csr file is validated even if its checksum is right") {
  const auto outcome = [](const Csr& edges) { return Outcome(AsCsrFile({edges, VertexNames::Consecutive(0, 2)})); };
  CHECK_CONTAINS(outcome({{0, 1, 1}, {2}}), "leads outside the graph");
  CHECK_CONTAINS(outcome({{0, 2, 1}, {0}}), "offsets do not rise");
  CHECK_CONTAINS(outcome({{0, 2, 2}, {1, 0}}), "out of order");
  CHECK_CONTAINS(outcome({{0, 1, 1}, {0}, {HUGE_VAL}}), "not finite");
  CHECK_CONTAINS(Outcome(AsCsrFile({{{0, 0, 0}}, VertexNames::FromNumbers({9, 3})})), "ids are out of order");
}

TEST_CASE("compressed files are read, and damaged ones refused") {
  std::string text;
  for (int i = 0; i < 20000; ++i) text += fmt::format("{} {}\n", i, i * i % 9973);
  for (const char* program : {"gzip", "xz"}) {
    const std::string packed = test::Compress(program, text);
    CHECK(Checksum(test::ReadText(packed)) == Checksum(test::ReadText(text)));
    CHECK(test::ReadText(packed + packed).out_edges.EdgeCount() == 40000);
    for (const size_t kept : {size_t{20}, packed.size() / 2, packed.size() - 3}) {
      CHECK_CONTAINS(Outcome(packed.substr(0, kept)).substr(0, 300), "truncated or damaged");
    }
    std::string wrong_check = packed;
    wrong_check[packed.size() - 6] ^= 1;
    CHECK_CONTAINS(Outcome(wrong_check).substr(0, 300), "truncated or damaged");
  }
  CHECK(Outcome(test::Compress("gzip", "2 1\n2\n1\n"), {}, "g.graph.gz") == "1>2 2>1");
}

TEST_CASE("an archive gives its one graph, or the member that is asked for") {
  const Folder folder;
  folder.Save("README.txt", "Some words\n");
  folder.Save("a.adj", "1 2 3\n");
  folder.Save("b.txt", "4 5\n");
  const auto archive = [&](std::vector<std::string> members) {
    members.insert(members.begin(), {"tar", "-czf", "-"});
    return RunTool({.arguments = members, .directory = folder.Path("")});
  };
  CHECK(Outcome(archive({"README.txt", "a.adj"})) == "1>2 1>3");
  CHECK_CONTAINS(Outcome(archive({"a.adj", "b.txt"})), "holds both 'a.adj' and 'b.txt'");
  CHECK(Outcome(archive({"a.adj", "b.txt"}), {.member = "b.txt"}) == "4>5");
  CHECK_CONTAINS(Outcome(archive({"README.txt"})), "holds no graph");
  folder.Save("c.csv.gz", test::Compress("gzip", "1,2\n"));
  CHECK_CONTAINS(Outcome(archive({"c.csv.gz"})), "unpack the archive first");
  CHECK_CONTAINS(Outcome(archive({"a.adj", "b.txt"}), {}, "g.xlsx"), "save the edges as CSV");
}

struct Published {
  std::string file;
  uint32_t vertices = 0;
  uint32_t edges = 0;
  std::string refusal;
};

TEST_CASE("published files have their counts, or are refused with the reason" * doctest::skip(!test::HasTestData())) {
  std::set<fs::path> seen;
  for (const Published& published : std::initializer_list<Published>{
           {"formats/gapbs/4.el", 13, 256},
           {"formats/gapbs/4.wel", 13, 256},
           {"formats/gapbs/4.gr", 14, 256},
           {"formats/gapbs/4.mtx", 14, 256},
           {"formats/gapbs/4w.mtx", 14, 256},
           {"formats/gapbs/4w.graph", 14, 53},
           {.file = "formats/gapbs/4.graph", .refusal = ":3: expected the vertex size"},
           {.file = "formats/gapbs/LICENSE", .refusal = "LICENSE:"},
           {"formats/konect/out.foodweb-baydry", 128, 2137},
           {"formats/konect/out.moreno_train_train", 64, 486},
           {"formats/konect/out.subelj_euroroad_euroroad", 1174, 2834},
           {"formats/matrix-market/GD01_b.mtx", 18, 37},
           {"formats/matrix-market/LFAT5.mtx", 14, 46},
           {"formats/matrix-market/Ragusa16.mtx", 24, 81},
           {"formats/matrix-market/chesapeake.mtx", 39, 340},
           {"formats/matrix-market/full_symmetric.mtx", 4, 16},
           {"formats/matrix-market/karate.mtx", 34, 156},
           {.file = "formats/matrix-market/lp_afiro.mtx", .refusal = "27 by 51, not square"},
           {"formats/matrix-market/skew_int8.mtx", 6, 20},
           {"formats/matrix-market/west0067.mtx", 67, 294},
           {"formats/metis/lesmis.graph", 77, 508},
           {"formats/network-repository/bio-celegans-dir.edges", 453, 4596},
           {"formats/network-repository/fb-pages-food.edges", 620, 2102},
           {"formats/network-repository/soc-dolphins.mtx", 62, 318},
           {"formats/network-repository/soc-wiki-Vote.mtx", 889, 5828},
           {"graphalytics/example/example-directed.e", 10, 17},
           {"graphalytics/example/example-undirected.properties", 9, 24},
           {.file = "graphalytics/example/example-directed-input", .refusal = "--format adjacency"},
           {"snap/email-Eu-core.txt.gz", 1005, 25571},
           {"snap/wiki-Vote.txt.gz", 7115, 103689},
           {"snap/soc-Epinions1.txt.gz", 75879, 508837},
           {"snap/soc-Slashdot0902.txt.gz", 82168, 948464},
           {"more/USA-road-NY.unweighted.txt.gz", 264346, 365050},
           {"more/rome99.gr.gz", 3353, 8870},
           {"more/soc-sign-bitcoinotc.csv.gz", 5881, 35592},
       }) {
    CAPTURE(published.file);
    const fs::path path = *seen.insert(test::TestData() / published.file).first;
    if (!published.refusal.empty()) {
      CHECK_CONTAINS(ErrorFrom([&] { ReadGraph(path); }), published.refusal);
      continue;
    }
    const Csr edges = ReadGraph(path).out_edges;
    CHECK(edges.VertexCount() == published.vertices);
    CHECK(edges.EdgeCount() == published.edges);
  }
  for (const auto& entry : fs::recursive_directory_iterator(test::TestData() / "formats")) {
    CHECK_MESSAGE((entry.is_directory() || seen.contains(entry.path())), entry.path().string());
  }
}

}  // namespace
}  // namespace edgemill::graphs
