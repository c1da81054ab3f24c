#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "graphs/text/table.h"
#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {

using test::Outcome;
using test::ReadText;

constexpr const char* kMatrix = "0 1 1 0 0\n0 0 1 0 0\n0 0 1 1 0\n0 0 1 0 1\n1 0 1 0 0\n";

std::string Chain(int edges) {
  std::string text;
  for (int i = 0; i < edges; ++i) text += fmt::format("{} {}\n", i, i + 1);
  return text;
}

TEST_CASE("an edge list means the same however it was saved") {
  for (const std::string text : {
           "1 2 0.001\n2 10 3\n10 1 1\n",
           "10\t1\t1\r\n2\t10\t3.0\r\n1\t2\t1e-3",
           "1,2,.001\r2,10,+3\r10,1,1\r",
           "\357\273\2771;2;1E-3\n\n;;\n2;10;3\n10;1;1\n\n",
           "  1   2\t0.001 \n2 10  3 # heavy\n% note\n10 1 1\n",
           "1\t2\t0.001\n2\t10\t3\n10 1 1\n",
           "1|2|0.001\n2|10|3\n10|1|1\n",
           "1, 2, 0.001,\n2, 10, 3,\n10, 1, 1,\n",
           "\"1\",\"2\",\"0.001\"\n\"2\",\"10\",\"3\"\n\"10\",\"1\",\"1\"\n",
           "1 2 0.001 1289241911\n2 10 3 1289241912\n10 1 1 1289241913\n",
           "WEIGHT,Target,source\n0.001,2,1\n3,10,2\n1,1,10\n",
           ",source,target,weight\n0,1,2,0.001\n1,2,10,3\n2,10,1,1\n",
           ",0,1,2\n0,1,2,0.001\n1,2,10,3\n2,10,1,1\n",
           ("Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,0.001\n2,10,Directed,1,\"a,\nb\",3\n10,1,Directed,2,,"
            "1\n"),
           "Roads of 2024;;\n;;\nFrom;To;Length (km)\n1;2;0.001\n2;10;3\n10;1;1\n",
           "sep=;\nfrom;to;weight\n1;2;0.001\nfrom;to;weight\n2;10;3\n10;1;1\n",
           "Roads from here to there\n1 2 0.001\n2 10 3\n10 1 1\n",
           "# weight target source\n0.001 2 1\n3 10 2\n1 1 10\n",
           "id,here,there,cost\n7,1,2,0.001\n8,2,10,3\n9,10,1,1\n",
           "\"here\" \"there\" \"weight\"\n\"1\" 1 2 0.001\n\"2\" 2 10 3\n\"4\" 10 1 1\n",
           "from,to,source,weight\n1,2,7,0.001\n2,10,7,3\n10,1,8,1\n",
           "target,src,dst,weight\n0,1,2,0.001\n1,2,10,3\n0,10,1,1\n",
           "start,end,sender,target,cost\n5,6,1,2,0.001\n5,6,2,10,3\n5,6,10,1,1\n",
           "year,exporter,importer,value\n2020,1,2,0.001\n2020,2,10,3\n2021,10,1,1\n",
           "v u w\n2 1 0.001\n10 2 3\n1 10 1\n",
       }) {
    CAPTURE(text);
    CHECK(Outcome(text) == "1>2=0.001 2>10=3 10>1");
  }
}

TEST_CASE("ids come back unchanged, in numeric or bytewise order") {
  CHECK(Outcome("18446744073709551615 -9223372036854775808\n9 10\n-1 9007199254740993\n") ==
        "-1>9007199254740993 9>10 18446744073709551615>-9223372036854775808");
  CHECK(Outcome("999999999 5\n40 5\n") == "40>5 999999999>5");
  CHECK(Outcome("010 9\n9 007\n7 9\n") == "7>9 9>007 010>9");
  CHECK(Outcome("9 a\n10 9\na 10\n") == "10>9 9>a a>10");
  CHECK(Outcome("source,target\nSão Paulo,\"Lee, \"\"Al\"\"\"\n#rust,São Paulo\n") ==
        "#rust>São Paulo São Paulo>Lee, \"Al\"");
  CHECK(Outcome("New York\tLos Angeles\nLos Angeles\tSan Jose\n") == "Los Angeles>San Jose New York>Los Angeles");
  CHECK(Outcome("Room 1,Room 2,3\nRoom 2,Room 3,4\n") == "Room 1>Room 2=3 Room 2>Room 3=4");
  CHECK_CONTAINS(Outcome("1,2.0\n2,3.0\n"), "'2' and '2.0' may be one vertex or two");

  const Graph graph = ReadText("3 8297\n30 3\n");
  CHECK(graph.names.Find("8297") == 2U);
  for (const char* absent : {"4", "03", "x", "", "9000"}) CHECK_FALSE(graph.names.Find(absent));
}

