#include <doctest/doctest.h>

#include <algorithm>

#include "dsl/describer.h"
#include "dsl/load_program.h"
#include "ir/program_json.h"
#include "ir/walk.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {
namespace fs = std::filesystem;

// A user's folder, with spaces in its name. Its files differ from those of any earlier run, so none is cached.
class Workspace {
 public:
  Workspace() { fs::create_directory(Path("")); }

  fs::path Path(const std::string& name) const { return root_.Path() / "my programs" / name; }

  fs::path Write(const std::string& name, const std::string& text) const {
    WriteFile(Path(name), text + "\n// " + root_.Path().string() + "\n");
    return Path(name);
  }

  std::string ErrorLoading(const std::string& text) const {
    return ErrorFrom([&] { dsl::LoadProgram(Write("mine.cpp", text)); });
  }

 private:
  TemporaryDirectory root_;
};

// Enough for a program that never uses the language, and much quicker to compile.
const std::string kBare = "#include <cstdlib>\nnamespace edgemill { class Program; }\n";

TEST_CASE("a user's file is compiled again only when it or its header changes, and runs every time") {
  const Workspace folder;
  folder.Write("my width.h", "constexpr int kWidth = 12;");
  const fs::path log = folder.Write("runs", "");
  const fs::path source = folder.Write("-my score.cpp", R"(#include <edgemill/dsl.h>
    #include <cstdio>
    #include "my width.h"
    int main() { return 1; }
    void Describe(edgemill::Program& program) {
      ReadGraph(program).Property<edgemill::UInt<kWidth>>("score");
      std::puts("{ a line that the user's program prints }");
      std::fputs("!", std::fopen(")" + log.string() + R"(", "a"));
    })");
  const auto runs = [&] { return std::ranges::count(ReadFile(log), '!'); };

  const ir::Program program = dsl::LoadProgram(source);
  CHECK(program.name == "-my score");
  CHECK(program.properties.at(0).type.bits == 12);
  CHECK(ToString(program.properties.at(0).where) == "-my score.cpp:6");

  const fs::path describer = dsl::BuildDescriber(source);
  fs::copy(folder.Path(""), folder.Path("../moved"));
  CHECK(ir::ProgramToJson(dsl::LoadProgram(source)) == ir::ProgramToJson(program));
  CHECK(ir::ProgramToJson(dsl::LoadProgram(folder.Path("../moved/-my score.cpp"))) == ir::ProgramToJson(program));
  CHECK(dsl::BuildDescriber(folder.Path("../moved/-my score.cpp")) == describer);
  CHECK(runs() == 3);

  folder.Write("my width.h", "constexpr int kWidth = 13;");
  CHECK(dsl::LoadProgram(source).properties.at(0).type.bits == 13);
  WriteFile(source, "\n" + ReadFile(source));
  CHECK(dsl::LoadProgram(source).properties.at(0).where.line == 7);
}

TEST_CASE("whatever goes wrong in a user's file is a UserError") {
  const Workspace folder;
  // The compiler's own words, of any length, follow the first two lines.
  const auto headline = [&](const std::string& text) { return FirstLines(folder.ErrorLoading(text), 2); };
  CheckMessage(headline("\nint broken = ;"),
               "my programs/mine.cpp does not compile:\nmine.cpp:2:14: …error: expected …");
  CheckMessage(headline("#include <edgemill/dsl.h>\nvoid F(edgemill::Bool b) { if (b) return; }"),
               "mine.cpp:2: C++ cannot branch on a hardware value; write Select(condition, a, b) to choose a value, "
               "If(condition, [&] { ... }) to guard statements, or RepeatUntil to loop\nThe compiler said:");
  CheckMessage(headline("#include <edgemill/dsl.h>\nedgemill::Directives asked{.parallelism = edgemill::Auto};"),
               "mine.cpp:2: parallelism, width and buffer_depth take a number, not Off, On or Auto; leave it out for "
               "the default\nThe compiler said:");
  CheckMessage(headline("#include \"absent.h\""),
               "my programs/mine.cpp does not compile:\nmine.cpp:1:10: fatal error: …absent.h…");
  CheckMessage(folder.ErrorLoading("void Bfs() {}"),
               "mine.cpp: define the program as `void Describe(edgemill::Program& program)`, outside any namespace and "
               "not static");
  CheckMessage(folder.ErrorLoading(kBare + "void Describe(edgemill::Program&) {}"),
               "mine: the program has no output; declare a property with graph.Property, or report a value with "
               "program.Output(name, value)");
  CheckMessage(
      folder.ErrorLoading(kBare + "void Describe(edgemill::Program&) { std::abort(); }"),
      "my programs/mine.cpp: the program's C++ crashed (Aborted) while describing it; Describe must return normally");
  CheckMessage(
      folder.ErrorLoading(kBare + "void Describe(edgemill::Program&) { for (;;) new char[1 << 20]{}; }"),
      "my programs/mine.cpp: Describe was stopped after taking 2 GB of memory. It only records the program, so "
      "look for a C++ loop that never ends; a loop that runs on the graph is Repeat or RepeatUntil");
  CheckMessage(folder.ErrorLoading(kBare + "void Describe(edgemill::Program&) { std::exit(0); }"),
               "my programs/mine.cpp: the program's C++ exited with status 0 while describing it; Describe must return "
               "normally");
  CheckMessage(
      folder.ErrorLoading(kBare + "#include <new>\nvoid Describe(edgemill::Program&) { throw std::bad_alloc(); }"),
      "mine.cpp: Describe threw an exception: std::bad_alloc; Describe must return normally");
  CheckMessage(ErrorFrom([&] { dsl::LoadProgram(folder.Path("absent.cpp")); }),
               "cannot read my programs/absent.cpp: No such file or directory");
}

TEST_CASE("saved IR loads, and an unknown name lists the shipped ones") {
  const Workspace folder;
  const std::string saved = ir::ProgramToJson(dsl::LoadProgram("bfs"));
  WriteFile(folder.Path("saved.json"), saved);
  CHECK(ir::ProgramToJson(dsl::LoadProgram(folder.Path("saved.json"))) == saved);
  CheckMessage(ErrorFrom([] { dsl::LoadProgram("page-rank"); }),
               "unknown program \"page-rank\"; give a .cpp file, saved IR (.json), or one of: …bfs, bfs-tree, cdlp…");
}

TEST_CASE("pagerank's iteration is one sweep that reads one value an edge and divides once a vertex") {
  const ir::Program program = dsl::LoadProgram("pagerank");
  const ir::Block& iteration = ir::Loops(program).at(0)->body;
  REQUIRE(iteration.size() == 3);
  const auto& sweep = std::get<ir::Sweep>(iteration.front().action);
  REQUIRE(sweep.edge_reductions.size() == 1);
  CHECK(program.expressions[sweep.edge_reductions[0].terms[0]].op == ir::Op::kNeighborProperty);

  std::vector<ir::NodeId> roots = {std::get<ir::Assign>(iteration.back().action).value};
  for (const ir::Update& update : sweep.updates) roots.push_back(update.value);
  for (const ir::GlobalReduction& reduction : sweep.global_reductions) roots.push_back(reduction.terms[0]);
  const auto op_of = [&](ir::NodeId id) { return program.expressions[id].op; };
  CHECK(std::ranges::count(program.expressions.Cone(roots), ir::Op::kDivide, op_of) == 1);
  CHECK(program.properties.size() == 3);
}

}  // namespace
}  // namespace edgemill::test
