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

using test::CheckMessage;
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
  CheckMessage(Matrix("coordinate complex general\n"),
               "g.txt:1: the banner has 'complex' where a graph needs 'real', 'integer' or 'pattern'");
  CheckMessage(Matrix("coordinate real general\n2 3 0\n"),
               "g.txt:2: the matrix is 2 by 3, not square; pass --bipartite to make its rows and its columns two sets "
               "of vertices");
  CheckMessage(Matrix("coordinate pattern general\n0 0 0\n"),
               "g.txt: the graph is empty: the file holds no edge and declares no vertex; give it an edge");
  CheckMessage(
      Matrix("coordinate pattern general\n2 2 2\n1 2\n"),
      "g.txt:3: the header promises 2 entries but the file holds 1; it may be truncated, so fetch or copy it again");
  CheckMessage(Matrix("coordinate pattern general\n2 2 1\n1 2\n2 1\n"),
               "g.txt:4: the header promises 1 entries but the file holds 2; correct the header");
  CheckMessage(
      Matrix("coordinate pattern general\n2 2 1\n0 1\n"),
      "g.txt:3: vertex 0 is outside the range of 1 to 2 that the header declares; correct the one or the other");
  CheckMessage(Matrix("coordinate pattern general\n2 2 1\n1 2 5\n"),
               "g.txt:3: expected the end of the line, found '5'; remove it");
  CheckMessage(Matrix("coordinate real general\n2 2 1\n1 2\n"),
               "g.txt:3: the weight is missing or empty; fill it in or remove the row");
  CheckMessage(Matrix("coordinate pattern symmetric\n2 2 2\n1 2\n2 1\n"),
               "g.txt: a symmetric matrix stores one triangle, but this has both, and gives (1, 2) twice; if it is "
               "stored in full, change the banner to 'general'");
  CheckMessage(Matrix("coordinate real skew-symmetric\n2 2 1\n1 1 3\n"),
               "g.txt:3: a skew-symmetric matrix has only zeros on its diagonal; remove this entry");
  CheckMessage(
      Outcome("2 2 1\n1 2 3\n", {}, "g.mtx"),
      "g.mtx:1: expected a banner such as '%%MatrixMarket matrix coordinate real general'; add it, or pass --format");
}

TEST_CASE("DIMACS") {
  CHECK(Outcome("c note\np sp 3 2\nc more\na 2 3 -7\na 2 3 1\n") == "2>3=-7 2>3 (1)");
  CHECK(Outcome("c d\np q\n") == "c>d p>q");
  CheckMessage(
      Outcome("p sp 3 2\na 1 2 1\n"),
      "g.txt:2: the header promises 2 arcs but the file holds 1; it may be truncated, so fetch or copy it again");
  CheckMessage(
      Outcome("p sp 3 1\na 1 4 1\n"),
      "g.txt:2: vertex 4 is outside the range of 1 to 3 that the header declares; correct the one or the other");
  CheckMessage(Outcome("p cnf 3 1\n1 2 0\n"),
               "g.txt:1: this is a DIMACS 'cnf' problem; only 'sp', 'edge' and PACE's graphs are read, so save it as "
               "an edge list");
  CheckMessage(Outcome("a 1 2 3\n", {}, "g.gr"),
               "g.gr:1: expected the DIMACS problem line, 'p sp VERTICES ARCS'; add it, or pass --format");
}

TEST_CASE("DIMACS's and PACE's undirected graphs") {
  for (const char* text :
       {"p edge 3 1\nn 1 7\ne 1 2\n", "p col 3 2\ne 1 2\ne 2 1\n", "p edge 3 1\ne 1 2\ne 2 1\n",
        "p tww 3 1\nc note\n2 1\n", "p ocr 1 2 1\n1 2\n", "p ocr 1 2 1 1\n3\n1\n2\n1 2\n", "p edge 3 2\ne 2 1\n"}) {
    CAPTURE(text);
    CHECK(Outcome(text) == "1>2 2>1 (3)");
    CHECK(test::ReadText(text).undirected);
  }
  CHECK(Outcome("p edge 2 1\ne 1 2 2.5\n") == "1>2=2.5 2>1=2.5");
  CHECK(Outcome("p tw 2 3\n1 2\n2 1\n2 2\n") == "1>2 1>2 2>1 2>1 2>2");
  CheckMessage(Outcome("p edge 3 1\ne 1 2\ne 2 3\n"),
               "g.txt:3: the header promises 1 edges but the file holds 2; correct the header");
  CheckMessage(
      Outcome("p tw 3 2\n1 2\n"),
      "g.txt:2: the header promises 2 edges but the file holds 1; it may be truncated, so fetch or copy it again");
  CheckMessage(Outcome("p tw 2 1\n1 2\n", {.directed = true}),
               "g.txt: this graph is undirected by its format, and --directed is for edge lists; leave it out");
}