TEST_CASE("a header is not taken for an edge, nor an edge for a header") {
  CHECK(Outcome("a b\nb c\n") == "a>b b>c");
  CHECK(Outcome("u v\nx y\n") == "u>v x>y");
  CHECK(Outcome("node1 node2\nnode2 node3\n") == "node1>node2 node2>node3");
  CHECK(Outcome("node1,node2\na,b\n") == "a>b");
  CHECK(Outcome("followee,follower\nann,bo\n") == "bo>ann");
  CHECK(Outcome("source,target\nsource,spring\n") == "source>spring");
  CHECK(Outcome("who,whom,weight\na,b,2\n") == "a>b=2");
  CHECK(Outcome("source,target,year\n1,2,1999\n") == "1>2");
  CHECK(ReadText("from,to,time\n1,2,15\n").may_hide_weights);
  CHECK(Outcome("0,1,2\na,b,5\n") == "a>b=5");
  CHECK(Outcome("0,1,2\n1,2,5\n") == "0>1=2 1>2=5");
  CHECK_CONTAINS(Outcome("gene1 gene2\nTP53 MDM2\n"), "g.txt:1: this row may be a header or an edge");
  CHECK(Outcome("gene1 gene2\ngene2 gene3\n") == "gene1>gene2 gene2>gene3");
  CHECK_CONTAINS(ReadText("name,manager\nann,bo\n").reading, "pass --header if they are headings");
  const char* const doubtful = "person,friend\na,b\nb,c\nc,a\nb,a\n";
  CHECK_CONTAINS(Outcome(doubtful), "g.txt:1: this row may be a header or an edge");
  CHECK(Outcome(doubtful, {.header = true}) == "a>b b>a b>c c>a");
  CHECK(Outcome(doubtful, {.header = false}) == "a>b b>a b>c c>a person>friend");
  CHECK_CONTAINS(Outcome("x y\n" + Chain(200) + "x 1\n", {.named_ids = true}), "may be a header or an edge");
}

TEST_CASE("columns can be chosen") {
  const char* const text = "when,buyer,seller,rating\n1999,a,b,5\n";
  CHECK(Outcome(text, {.columns = {"Seller", "buyer", "4"}}) == "b>a=5");
  CHECK(Outcome("1 2 1289241911\n", {.columns = {"1", "2"}}) == "1>2");
  CHECK_CONTAINS(Outcome(text, {.columns = {"2", "5"}}), "there is no column '5'");
  CHECK_CONTAINS(Outcome(text, {.columns = {"2"}}), "SOURCE,TARGET");
  CHECK_CONTAINS(Outcome("source,target,Source\n1,2,3\n"), "two columns are headed 'source'");
}

