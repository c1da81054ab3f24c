// Files that break their format's own rules.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "graphs/formats/numpy/npy_array.h"
#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {

using test::CheckMessage;
using test::ErrorFrom;

TEST_CASE("a malformed file is refused at its line, with a remedy") {
  using enum Format;
  const std::vector<std::tuple<Format, std::string, std::string>> cases{
      {kEdgeIndex, "0 1\n1 2\n5 6\n7 8\n",
       "4: an edge index has only sources, targets and weights, and this is a fourth row; remove it, or pass "
       "--skip-lines"},
      {kEdgeIndex, "0 1 2\n",
       "1: an edge index needs a row of sources and a row of targets; add them, or pass --format"},
      {kAuto, "% asym dynamic\n1 2 1 7\n1 2 -1 8\n",
       "1: a dynamic KONECT file lists additions and removals, not edges; save the edges of one moment as a list"},
      {kGml, "graph [\n node [ id 1 2 ]\n]\n", "2: expected a key, found '2'; correct it"},
      {kLigra, "EdgeArray\n0 1\n", "1: expected AdjacencyGraph or WeightedAdjacencyGraph; add it, or pass --format"},
      {kMatrixMarket, "%%MatrixMarket matrix array pattern general\n1 1\n",
       "1: a pattern matrix has no values, so it can be neither an array nor skew-symmetric; correct the banner"},
      {kMetis, "2 1 0 3\n2\n1\n", "1: the header counts vertex weights, but its format code has none; correct it"},
      {kMetis, "3 5 100\n2\n1\n\n",
       "4: the header promises 5 neighbours but the file holds 2; it may be truncated, so fetch or copy it again"},
      {kPajek, "1 2\n", "1: expected a line such as '*Vertices 5'; add it, or pass --format"},
      {kPajek, "*Vertices 2\n*Links\n1 2\n",
       "2: '*links' is not a section of a Pajek network; correct it or remove it"},
      {kPajek, "*Vertices 2\n1 \"mill\n",
       "2: a quote must enclose a whole label; close it, and write a quote within a label as &#34;"},
      {kPajek, "*Vertices 2\n1 \"mill\"\n1 \"pond\"\n", "3: vertex 1 has a second line; keep one"},
      {kGexf, "<graphml/>\n", "1: the document is a <graphml>, not a <gexf>; name its --format"},
      {kGraphMl, "<gexf/>\n", "1: the document is a <gexf>, not a <graphml>; name its --format"},
      {kGraphMl, "<graphml>\n<graph edgedefault='both'/></graphml>\n",
       "2: edgedefault is 'both'; write directed or undirected"}};
  for (const auto& [format, text, message] : cases)
    CheckMessage(test::Outcome(text, {.format = format}), "g.txt:" + message);
  CheckMessage(test::Outcome("1 2\n", {.columns = {"1", "1"}}), "--columns names '1' twice");
}

TEST_CASE("the ids beside offset files must name each vertex once") {
  const test::Folder folder;
  folder.Save("g.edges", "1\n");
  const std::string offsets = folder.Save("g.offsets", "0\n1\n1\n");
  for (const auto& [ids, message] : std::vector<std::pair<std::string, std::string>>{
           {"a,b\nc\n", "g.ids:1: expected one id; put an id that holds a comma in quotes"},
           {"a\n", "g.ids:1: the offsets give 2 vertices but this file names 1; give each one id"},
           {"a\na\n", "g.ids: two vertices have the same id; give each its own"},
           {"left,a\nb\n", "g.ids: every id needs a side, and each side's ids must rise; convert the graph again"}}) {
    folder.Save("g.ids", ids);
    CheckMessage(ErrorFrom([&] { ReadGraph(offsets); }), message);
  }
}

TEST_CASE("a damaged array of NumPy's is refused, and so is an integer that a weight would round") {
  const auto error = [](const std::string& bytes) {
    return ErrorFrom([&] { NpyArray(Input::FromBytes("a.npy", bytes), 1 << 20).Number(0); });
  };
  const auto array = [](const std::string& shape, const std::string& items) {
    const std::string header = "{'descr': '<u8', 'fortran_order': False, " + shape + "}\n";
    return fmt::format("\x93NUMPY\1{0}{1}{0}{2}{3}", '\0', static_cast<char>(header.size()), header, items);
  };
  const std::string again = "; save the matrix again";
  CheckMessage(error("some other kind of file"),
               "a.npy: this is not one of NumPy's arrays; save the matrix with scipy.sparse.save_npz");
  CheckMessage(error(array("", "")), "a.npy: the array's header is damaged" + again);
  CheckMessage(error(array("'shape': (2,)", "12345678")),
               "a.npy: the array ends before its header says it should" + again);
  CheckMessage(error(array("'shape': (2000000000, 2000000000, 2000000000)", "")),
               "a.npy: the array's shape is far over the limit" + again);
  CheckMessage(error(array("'shape': (1,)", "12345678")),
               "a.npy: a double cannot hold the weight '4050765991979987505' exactly; …");
}

}  // namespace
}  // namespace edgemill::graphs