TEST_CASE("code 100 is METIS's vertex sizes or DIMACS10's multigraph, by the count") {
  CHECK(Metis("2 1 100\n9 2\n9 1\n") == "1>2 2>1");
  CHECK(Metis("3 5 100\n1 2 2\n1 1\n\n") == "1>1 1>2 1>2 2>1 2>1 (3)");
  CHECK(test::ReadText("2 3 100\n1 2\n1\n", {}, "g.graph").undirected);
  CheckMessage(
      Metis("2 2 100\n3\n1\n"),
      "g.graph:2: vertex 3 is outside the range of 1 to 2 that the header declares; correct the one or the other");
}

TEST_CASE("METIS") {
  CHECK(Metis("% note\n4 1\n\n3\n% note\n2\n\n") == "2>3 3>2 (1) (4)");
  CHECK(Metis("2 1 111 2\n9 8 7 2 5\n9 8 7 1 5\n") == "1>2=5 2>1=5");
  CHECK(Metis("2 1 010\n9 2\n9 1\n") == "1>2 2>1");
  CHECK(Metis("2 1\n2\n\n") == "1>2");
  CheckMessage(Metis("3 1\n2\n1\n"),
               "g.graph:3: the header promises 3 vertex lines but the file holds 2; it may be truncated, so fetch or "
               "copy it again");
  CheckMessage(
      Metis("2 1\n2\n1\n1\n"),
      "g.graph:4: the METIS header promises only 2 vertex lines, and blank ones count; correct it, or pass --format");
  CheckMessage(Metis("2 3\n2\n1\n"),
               "g.graph:3: the header promises 6 neighbours (two for each edge) but the file holds 2; it may be "
               "truncated, so fetch or copy it again");
  CheckMessage(Metis("3 1\n2\n3\n\n"),
               "g.graph: METIS lists every edge at both ends with one weight, but vertices 1 and 2 disagree; correct "
               "their lines");
  CheckMessage(Metis("2 1 1\n2 5\n1 6\n"),
               "g.graph: METIS lists every edge at both ends with one weight, but vertices 1 and 2 disagree; correct "
               "their lines");
  CheckMessage(Metis("2 1 2\n"), "g.graph:1: METIS's format code is up to three digits, each 0 or 1, not 2");
}

TEST_CASE("adjacency lists") {
  for (const char* text : {"1 2 3\n4\n3 1\n", "# note\n1: 2 3\n4:\n3: 1\n", "4,,\n1,2,3\n3,1,\n"}) {
    CHECK(Outcome(text, {}, "g.adj") == "1>2 1>3 3>1 (4)");
  }
  CHECK(Outcome("(0, 0) (0, 1) (1, 0)\n(1, 1)\n", {}, "g.adjlist") == "(0, 0)>(0, 1) (0, 0)>(1, 0) ((1, 1))");
  CheckMessage(Outcome("1: 2, 3\n", {}, "g.adj"),
               "g.adj:1: a colon may be part of an id or a separator here; write rows as '1 2 3', '1: 2 3' or '1,2,3'");
  CheckMessage(Outcome("1 1\n2 {}\n", {}, "g.adjlist"),
               "g.adjlist:2: this is NetworkX's multiline form, which is not read; save with write_adjlist or "
               "write_weighted_edgelist");
}