TEST_CASE("an ambiguous or bad row is refused with its place and cause") {
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"1;2;0,5\n", "g.txt:1: the comma in the weight '0,5'"},
           {"1 2 0,5\n2 3 1,5\n", "g.txt:1: the comma"},
           {"a b 0,5\nb c 1,5\n", "g.txt:1: the comma"},
           {"1,2,3\n2,3,\n", "g.txt:2: the weight is missing or empty"},
           {"1,2,\n2,3,4\n", "g.txt:1: the weight is missing or empty"},
           {"1\t2\t3\t4\n2\t3\t\t4\n", "g.txt:2: the weight is missing or empty"},
           {"1,2\n,3\n3,4\n", "g.txt:2: an id is empty"},
           {"1 2\r\n\r\n3\r\n", "g.txt:3: the row '3' is too short"},
           {"1 2\n2 3 4 5\n", "g.txt:2: this row has 4 cells but line 1 has 2"},
           {"1 2 3\n2 3\n", "g.txt:2: this row has 2 cells but line 1 has 3"},
           {"a b c\nb c\nc a\n", "g.txt:2: this row has 2 cells"},
           {"1 2 3\n2 3 heavy\n", "g.txt:2: the weight 'heavy' is not a finite number"},
           {"1 2 nan\n", "not a finite number"},
           {"1 2 1e999\n", "not a finite number"},
           {"1 2 9007199254740993\n", "a double cannot hold the weight '9007199254740993' exactly"},
           {Chain(30) + "7 NA\n", "g.txt:31: 'NA' is not an integer"},
           {"1,2\nNaN,3\n", "g.txt:2: 'NaN' is not an integer"},
           {"1,2\n#N/A,3\n", "g.txt:2: '#N/A,3' opens with a spreadsheet's error"},
           {"Target,Weight,Label\na,2,b\n", "g.txt:1: the header names only one end"},
           {"a,b\nb,\"c\nc,a\n", "g.txt:2: a quote opens here and is never closed"},
           {"a,b\nb,\"c\"d\n", "g.txt:2: text follows the closing quote"},
           {"a,b\n#c,a\n", "g.txt:2: '#c,a' may be a comment or an edge"},
           {"1 2 {'weight': 3}\n", "write_weighted_edgelist"},
           {"1,2,{'weight': 3}\n", "write_weighted_edgelist"},
           {"(0, 0) (0, 1) {}\n", "g.txt:1: spaces both separate these names"},
           {"from to\n1 10 11\n2 11 12\n", "g.txt:1: the header is one cell short"},
           {kMatrix, "g.txt:1: this looks like an adjacency matrix"},
           {",a,b,c,d\na,0,1,0,0\nb,0,0,1,0\nc,0,0,0,1\nd,1,0,0,0\n", "g.txt:1: this looks like an adjacency matrix"},
           {"a,b\nb,caf\xe9\n", "g.txt:2: the id 'caf\\xe9' is not UTF-8"},
           {"a " + std::string(5000, 'b'), "over the limit of 4096 bytes"},
           {"<?xml version=\"1.0\"?>\n", "looks like XML"},
           {"a -> b\nb -> c\n", "g.txt:1: column 2 holds an arrow"},
           {"1E+00 2\n2E+00 1\n", "g.txt:1: '1E+00' is in scientific notation"},
           {"digraph G {\n", "looks like DOT"},
           {"", "the graph is empty"},
           {"# Nodes: 5 Edges: 0\n", "the graph is empty"},
           {"source,target\n", "the graph is empty"},
       }) {
    CAPTURE(text);
    CHECK_CONTAINS(Outcome(text), message);
  }
}

TEST_CASE("the remedies that those messages name work") {
  CHECK(Outcome("1;2;0,5\n", {.decimal_comma = true}) == "1>2=0.5");
  CHECK_CONTAINS(Outcome("1;2;1.234\n", {.decimal_comma = true}), "has a point");
  CHECK(Outcome("1 2\n2 3 4 5\n", {.format = Format::kEdges}) == "1>2 2>3=4");
  CHECK(Outcome("1 2\n2 3 4 5\n", {.format = Format::kAdjacency}) == "1>2 2>3 2>4 2>5");
  CHECK(Outcome(kMatrix, {.format = Format::kEdges}) == "0>0 0>0 0>0 0>1 1>0");
  CHECK(Outcome("from to\n1 10 11\n2 11 12\n", {.columns = {"2", "3"}}) == "10>11 11>12");
  CHECK(Outcome("from to\n1 10 11\n2 11 12\n", {.columns = {"1", "2", "3"}}) == "1>10=11 2>11=12");
  CHECK(Outcome("(0, 0)\t(0, 1)\t{}\n") == "(0, 0)>(0, 1)");
  CHECK(Outcome("a,b c,d {}\n") == "a,b>c,d");
  CHECK(Outcome("1 2 9007199254740994\n") == "1>2=9007199254740994");
  CHECK(ReadText(Chain(30) + "7 NA\n", {.named_ids = true}).names.Find("NA"));
  CHECK(Outcome("a,b\n\"#c\",a\n# note,too\n") == "#c>a a>b");
  CHECK(Outcome("a,caf\xe9\n", {.encoding = "CP1252"}) == "a>café");
  CHECK(Outcome("a;b,c;d\n", {.delimiter = ','}) == "a;b>c;d");
  const std::string_view utf16(
      "\xff\xfe"
      "1\0 \0"
      "2\0\n\0",
      10);
  CHECK_CONTAINS(Outcome(utf16), "--encoding UTF-16");
  CHECK(Outcome(utf16, {.encoding = "UTF-16"}) == "1>2");
  CHECK_CONTAINS(Outcome(utf16.substr(0, 9), {.encoding = "UTF-16"}), "byte 8 is not UTF-16");
  CHECK_CONTAINS(Outcome("1 2", {.encoding = "none"}), "not a known encoding");
}

TEST_CASE("the reading says how the file was understood") {
  CHECK(ReadText("Ties\nto;year;from\n1;1999;2\n# gone\n").reading ==
        "edge list, separated by semicolons; title rows skipped: 1; header on line 2; from 'from' to 'to', no weights; "
        "ignored: 'year'; comments among the edges: 1");
}

