// The formats of NetworkX, igraph, Pajek, Cytoscape, yEd, Ligra and SciPy, but for the details of XML.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {

using test::CheckMessage;
using test::Outcome;

std::string Written(const std::string& name, const ReadOptions& options = {}) {
  return Outcome(ReadFile(test::SourceRoot() / "tests/graphs/written" / name), options, name);
}

TEST_CASE("what NetworkX and igraph write") {
  for (const char* pattern : {"networkx-{}.graphml", "networkx-{}.gexf", "networkx-{}.gml", "networkx-{}.net",
                              "igraph-{}.gml", "igraph-{}.net"}) {
    CAPTURE(pattern);
    CHECK(Written(fmt::format(fmt::runtime(pattern), "directed")) ==
          "a&b>lock=1e-07 lock>lock=-3 Åby mill>a&b=0.5 Åby mill>a&b=2 (pond)");
    CHECK(Written(fmt::format(fmt::runtime(pattern), "undirected")) ==
          "a&b>lock=1e-07 a&b>Åby mill=0.5 a&b>Åby mill=2 lock>a&b=1e-07 lock>lock=-3 Åby mill>a&b=0.5 Åby mill>a&b=2 "
          "(pond)");
  }
  CHECK(Written("igraph.graphml") == "n0>n1=0.5 n0>n1=2 n1>n2=1e-07 n2>n2=-3 (n3)");
}

TEST_CASE("what SciPy writes") {
  const ReadOptions sides{.bipartite = true};
  for (const std::string layout : {"csr", "csc", "coo", "bsr", "dia", "fortran-big-endian"}) {
    CAPTURE(layout);
    CHECK(Written(layout + ".npz", sides) == "left:0>right:1=2 left:1>right:0=3 left:1>right:3=4 (right:2)");
  }
  const std::string types = "; save the matrix with booleans, integers, float32 or float64";
  CheckMessage(Written("complex.npz", sides), "complex.npz(data.npy): the array's type is '<c8'" + types);
  CheckMessage(Written("pickled.npz", sides), "pickled.npz(data.npy): the array's type is '|O'" + types);
  CheckMessage(Written("out-of-range.npz", sides),
               "out-of-range.npz(indices.npy): item 2 is 4, which is out of range; save the matrix again");
  CheckMessage(
      Written("dense.npz"),
      "dense.npz: there is no format.npy in it, so it is not a sparse matrix; save one with scipy.sparse.save_npz");
  CheckMessage(Written("csr.npz"),
               "csr.npz: the matrix is 2 by 4, not square; pass --bipartite to make its rows and its columns two sets "
               "of vertices");
  CheckMessage(
      Written("csr.npz", {.memory_bytes = 8}),
      "csr.npz(indices.npy): this graph needs at least 0 MiB of memory, and there are 0 MiB; use a larger machine");

  std::string bytes = ReadFile(test::SourceRoot() / "tests/graphs/written/csc.npz");
  CheckMessage(Outcome(bytes), "g.txt: this looks like NumPy's archive; pass --format npz");
  bytes[bytes.find("\3\2\4")] = 9;
  CheckMessage(Outcome(bytes, sides, "g.npz"), "g.npz: the file is truncated or damaged (…); fetch or copy it again");
}

TEST_CASE("a comment in a SIF file is no edge") { CHECK(Outcome("# made by hand\na pp b\n", {}, "g.sif") == "a>b"); }

TEST_CASE("GML") {
  const auto gml = [](const std::string& rest) { return Outcome("graph [ node [ id 1 ] node [ id 2 ] " + rest); };
  CHECK(gml("edge [ source 1 target 2 value 3 graphics [ weight 9 Line [ ] ] ] ]") == "1>2=3 2>1=3");
  CHECK(gml("edge[source 1 target 2 label \"a ] # \n b\"]\n# directed 0\ndirected 1 ]") == "1>2");
  CHECK(Outcome("Creator \"yFiles\"\ngraph\n[\n\tnode [ id 0 label \"&#x4e2d;&quot;&x;\" ]\n]\n") == "(中\"&x;)");
  CHECK(gml("directed 1 edge [ source 1 target 2 directed 0 ] edge [ source 1 target 2 ] ]") == "1>2 1>2 2>1");
  CHECK(Outcome("graph [ node [ id 4 label \"a\" ] node [ id 5 label \"a\" ] ]") == "(4) (5)");
  CheckMessage(gml("edge [ source 1 target 2 ]"),
               "g.txt:1: the file ends within a list; it may be truncated, so fetch or copy it again");
  CheckMessage(gml("edge [ source 1 ] ]"), "g.txt:1: the edge that ends here lacks a source or a target; give it both");
  CheckMessage(gml("edge [ source 1 source 2 ] ]"), "g.txt:1: this list has a second 'source'; keep one");
  CHECK(
      Outcome("graph [\nnode [\nid Rio de Janeiro \n]\nedge [\nsource Rio de Janeiro\ntarget Rio de Janeiro\n]\n]\n") ==
      "Rio de Janeiro>Rio de Janeiro");
  CHECK(Outcome("graph [ node [ id -2 ] node [ id -1 ] edge [ source -2 target -1 ] ]", {.directed = true}) == "-2>-1");
  CheckMessage(gml("label \"a \"b\" c\" ]"),
               "g.txt:1: text follows the closing quote of 'a '; write a quote inside quotes as &quot;");
  CheckMessage(gml("] graph [ ]"), "g.txt:1: the file holds a second graph; save each in a file of its own");
  CheckMessage(gml("label \"a\n]"), "g.txt:1: a quote opens here and is never closed; close it or remove it");
  CheckMessage(Outcome("a b\n", {}, "g.gml"), "g.gml: there is no 'graph [', so this is not GML; name its --format");
}