TEST_CASE("Graphalytics's weights are the property that is meant") {
  const Folder folder;
  folder.Save("g.v", "5\n9\n");
  const std::string edges = folder.Save("g.e", "5 9 7 0.25\n9 5 8 0.5\n");
  const std::string first = "5>9=7 9>5=8", second = "5>9=0.25 9>5=0.5", none = "5>9 9>5";
  const auto read = [&](const std::string& names, const std::vector<std::string>& columns = {}) {
    folder.Save("g.properties", "graph.g.edge-properties.names = " + names + "\n");
    const graphs::Graph graph = ReadGraph(edges, {.columns = columns});
    return graph.weight_doubt ? graph.weight_doubt->cause : Spell(graph);
  };
  for (const char* names : {"time, weight", "time,Cost", "weight_class, weight", "length, weight",
                            "weight, km\ngraph.g.sssp.weight-property = km"}) {
    CHECK(read(names) == second);
  }
  CHECK(read("") == first);
  CHECK(read("time, km") ==
        "the .properties file does not make plain which of 'time, km' is the weight; pass --columns 1,2,NAME to "
        "choose, or --columns 1,2 for every edge to weigh 1");
  for (const char* names : {"cost, length", "time, weight\ngraph.g.sssp.weight-property = km"})
    CHECK_CONTAINS(read(names), "does not make plain");

  CHECK(read("time, km", {"1", "2", "KM"}) == second);
  CHECK(read("time, weight", {"1", "2", "3"}) == first);
  CHECK(read("", {"1", "2", "4"}) == second);
  CHECK(read("weight, time", {"1", "2"}) == none);
  CheckMessage(ErrorFrom([&] {
                 read("time, km", {"1", "2", "miles"});
               }),
               "g.e: no .properties file gives the edges a property 'miles'; correct --columns");
  CheckMessage(ErrorFrom([&] {
                 read("", {"2", "1"});
               }),
               "g.e: in this format --columns only chooses the weight; write 1,2,ATTRIBUTE, or 1,2 for none");
  folder.Save("g.e", "5 9\n");
  CHECK_CONTAINS(ErrorFrom([&] { read("", {"1", "2", "3"}); }), "g.e:1: ");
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
  CheckMessage(ErrorFrom([&] { ReadGraph(edges); }),
               "g.e: an edge touches vertex 7, which g.v does not list; add it there, or pass --format edges");
  folder.Save("g.e", "");
  CheckMessage(ErrorFrom([&] { ReadGraph(edges); }),
               "g.e: the header promises 1 edges but the file holds 0; it may be truncated, so fetch or copy it again");
}

TEST_CASE("offset and edge files") {
  const Folder folder;
  const auto read = [&](const char* offsets, const char* edges, ReadOptions options = {}) {
    options.edge_file = folder.Save("edge.txt", edges);
    return Outcome(offsets, options);
  };
  CHECK(read("0 0 2 3\n", "2\n1\n1\n") == "1>1 1>2 2>1 (0)");
  CHECK(read("0,1,1", "1", {.reverse = true}) == "1>0");
  CheckMessage(read("0 1 2", "1"),
               "edge.txt:1: the offsets promise 2 edges but this file ends after 1; it may be truncated, so fetch or "
               "copy it again");
  CheckMessage(
      read("0 1", "0 0"),
      "edge.txt:1: the offsets cover only 1 edges; n vertices need n + 1 offsets, the last being the number of edges");
  CheckMessage(read("0 2 1", "0"), "g.txt:1: offsets start at 0 and never fall, so this one cannot be 1; correct it");
  CheckMessage(
      read("0 1", "1"),
      "edge.txt:1: vertex 1 is outside the range of 0 to 0 that the offsets give; correct the one or the other");
}

TEST_CASE("writing offset files neither replaces a stranger nor leaves a stale file") {
  const Folder folder;
  const Graph named = test::ReadText("a b 2\n");
  folder.Save("mine.edges", "1 2\n");
  CheckMessage(ErrorFrom([&] { WriteGraph(named, folder.Path("mine.offsets")); }),
               "writing mine.offsets would replace mine.edges; choose another name");
  WriteGraph(named, folder.Path("g.offsets"));
  WriteGraph(GraphFromEdges(2, {{1, 0}}), folder.Path("g.offsets"));
  CHECK(Spell(ReadGraph(folder.Path("g.edges"))) == "1>0");

  fs::create_directory(folder.Path("g.ids"));
  CheckMessage(ErrorFrom([&] { WriteGraph(named, folder.Path("g.offsets")); }),
               "cannot write g.ids: it is not a plain file");
  fs::remove(folder.Path("g.ids"));
  CHECK(Spell(ReadGraph(folder.Path("g.offsets"))) == "1>0");
}