TEST_CASE("property: a short decimal weight is rounded as the C library rounds it") {
  std::mt19937_64 random(1);
  std::string text;
  std::vector<double> expected;
  for (int i = 0; i < 2000; ++i) {
    std::string weight = std::to_string(random()).substr(0, 1 + random() % 15);
    weight.insert(random() % (weight.size() + 1), ".");
    text += fmt::format("{} 0 {}\n", i, weight);
    expected.push_back(std::stod(weight));
  }
  CHECK(ReadText(text).out_edges.weights == expected);
}

// The last row of a file never takes the short cut that the others do.
TEST_CASE("ids of every length and spelling are the same early in a file and at its end") {
  for (const std::string id : {"0", "00", "07", "1234567", "12345678", "123456789", "012345678", "1073741823",
                               "1073741824", "4294967296", "1234567812345678", "18446744073709551615",
                               "18446744073709551616", "99999999999999999999", "184467440737095516150", "12:", "1/"}) {
    const std::string row = fmt::format("{0} {0}\n", id);
    CHECK(Outcome(row + "#" + std::string(80, ' ') + "\n" + row) == fmt::format("{0}>{0} {0}>{0}", id));
  }
}

TEST_CASE("a row means the same, or is refused alike, early in a file and at its end") {
  for (const char* head :
       {"1 2 1\n1 2 1\n", "p sp 2 1\na ", "%%MatrixMarket matrix coordinate real general\n2 2 1\n"}) {
    for (const char* row : {"2 1 7",          "2 1 -0",    "2 1 .5",
                            "2 1 5.",         "2 1 1e-3",  "2 1 0.12345678901234567",
                            "2 1 +4",         "2 1 5 ",    "2 1 9007199254740993",
                            "2 1 1e300",      "2 1 1e999", "2 1 nan",
                            "2 1 0,5",        "2 1 ",      "2 1 5 6",
                            "2 1 0x10",       "0 1 5",     "1 3 5",
                            "4294967297 1 5", "02 1 5",    "2  1 5",
                            "2 1.0 5"}) {
      for (const bool decimal_comma : {false, true}) {
        const std::string text = std::string(head) + row;
        CAPTURE(text);
        const auto outcome = [&](const std::string& ending) {
          const std::string whole = Outcome(text + ending, {.decimal_comma = decimal_comma});
          return whole.substr(whole.rfind('/') + 1);  // Without the folder.
        };
        CHECK(outcome(std::string(20, '\n')) == outcome(""));
      }
    }
  }
}

TEST_CASE("only KONECT's header makes an edge list symmetric") {
  CHECK(Outcome("% sym positive\n% 2 2 2\n1 2 3\n2 2 4\n") == "1>2=3 2>1=3 2>2=4");
  CHECK(Outcome("% asym unweighted\n1 2\n") == "1>2");
  CHECK(Outcome("# Undirected graph\n1 2\n") == "1>2");
  CHECK(Outcome("% sym links in a tree\n1 2\n") == "1>2");
  CHECK_CONTAINS(Outcome("% sym unweighted\n% 3 2 2\n1 2\n"), "promises 3 edges but the file holds 1");
  CHECK_CONTAINS(Outcome("% bip unweighted\n1 1\n"), "bipartite");
}

TEST_CASE("line ends are counted across the reader's buffers") {
  for (size_t padding = 65530; padding < 65540; ++padding) {
    CHECK_CONTAINS(Outcome("#" + std::string(padding, ' ') + "\r\n1 2\r\n3\r\n"), "g.txt:3:");
  }
  CHECK(Outcome("#" + std::string(1 << 20, 'x') + "\n1 2\n") == "1>2");
}

TEST_CASE("a name in a CSV file stays text, and reads back unchanged") {
  CHECK(CsvCell("=SUM(A1)") == "'=SUM(A1)");
  CHECK(CsvCell("-1+2") == "'-1+2");
  CHECK(CsvCell("-12") == "-12");
  CHECK(CsvCell("a,\"b\"") == "\"a,\"\"b\"\"\"");
  for (const std::string name :
       {"=1", "+1", "-a", "@a", "\ta", " =a", "'=a", "''-a", "'a", "'-1", "-1", "a\r\nb", "a;b", " a ", "#a", "\""}) {
    TableReader table(Input::FromBytes("values", "vertex,x\n" + CsvCell(name) + ",1\n"));
    REQUIRE((table.Next() && table.Next()));
    CHECK(std::string(table.Cells()[0]) == name);
    CHECK(table.Cells().size() == 2);
  }
}

}  // namespace
}  // namespace edgemill::graphs
