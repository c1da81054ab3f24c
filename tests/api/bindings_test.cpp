#include <doctest/doctest.h>

#include <sstream>

#include "api/values/values_csv.h"
#include "graphs/read.h"
#include "support/files.h"
#include "tests/common/fixtures.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

using ir::Bits;
using Row = std::vector<Bits>;

struct Bench {
  explicit Bench(std::string_view edges = "10 20\n30 10\n30 20\n20 10\n20 30\n") {
    WriteFile(folder.Path() / "graph.csv", edges);
    graph = graphs::ReadGraph(folder.Path() / "graph.csv");
    program.name = "mine";
    program.parameters = {{"source", ir::kVertex, 0, ir::Parameter::Default::kBusiestVertex},
                          {"seeds", ir::kVertex, 2},
                          {"k", ir::UIntType(4), 0, ir::Parameter::Default::kValues, {3}}};
    program.parameters[1].where = {"mine.cpp", 4};
    AddInput("x", ir::FixedType(8, 1));
    AddInput("best.depth", ir::UIntType(8));
    AddInput("best.parent", ir::kVertex);
    program.properties[1].is_distance = true;
  }

  void AddInput(const std::string& name, ir::Type type) {
    program.properties.push_back(
        {name, type, ir::Property::Source::kInput, program.expressions.Constant(type, 2), true});
  }
  ir::Inputs Set(const std::string& name, const std::string& value) const {
    return api::Bind(program, graph, {.parameters = {{name, value}}});
  }
  ir::Inputs Input(const std::string& name, std::string_view contents,
                   std::optional<api::DecimalMark> mark = {}) const {
    WriteFile(folder.Path() / "in.csv", contents);
    return api::Bind(program, graph, {.input_files = {{name, folder.Path() / "in.csv"}}, .input_decimal = mark});
  }

  TemporaryDirectory folder;
  graphs::Graph graph;
  ir::Program program;
};

TEST_CASE("parameters take defaults, lists and the file's ids") {
  const Bench bench;
  const ir::Inputs defaults = api::Bind(bench.program, bench.graph, {});
  CHECK(defaults.parameters == std::vector<Row>{{1}, {}, {3}});
  CHECK(defaults.columns.at(0) == Row{2, 2, 2});
  CHECK(defaults.max_iterations == 4);
  CHECK(bench.Set("seeds", "30, 10").parameters[1] == Row{2, 0});
  const auto error = [&](const char* name, const char* value) { return ErrorFrom([&] { bench.Set(name, value); }); };
  CheckMessage(error("sauce", "1"), "--set sauce: mine has no such parameter; it has source, seeds, k");
  CheckMessage(error("source", "2"),
               "--set source=2: '2' is not a vertex of the graph; use one of its file's ids, which run from 10 to 30");
  CheckMessage(error("source", ""),
               "--set source=: '' is not a vertex of the graph; use one of its file's ids, which run from 10 to 30");
  CheckMessage(
      error("seeds", "10,20,30"),
      "--set seeds=10,20,30: the list holds at most 2 entries, not 3; give fewer, or raise its capacity at mine.cpp:4");
  CheckMessage(error("seeds", "\"10,20"), "--set seeds=\"10,20: a quote must enclose a whole entry");
  Bench bare;
  bare.program.parameters[2].default_values.clear();
  CheckMessage(ErrorFrom([&] { bare.Set("source", "10"); }), "k has no default; give it with --set k=VALUE");
  CheckMessage(error("k", "16"), "--set k=16: '16' is not a value of UInt<4>; write a whole number from 0 to 15");
  CheckMessage(ErrorFrom([&] { api::Bind(bench.program, bench.graph, {.max_iterations = 0}); }),
               "--max-iterations 0: a loop makes at least one iteration; give 1 or more");
}