TEST_CASE("Pajek") {
  CHECK(Outcome(
            "% note\n*Network n\n*Vertices 3\n2 \"b\" 0.1 0.2\n*Arcs :1 \"r\"\n1 2 c Blue\n*Edges\n2: 2 3 4 [1-5]\n") ==
        "1>2 2>3=4 3>2=4");
  CHECK(Outcome("*Vertices 4\n*Arcslist\n1 2 3\n*Edgeslist\n3 3 2\n*Partition p\n*Vertices 4\n1\n1\n2\n2\n") ==
        "1>2 1>3 2>3 3>2 3>3 (4)");
  CHECK(Outcome("*Vertices 2\n2 \"\"\"a b\"\"\"\n1 z\n*Matrix\n0 5\n0 1\n") == "a b>a b z>a b=5");
  CHECK(
      Outcome("# note\n*Partition p\n*Vertices 1\n1\n*Network n\n*Vertices 1\n1 \"a \\\"b\\\"\"\n*Arcslist\n1 -1\n") ==
      "a \"b\">a \"b\"");
  CheckMessage(Outcome("*Vertices 1\n1 Route 66\n"), "g.txt:2: '66' may be part of the label; put the label in quotes");
  CHECK(Outcome("*Vertices 3 1\n*Matrix\n0 5\n") == "1>3=5 3>1=5 (2)");
  CheckMessage(
      Outcome("*Vertices 2\n*Matrix\n0 1\n"),
      "g.txt:3: the header promises 4 entries but the file holds 2; it may be truncated, so fetch or copy it again");
  CheckMessage(
      Outcome("*Vertices 2\n*Arcs\n0 1\n"),
      "g.txt:3: vertex 0 is outside the range of 1 to 2 that the header declares; correct the one or the other");
  CheckMessage(
      Outcome("*Vertices 2\n*Arcs\n2 1 0,5\n"),
      "g.txt:3: the comma in the weight '0,5' may mark decimals or thousands; pass --decimal-comma, or remove it");
  CheckMessage(Outcome("*Vertices 1\n1 New York\n"),
               "g.txt:2: 'York' may be part of the label; put the label in quotes");
  CheckMessage(Outcome("*Vertices 2\n*Network m\n"),
               "g.txt:2: the file holds a second network; save each in a file of its own");
  CheckMessage(Outcome("*Vertices 2000000000\n"),
               "g.txt:1: 2000000000 vertices are over the limit of 1073741824 (2^30); use a smaller graph");
}

TEST_CASE("SIF") {
  const auto sif = [](const char* text) { return Outcome(text, {}, "g.sif"); };
  CHECK(sif("a pp b c\na pp b\na pd b\nd\n") == "a>b a>b a>c (d)");
  CHECK(sif("1,2-diol\tinhibits\theat shock\nlone old one\n") == "1,2-diol>heat shock (lone old one)");
  CHECK(sif("source,interaction,target,\na b,pp,c,d\ne,,,\n") == "a b>c a b>d (e)");
  CheckMessage(sif("a\tpp\tb\nb pp c\n"),
               "g.sif:2: only some rows are separated by spaces, which may then lie within names; separate all alike");
  CHECK(sif("1,2-diol pp 1,3-diol\nsugar pp 1,2-diol\n") == "1,2-diol>1,3-diol sugar>1,2-diol");
  const std::string table = "if the file is a table with one edge a row, pass --format edges and --columns";
  CheckMessage(sif("PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tDATA\n"),
               "g.sif:1: 'DATA' heads a column that SIF would take for targets; " + table);
  CheckMessage(sif("a pp b 0.5\n"),
               "g.sif:1: '0.5' looks like a weight, but SIF has a target there; " + table + ", or else --named-ids");
  CheckMessage(sif("a b\n"),
               "g.sif:1: the row 'a b' has no target; a SIF row is a source, an interaction and targets, so complete "
               "it, or pass --format");
}

TEST_CASE("TGF") {
  CHECK(Outcome("a First one\nb\nc Third\n#\na b an edge\nb a 2.5\n", {}, "g.tgf") == "a>b b>a=2.5 (c)");
  CheckMessage(Outcome("1 2\n", {}, "g.tgf"),
               "g.tgf:1: no line holds the lone # that ends TGF's vertices; add it, or pass --format");
}

TEST_CASE("Ligra") {
  CHECK(Outcome("WeightedAdjacencyGraph\n3 2\n0 0 2\n1\n0\n-4\n0.5\n") == "1>0=0.5 1>1=-4 (2)");
  CheckMessage(Outcome("WeightedAdjacencyGraph\n2 1\n0 1\n1\n"),
               "g.txt:4: the header promises 4 numbers after the counts but the file holds 3; it may be truncated, so "
               "fetch or copy it again");
  CheckMessage(Outcome("AdjacencyGraph\n2 1\n0 1\n1 5\n"),
               "g.txt:4: the header promises 3 numbers after the counts but the file holds 4; correct the header");
  CheckMessage(Outcome("AdjacencyGraph\n2 1\n0 2\n"),
               "g.txt:3: offsets rise from 0 to at most the 1 edges, so this one cannot be 2; correct it");
  CheckMessage(
      Outcome("AdjacencyGraph\n2 1\n0 1\n2\n"),
      "g.txt:4: vertex 2 is outside the range of 0 to 1 that the header declares; correct the one or the other");
  CheckMessage(Outcome("AdjacencyGraph\n2 4294967296\n"),
               "g.txt:2: 4294967296 edges are over the limit of 4294967295 (2^32 - 1); use a smaller graph");
}

}  // namespace
}  // namespace edgemill::graphs