TEST_CASE("ids that were saved come back as they were spelled") {
  const Folder folder;
  const Graph graph = test::ReadText("007 7\n7 7.0\n", {.named_ids = true});
  for (const char* name : {"g.offsets", "g.csr"}) {
    WriteGraph(graph, folder.Path(name));
    CHECK(Spell(ReadGraph(folder.Path(name))) == "007>7 7>7.0");
  }
}

TEST_CASE("a header that claims too much is refused at once") {
  CheckMessage(Matrix("coordinate pattern general\n1073741825 1073741825 1\n"),
               "g.txt:2: 1073741825 vertices are over the limit of 1073741824 (2^30); use a smaller graph");
  CheckMessage(Matrix("array real general\n70000 70000\n"),
               "g.txt:2: 4900000000 edges are over the limit of 4294967295 (2^32 - 1); use a smaller graph");
  CheckMessage(Outcome("p sp 5 4294967296\n"),
               "g.txt:1: 4294967296 edges are over the limit of 4294967295 (2^32 - 1); use a smaller graph");
  CheckMessage(Metis("99999999999999999999 1\n"),
               "g.graph:1: '99999999999999999999' is far over the limit for METIS's number of vertices (for another "
               "format, pass --format); correct it");
  CheckMessage(Outcome("p sp 1000000 0\n", {.memory_bytes = 1 << 20}),
               "g.txt:1: this graph needs at least 7 MiB of memory, and there are 1 MiB; use a larger machine");
  CheckMessage(ErrorFrom([] { ReadGraph("kron:20", {.memory_bytes = 1 << 20}); }),
               "kron:20: this graph needs at least 136 MiB of memory, and there are 1 MiB; use a larger machine");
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
    CheckMessage(error(changed), "g.csr: …; …");
    CheckMessage(error(file.substr(0, i)),
                 i < 8 ? "g.csr: this is not a .csr file from `edgemill graph convert`; name its --format"
                       : "g.csr: the file is truncated or damaged (it ends before its header says it should); convert "
                         "the graph again");
  }
  CheckMessage(error(file + "x"),
               "g.csr: the file is truncated or damaged (bytes follow its end); convert the graph again");
  CheckMessage(
      error(std::string(file).replace(8, 1, "\x03")),
      "g.csr: this .csr file has version 3, and this Edgemill reads up to 2; upgrade, or convert the graph again");
}

TEST_CASE("a .csr file is validated even if its checksum is right") {
  const auto outcome = [](const Csr& edges) { return Outcome(AsCsrFile({edges, VertexNames::Consecutive(0, 2)})); };
  CheckMessage(outcome({{0, 1, 1}, {2}}),
               "g.txt: the file is truncated or damaged (an edge leads outside the graph); convert the graph again");
  CheckMessage(outcome({{0, 2, 1}, {0}}),
               "g.txt: the file is truncated or damaged (its offsets do not rise from 0 to the number of edges); "
               "convert the graph again");
  CheckMessage(outcome({{0, 2, 2}, {1, 0}}),
               "g.txt: the file is truncated or damaged (a vertex's edges are out of order); convert the graph again");
  CheckMessage(outcome({{0, 1, 1}, {0}, {HUGE_VAL}}),
               "g.txt: the file is truncated or damaged (a weight is not finite, or is a negative zero); convert the "
               "graph again");
  CheckMessage(Outcome(AsCsrFile({{{0, 0, 0}}, VertexNames::FromNumbers({9, 3})})),
               "g.txt: the file is truncated or damaged (its ids are out of order); convert the graph again");
}