TEST_CASE("inputs are read as spreadsheets and pandas save them") {
  const Bench bench;
  for (const char* text : {
           "vertex,x\n10,0.5\n20,1\n30,2\n",
           "vertex,x\n10,\"0,000.5\"\n20,\"0.001,0\"\n30,2\n",
           "vertex,y\n30,2\n10,0.5\n20,1",
           "x,other,vertex\n0.5,a,10\n1,b,20\n2,c,30\n",
           ",vertex,value\n0,10.0,0.5\n1,20.0,1.0\n2,30.0,2.0\n",
           "\xef\xbb\xbfVertex;X\r\n10;0,5\r\n20;1\r\n30;2\r\n;\r\n",
           "Starting values\n\n\"vertex\"\t\"x\"\n\"10\"\t5e-1\n# a note\n20\t+1\n30\t2\n",
       }) {
    INFO(std::string(text));
    CHECK(bench.Input("x", text).columns.at(0) == Row{1, 2, 4});
  }
}

TEST_CASE("a mark before three digits is decimal only if the table bears that out") {
  Bench bench;
  bench.AddInput("wide", ir::FixedType(20, 2));
  const auto quarters = [&](const std::string& rows, std::optional<api::DecimalMark> mark = {}) {
    return bench.Input("wide", rows, mark).columns.at(3);
  };
  CHECK(quarters("vertex,wide\n10,1.250\n20,2\n30,3\n") == Row{5, 8, 12});
  CHECK(quarters("vertex;wide\n10;1,250\n20;2\n30;1.000,5\n") == Row{5, 8, 4002});
  CHECK(quarters("vertex;wide\n10;1.250\n20;2.5\n30;3\n") == Row{5, 10, 12});
  const std::string remedy = "; pass --input-decimal point or --input-decimal comma";
  const std::string mixed = "vertex\twide\n10\t1.250\n20\t0,5\n30\t3\n";
  CheckMessage(ErrorFrom([&] { quarters(mixed); }),
               "in.csv:2: the point in '1.250' may mark decimals or thousands, since line 3 has '0,5'" + remedy);
  CHECK(quarters(mixed, api::DecimalMark::kComma) == Row{5000, 2, 12});
  CheckMessage(
      ErrorFrom([&] { quarters(mixed, api::DecimalMark::kPoint); }),
      "in.csv:3: '0,5' is not a number with the decimal mark that --input-decimal gives; correct the one or the other");
  const std::string unsupported = "vertex;wide\n10;1.250\n20;2\n30;3\n";
  CheckMessage(ErrorFrom([&] { quarters(unsupported); }),
               "in.csv:2: the point in '1.250' may mark decimals or thousands" + remedy);
  CHECK(quarters(unsupported, api::DecimalMark::kPoint) == Row{5, 8, 12});
}

TEST_CASE("a bad input names its line") {
  const Bench bench;
  const auto error = [&](const char* text, const char* name = "x") {
    return ErrorFrom([&] { bench.Input(name, text); });
  };
  CheckMessage(error("vertex,x\n10,1\n11,1\n"),
               "in.csv:3: '11' is not a vertex of the graph; use one of its file's ids, which run from 10 to 30");
  CheckMessage(error("vertex,x\n10,1\n10,1\n"), "in.csv:3: vertex 10 already has a row, on line 2; keep one");
  CheckMessage(error("vertex,x\n10,1\n30,1\n"),
               "in.csv:3: the file ends with no row for vertex 20 (1 of 3 are missing); give every vertex a row");
  CheckMessage(error("vertex,x\n10,one\n"),
               "in.csv:2: x: 'one' is not a value of Fixed<8,1>; write a number from -128 to 127.5 that is 0 or at "
               "least 0.5 from it");
  CheckMessage(error("vertex,x\n10,\"1,000\"\n"),
               "in.csv:2: the comma in '1,000' may mark decimals or thousands; pass --input-decimal point or "
               "--input-decimal comma");
  CheckMessage(error("vertex,x\n10,\n"), "in.csv:2: x has no value in this row; give it one");
  CheckMessage(error("vertex,x\n10,0,5\n20,1\n30,1\n"),
               "in.csv:2: this row has 3 cells, and the header 2; write numbers with a decimal point and no comma");
  CheckMessage(error("vertex,a,b\n10,1,2\n"),
               "in.csv:1: no column is named x; the header is vertex,a,b, and should hold vertex,x");
  CheckMessage(error("10,1\n20,1\n30,1\n"),
               "in.csv:1: no header has a column named vertex; begin the file with the line vertex,x");
  CheckMessage(error("vertex,best.depth\n10,1\n", "best"),
               "in.csv:1: no column is named best.parent; the header is vertex,best.depth, and should hold "
               "vertex,best.depth,best.parent");
  CheckMessage(error("", "y"), "--input y: mine has no such input; it has x, best.depth, best.parent");
}

