#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "graphs/text/table.h"
#include "tests/common/fixtures.h"
#include "tests/graphs/samples.h"

namespace edgemill::graphs {
namespace {

using test::CheckMessage;
using test::Outcome;
using test::ReadText;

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
           "1 2 {'weight': 0.001, 'note': 'a}, \"b'}\n2 10 {'at': (1, [2]), 'weight': np.int64(3)}\n10 1 {}\n",
           "1,2,{'cost': 9, 'weight': 1e-03}\n2,10,{'weight': 3}\n10,1,{'weight': 1}\n",
           "1.0e+00 2.0e+00 1.0e-03\n2.0e+00 1.0e+01 3.0e+00\n1.0e+01 1.0e+00 1.0e+00\n",
           "1,2.0,0.001\n2,10.0,3\n10,1.0,1\n",
           "#gene_a\tgene_b\tweight\n1\t2\t0.001\n2\t10\t3\n10\t1\t1\n",
           "created,head,relation,tail,weight\n2024-01-31,1,x,2,0.001\n2024-02-01,2,x,10,3\n2024-02-01,10,y,1,1\n",
           "source_node_id,target_node_id,weight\n1,2,0.001\n2,10,3\n10,1,1\n",
           "Weight,Id,Target,Source\n0.001,0,2,1\n3,1,10,2\n1,2,1,10\n",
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
  CHECK(Outcome("010 9\n9 007\n") == "9>007 010>9");
  CHECK(Outcome("9 a\n10 9\na 10\n") == "10>9 9>a a>10");
  CHECK(Outcome("source,target\nSão Paulo,\"Lee, \"\"Al\"\"\"\n#rust,São Paulo\n") ==
        "#rust>São Paulo São Paulo>Lee, \"Al\"");
  CHECK(Outcome("New York\tLos Angeles\nLos Angeles\tSan Jose\n") == "Los Angeles>San Jose New York>Los Angeles");
  CHECK(Outcome("Room 1,Room 2,3\nRoom 2,Room 3,4\n") == "Room 1>Room 2=3 Room 2>Room 3=4");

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
  CHECK(ReadText("from,to,time\n1,2,15\n").weight_doubt);
  CHECK(Outcome("0,1,2\na,b,5\n") == "a>b=5");
  CheckMessage(Outcome("gene1 gene2\nTP53 MDM2\n"),
               "g.txt:1: this row may be a header or an edge; pass --header or --no-header");
  CHECK(Outcome("gene1 gene2\ngene2 gene3\n") == "gene1>gene2 gene2>gene3");
  const char* const doubtful = "person,friend\na,b\nb,c\nc,a\nb,a\n";
  CheckMessage(Outcome(doubtful), "g.txt:1: this row may be a header or an edge; pass --header or --no-header");
  CHECK(Outcome(doubtful, {.header = true}) == "a>b b>a b>c c>a");
  CHECK(Outcome(doubtful, {.header = false}) == "a>b b>a b>c c>a person>friend");
  CheckMessage(Outcome("x y\n" + Chain(200) + "x 1\n", {.named_ids = true}),
               "g.txt:1: this row may be a header or an edge; pass --header or --no-header");
}

TEST_CASE("columns can be chosen") {
  const char* const text = "when,buyer,seller,rating\n1999,a,b,5\n";
  CHECK(Outcome(text, {.columns = {"Seller", "buyer", "4"}}) == "b>a=5");
  CHECK(Outcome("1 2 1289241911\n", {.columns = {"1", "2"}}) == "1>2");
  CheckMessage(Outcome(text, {.columns = {"2", "5"}}),
               "g.txt:1: there is no column '5'; --columns takes headings, or numbers from 1 to 4");
  CheckMessage(Outcome(text, {.columns = {"2"}}), "--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
  CheckMessage(Outcome("source,target,Source\n1,2,3\n"),
               "g.txt:1: two columns are headed 'source' or the like; choose by number with --columns");
}

TEST_CASE("an ambiguous or bad row is refused with its place and cause") {
  for (
      const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
          {"1;2;0,5\n",
           "g.txt:1: the comma in the weight '0,5' may mark decimals or thousands; pass --decimal-comma, or remove it"},
          {"1 2 0,5\n2 3 1,5\n",
           "g.txt:1: the comma in the weight '0,5' may mark decimals or thousands; pass --decimal-comma, or remove it"},
          {"a b 0,5\nb c 1,5\n",
           "g.txt:1: the comma in the weight '0,5' may mark decimals or thousands; pass --decimal-comma, or remove it"},
          {"1,2,3\n2,3,\n", "g.txt:2: the weight is missing or empty; fill it in or remove the row"},
          {"1,2,\n2,3,4\n", "g.txt:1: the weight is missing or empty; fill it in or remove the row"},
          {"1\t2\t3\t4\n2\t3\t\t4\n", "g.txt:2: the weight is missing or empty; fill it in or remove the row"},
          {"1,2\n,3\n3,4\n", "g.txt:2: an id is empty; fill the cell in or remove the row"},
          {"1 2\r\n\r\n3\r\n",
           "g.txt:3: the row '3' is too short for a source and a target; correct it, or pass --skip-lines for counts "
           "above the edges, --delimiter, or the file's own --format"},
          {"1 2\n2 3 4 5\n",
           "g.txt:2: this row has 4 cells but line 1 has 2; correct it, or pass --skip-lines for counts above the "
           "edges, --delimiter, or the file's own --format"},
          {"1 2 3\n2 3\n",
           "g.txt:2: this row has 2 cells but line 1 has 3; correct it, or pass --skip-lines for counts above the "
           "edges, --delimiter, or the file's own --format"},
          {"a b c\nb c\nc a\n",
           "g.txt:2: this row has 2 cells but line 1 has 3; correct it, or pass --skip-lines for counts above the "
           "edges, --delimiter, or the file's own --format"},
          {"1 2 3\n2 3 heavy\n",
           "g.txt:2: the weight 'heavy' is not a finite number within the range of a double; correct it"},
          {"1 2 nan\n", "g.txt:1: the weight 'nan' is not a finite number within the range of a double; correct it"},
          {"1 2 1e999\n",
           "g.txt:1: the weight '1e999' is not a finite number within the range of a double; correct it"},
          {"1 2 9007199254740993\n",
           "g.txt:1: a double cannot hold the weight '9007199254740993' exactly; scale the weights below 2^53, or "
           "write 9.0071992547409920e+15 to accept rounding"},
          {Chain(30) + "7 NA\n",
           "g.txt:31: 'NA' is not an integer, as most other ids are; correct it, or pass --named-ids if it is a name"},
          {"1;2,0\n2;3,0\n",
           "g.txt:1: '2,0' is not an integer, as most other ids are; correct it, or pass --named-ids if it is a name"},
          {"1,2\nNaN,3\n",
           "g.txt:2: 'NaN' is not an integer, as most other ids are; correct it, or pass --named-ids if it is a name"},
          {"1,2\n#N/A,3\n", "g.txt:2: '#N/A,3' opens with a spreadsheet's error, not an id; correct it"},
          {"a,b\nb,\"c\nc,a\n", "g.txt:2: a quote opens here and is never closed; close it or remove it"},
          {"a,b\nb,\"c\"d\n", "g.txt:2: text follows the closing quote of 'c'; write a quote inside quotes twice"},
          {"a,b\n#c,a\n",
           "g.txt:2: '#c,a' may be a comment or an edge; put a space after the mark, or the id in quotes"},
          {"from to\n1 10 11\n2 11 12\n",
           "g.txt:1: the header is one cell short, so column 1 may hold ids or row names; choose with --columns, such "
           "as 1,2,3 or 2,3"},
          {"a,b\nb,caf\xe9\n",
           "g.txt:2: the id 'caf\\xe9' is not UTF-8; name the file's encoding, such as --encoding CP1252"},
          {"a " + std::string(5000, 'b'),
           "g.txt:1: the id '" + std::string(60, 'b') + "...' is over the limit of 4096 bytes; shorten it"},
          {"<?xml version=\"1.0\"?>\n",
           "g.txt:1: this looks like XML other than GraphML and GEXF, which is not read; export an edge list, or pass "
           "--format"},
          {"digraph G {\n", "g.txt:1: this looks like DOT, which is not read; export an edge list, or pass --format"},
          {"", "g.txt: the graph is empty: the file holds no edge and declares no vertex; give it an edge"},
          {"# Nodes: 5 Edges: 0\n",
           "g.txt: the graph is empty: the file holds no edge and declares no vertex; give it an edge"},
          {"source,target\n",
           "g.txt: the graph is empty: the file holds no edge and declares no vertex; give it an edge"},
      }) {
    CAPTURE(text);
    CheckMessage(Outcome(text), message);
  }
}

TEST_CASE("the remedies that those messages name work") {
  CHECK(Outcome("1;2;0,5\n", {.decimal_comma = true}) == "1>2=0.5");
  CheckMessage(Outcome("1;2;1.23\n", {.decimal_comma = true}),
               "g.txt:1: the weight '1.23' has a point in spite of --decimal-comma; remove the one or the other");
  CHECK(Outcome("1 2\n2 3 4 5\n", {.format = Format::kEdges}) == "1>2 2>3=4");
  CHECK(Outcome("1 2\n2 3 4 5\n", {.format = Format::kAdjacency}) == "1>2 2>3 2>4 2>5");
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
  CheckMessage(Outcome(utf16), "g.txt:1: a zero byte: this is not UTF-8 text. If it is UTF-16, pass --encoding UTF-16");
  CHECK(Outcome(utf16, {.encoding = "UTF-16"}) == "1>2");
  CheckMessage(Outcome(utf16.substr(0, 9), {.encoding = "UTF-16"}),
               "g.txt: byte 8 is not UTF-16 text; check --encoding");
  CheckMessage(Outcome("1 2", {.encoding = "none"}),
               "--encoding: 'none' is not a known encoding; `iconv --list` names them");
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
                               "18446744073709551616", "99999999999999999999", "184467440737095516150", "12:a", "1/"}) {
    const std::string row = fmt::format("{0} {0}\n", id);
    CHECK(Outcome(row + "# note" + std::string(80, ' ') + "\n" + row) == fmt::format("{0}>{0} {0}>{0}", id));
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

TEST_CASE("KONECT's header is honoured") {
  CHECK(Outcome("% sym positive\n% 2 2 2\n1 2 3\n2 2 4\n") == "1>2=3 2>1=3 2>2=4");
  CHECK(Outcome("% asym unweighted\n1 2\n") == "1>2");
  CHECK(Outcome("% sym unweighted\n1 2\n", {.directed = true}) == "1>2");
  CHECK(Outcome("% sym links in a tree\n1 2\n") == "1>2");
  CheckMessage(
      Outcome("% sym unweighted\n% 3 2 2\n1 2\n"),
      "g.txt:3: the header promises 3 edges but the file holds 1; it may be truncated, so fetch or copy it again");
  CheckMessage(Outcome("% bip unweighted\n1 1\n"),
               "g.txt:1: a bipartite KONECT file numbers each side from 1, so one id would stand for two vertices; "
               "pass --bipartite");
}

TEST_CASE("a row that says it is undirected is mirrored") {
  const char* const text = "Source,Target,Type\na,b,Undirected\nb,c,Directed\nc,c,Undirected\n";
  CHECK(Outcome(text) == "a>b b>a b>c c>c");
  CHECK(Outcome(text, {.directed = true}) == "a>b b>c c>c");
  CHECK_FALSE(ReadText(text).undirected);
  CHECK(ReadText("Source,Target,Type\na,b,undirected\n").undirected);
  CHECK(Outcome("Source,Target,Type\na,b,mutual\nb,a,Undirected\n", {.undirected = true}) == "a>b b>a");
  CHECK(Outcome("Source,Target,Type\na,b,\nb,c,Undirected\n") == "a>b b>c c>b");
  CHECK(Outcome("from,to,directed\na,b,TRUE\nb,c,FALSE\n") == "a>b b>c c>b");
  CheckMessage(Outcome(text, {.bipartite = true}),
               "g.txt:2: this row is undirected; with --bipartite, pass --undirected or --directed as well");
  CHECK(Outcome("Source,Target,Type\na,b,friend\n") == "a>b");
}

TEST_CASE("an id that is written as a float is the integer") {
  CHECK(Outcome("-0.0 1e+05\n1.2345678E7 100000\n5.00e-00 0\n") == "0>100000 5>0 12345678>100000");
  CHECK(Outcome("9.007199254740991e+15 9007199254740991\n") == "9007199254740991>9007199254740991");
  CHECK(Outcome("1.0 2.0\n", {.named_ids = true}) == "1.0>2.0");
  CHECK(Outcome("1e5 ab\nab 10e4\n") == "1e5>ab ab>10e4");
  CHECK(Outcome("1.0 2 3\n2.0\n", {}, "g.adj") == "1>2 1>3");
}

TEST_CASE("line ends are counted across the reader's buffers") {
  for (size_t padding = 65530; padding < 65540; ++padding) {
    CheckMessage(Outcome("#" + std::string(padding, ' ') + "\r\n1 2\r\n3\r\n"),
                 "g.txt:3: the row '3' is too short for a source and a target; correct it, or pass --skip-lines for "
                 "counts above the edges, --delimiter, or the file's own --format");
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

TEST_CASE("a last column that is often empty, or has no heading, does not make a title of the header") {
  const auto table = [](const std::string& header, const std::array<std::string, 4>& ids, unsigned noted,
                        const std::string& empty) {
    std::string text = header + "\n";
    for (size_t row = 0; row < 4; ++row) {
      text += ids[row] + "," + ids[(row + 1) % 4] + ",2," + std::to_string(50 + row);
      text += ((noted >> row & 1) != 0 ? ",toll" : empty) + "\n";
    }
    return text;
  };
  const std::string headings = "Origin,Destination,Lanes,Distance";
  for (const auto& ids : {std::array<std::string, 4>{"1", "2", "3", "4"}, {"Ash", "Birch", "Cedar", "Elm"}}) {
    const std::string clean = Outcome(table(headings, ids, 0, ""));
    CHECK(clean.starts_with(ids[0] + ">" + ids[1] + "=50 "));
    for (unsigned noted = 0; noted < 16; ++noted) {
      for (const std::string& header : {headings + ",Notes", headings + ",", "Roads,,,,\n" + headings + ",Notes"}) {
        for (const std::string empty : {",", ""}) {
          const std::string text = table(header, ids, noted, empty);
          CAPTURE(text);
          for (const std::string& outcome : {Outcome(text), Outcome(text, {.header = true})}) {
            // A row that is short of cells may have lost any of them.
            const bool is_short = empty.empty() && outcome.find("this row has 4 cells but") != std::string::npos;
            CHECK((is_short || outcome == clean));
          }
        }
      }
    }
  }
  const std::string names = "Origin,Destination,Notes\nAsh,Birch,\nBirch,Cedar,toll\nCedar,Elm,\n";
  CHECK(Outcome(names, {.header = true}) == "Ash>Birch Birch>Cedar Cedar>Elm");
  CheckMessage(
      Outcome("Roads of Kent, Surrey, Sussex\nHere,There\nAsh,Birch\nCedar,Elm\n", {.header = true}),
      "g.txt:1: the header may be this row or the one on line 2; name the ends by their headings with --columns");
}

}  // namespace
}  // namespace edgemill::graphs