TEST_CASE("compressed files are read, and damaged ones refused") {
  std::string text;
  for (int i = 0; i < 20000; ++i) text += fmt::format("{} {}\n", i, i * i % 9973);
  const std::string damaged = "g.txt: the file is truncated or damaged (…); fetch or copy it again";
  for (const char* program : {"gzip", "xz"}) {
    const std::string packed = test::Compress(program, text);
    CHECK(Checksum(test::ReadText(packed)) == Checksum(test::ReadText(text)));
    CHECK(test::ReadText(packed + packed).out_edges.EdgeCount() == 40000);
    for (const size_t kept : {size_t{20}, packed.size() / 2, packed.size() - 3}) {
      CheckMessage(Outcome(packed.substr(0, kept)).substr(0, 300), damaged);
    }
    std::string wrong_check = packed;
    wrong_check[packed.size() - 6] ^= 1;
    CheckMessage(Outcome(wrong_check).substr(0, 300), damaged);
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
  CheckMessage(Outcome(archive({"a.adj", "b.txt"})),
               "g.txt: the archive holds both 'a.adj' and 'b.txt'; choose with --member, or unpack it");
  CHECK(Outcome(archive({"a.adj", "b.txt"}), {.member = "b.txt"}) == "4>5");
  CheckMessage(Outcome(archive({"README.txt"})), "g.txt: the archive holds no graph; choose a file with --member");
  folder.Save("c.csv.gz", test::Compress("gzip", "1,2\n"));
  CheckMessage(Outcome(archive({"c.csv.gz"})),
               "g.txt: 'c.csv.gz' is compressed within the archive; unpack the archive first");
  CheckMessage(Outcome(archive({"a.adj", "b.txt"}), {}, "g.xlsx"),
               "g.xlsx: .xlsx files are not read; save the edges as CSV");
}

struct Published {
  std::string file;
  uint32_t vertices = 0;
  uint32_t edges = 0;
  std::string refusal;  // What follows the path.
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
           {"formats/gapbs/4.graph", 14, 53},
           {.file = "formats/gapbs/LICENSE",
           .refusal = ":2: the row 'All Rights Reserved.' is too short for a source and a target; correct it, or pass "
                      "--skip-lines for counts above the edges, --delimiter, or the file's own --format"},
           {"formats/konect/out.foodweb-baydry", 128, 2137},
           {"formats/konect/out.moreno_train_train", 64, 486},
           {"formats/konect/out.subelj_euroroad_euroroad", 1174, 2834},
           {"formats/matrix-market/GD01_b.mtx", 18, 37},
           {"formats/matrix-market/LFAT5.mtx", 14, 46},
           {"formats/matrix-market/Ragusa16.mtx", 24, 81},
           {"formats/matrix-market/chesapeake.mtx", 39, 340},
           {"formats/matrix-market/full_symmetric.mtx", 4, 16},
           {"formats/matrix-market/karate.mtx", 34, 156},
           {.file = "formats/matrix-market/lp_afiro.mtx",
           .refusal = ":65: the matrix is 27 by 51, not square; pass --bipartite to make its rows and its columns two "
                      "sets of vertices"},
           {"formats/matrix-market/skew_int8.mtx", 6, 20},
           {"formats/matrix-market/west0067.mtx", 67, 294},
           {"formats/metis/lesmis.graph", 77, 508},
           {"formats/network-repository/bio-celegans-dir.edges", 453, 4596},
           {"formats/network-repository/fb-pages-food.edges", 620, 2102},
           {"formats/network-repository/soc-dolphins.mtx", 62, 318},
           {"formats/network-repository/soc-wiki-Vote.mtx", 889, 5828},
           {"graphalytics/example/example-directed.e", 10, 17},
           {"graphalytics/example/example-undirected.properties", 9, 24},
           {.file = "graphalytics/example/example-directed-input",
           .refusal = ":2: this row has 4 cells but line 1 has 3; correct it, or pass --skip-lines for counts above "
                      "the edges, --delimiter, or the file's own --format"},
           {"snap/email-Eu-core.txt.gz", 1005, 25571},
           {"snap/wiki-Vote.txt.gz", 7115, 103689},
           {"snap/soc-Epinions1.txt.gz", 75879, 508837},
           {"snap/soc-Slashdot0902.txt.gz", 82168, 948464},
           {.file = "more/USA-road-NY.unweighted.txt.gz",
           .refusal = ":1: this line says that the graph is undirected, but edges are listed one way; pass "
                      "--undirected to add their reverses, or --directed"},
           {"more/facebook_combined.txt.gz", 4039, 88234},
           {"more/p2p-Gnutella31.txt.gz", 62586, 147892},
           {"more/rome99.gr.gz", 3353, 8870},
           {"more/soc-sign-bitcoinotc.csv.gz", 5881, 35592},
       }) {
    CAPTURE(published.file);
    const fs::path path = *seen.insert(test::TestData() / published.file).first;
    if (!published.refusal.empty()) {
      CheckMessage(ErrorFrom([&] { ReadGraph(path); }), path.string() + published.refusal);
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