TEST_CASE("written values stay text and read back") {
  const Bench bench("=1+1\ta,b\na,b\t#c\n\"#c\"\t=1+1\n");
  const ir::Results results{.properties = {{0, {1, 511, 4}}, {1, {255, 0, 7}}, {2, {ir::kNoVertex, 2, 1}}}};
  std::ostringstream out;
  api::WriteValues(out, bench.program, bench.graph, results);
  CHECK(out.str().starts_with("vertex,x,best.depth,best.parent\n"));
  CHECK_CONTAINS(out.str(), ",0.5,inf,\n");
  CHECK_CONTAINS(out.str(), "\n'=1+1,-0.5,0,\"a,b\"\n\"a,b\",2,7,'=1+1\n");
  CHECK(bench.Input("x", out.str()).columns.at(0) == results.properties.at(0));
  const ir::Inputs record = bench.Input("best", out.str());
  CHECK(record.columns.at(1) == results.properties.at(1));
  CHECK(record.columns.at(2) == results.properties.at(2));
}

TEST_CASE("a matrix is read as NumPy, pandas and spreadsheets save it") {
  Bench bench;
  bench.program.matrices.push_back({"m", ir::FixedType(8, 1), 2, 3, {}, {"mine.cpp", 9}});
  for (const char* text :
       {"1,2,3\n4,5,6.5\n", "# saved\n1.0e+00 2 3\n4 5 6.5", "Layer one\r\na,b,c\r\n1,2,3\r\n4,5,6.5\r\n,,\r\n",
        ",0,1,2\n0,1,2,3\n1,4,5,6.5\n", "1;2;3\n4;5;6,5\n"}) {
    INFO(text);
    CHECK(bench.Input("m", text).matrices.at(0) == Row{2, 4, 6, 8, 10, 13});
  }
  const auto error = [&](const char* text) { return ErrorFrom([&] { bench.Input("m", text); }); };
  CheckMessage(
      error("1,2\n3,4\n5,6\n"),
      "…:1: m has 2 rows of 3 numbers, but this is row 1, of 2; give just those, with no header of numbers, and "
      "not transposed");
  CheckMessage(
      error("0,1,2\n1,2,3\n4,5,6\n"),
      "…:3: m has 2 rows of 3 numbers, but this is row 3, of 3; give just those, with no header of numbers, and "
      "not transposed");
  CheckMessage(error("1,2,3\n"), "…: m has 2 rows of 3 numbers, but the file ends after 3 numbers; give them all");
  CheckMessage(ErrorFrom([&] { api::Bind(bench.program, bench.graph, {}); }),
               "m (mine.cpp:9) has no default; give its 2 rows of 3 numbers with --input m=FILE");
}

TEST_CASE("a Vector's file has a column for each element, under its name or in order") {
  Bench bench;
  bench.AddInput("f", ir::UIntType(8));
  bench.program.properties.back().elements = 2;
  CHECK(bench.Input("f", "vertex,f.1,f.0\n10,2,1\n20,4,3\n30,6,5\n").columns.at(3) == Row{1, 3, 5, 2, 4, 6});
  CHECK(bench.Input("f", "vertex,age,size\n30,5,6\n10,1,2\n20,3,4\n").columns.at(3) == Row{1, 3, 5, 2, 4, 6});
}

}  // namespace
}  // namespace edgemill::test
