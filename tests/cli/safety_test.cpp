// No command loses a file, shows one to more people, or trusts one that is damaged.
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

struct Safety : Workspace {
  Safety() {
    Write("scale.h", "constexpr int kScale = 2;\n");
    Write("number.txt", "21");
    Write("mine.cpp", R"(#include <edgemill/dsl.h>
#include <fstream>
#include "scale.h"
using namespace edgemill;
static std::ifstream file("number.txt");
void Describe(Program& program) {
  int number = 0;
  file >> number;
  program.Output("answer", UInt<32>(kScale * number));
})");
  }

  // The script must be refused, and leave the file alone. It opens the file under the name `input`, if that is another.
  void CheckKept(const std::string& file, const std::string& script, const std::string& input = "") const {
    INFO(script);
    const std::string before = Read(file);
    CheckMessage(ComplaintIn(Shell(script + " 2>&1 || echo status $?")),
                 "error: writing " + file + " would replace an input, " + (input.empty() ? file : input) +
                     "; choose another name\nstatus 2");
    CHECK(Read(file) == before);
  }
};

TEST_CASE_FIXTURE(Safety, "Describe runs every time") {
  CHECK(Report(0, "edgemill run mine.cpp g.txt --backend reference").at("results").at("answer") == 42);
  Write("number.txt", "5");
  CHECK(Report(0, "edgemill run mine.cpp g.txt --backend reference").at("results").at("answer") == 10);
}

TEST_CASE_FIXTURE(Safety, "no output replaces a file that the command opens") {
  Write("g.v", "1\n2\n");
  Write("g.e", "1 2\n");
  Write("named.csv", "source,target,weight\nann,bo,2\n");
  Shell("edgemill graph convert named.csv -o n.offsets; ln -s g.txt link; ln g.txt hard");
  const std::string run = "edgemill run --backend reference ";
  CheckKept("g.e", run + "bfs g.v --values g.e");
  for (const std::string file : {"n.edges", "n.ids", "n.weights"}) {
    CheckKept(file, run + "sssp n.offsets --json " + file);
    CheckKept(file, "edgemill graph info n.offsets --json " + file);
    CheckKept(file, "edgemill bench --programs bfs --graphs n.offsets --csv " + file);
    CheckKept(file, "edgemill explore bfs n.offsets --csv " + file);
  }
  for (const std::string file : {"scale.h", "number.txt"}) {
    CheckKept(file, run + "mine.cpp g.txt --values " + file);
    CheckKept(file, "edgemill synth mine.cpp --estimate --json " + file);
  }
  CheckKept("g.txt", run + "bfs - --values g.txt < g.txt", "/dev/stdin");
  CheckKept("link", run + "bfs g.txt --values link", "g.txt");
  CheckKept("hard", run + "bfs g.txt --values hard", "g.txt");
  Write("n.edges", "1 2\n");
  CheckKept("n.edges", "edgemill graph convert n.edges --format edges -o n.offsets");
  Shell("mkdir out; cp g.txt out/pareto.svg");
  CheckKept("out/pareto.svg", "edgemill explore bfs out/pareto.svg --format edges -o out");
}

TEST_CASE_FIXTURE(Safety, "a replaced output keeps its mode") {
  CHECK(Shell("umask 022; touch private shared; chmod 600 private; chmod 664 shared\n"
              "edgemill run bfs g.txt --backend reference --values private --json shared --html new > /dev/null\n"
              "stat -c %a private shared new; head -1 private") == "600\n664\n644\nvertex,depth\n");
}

TEST_CASE_FIXTURE(Safety, "a run that is killed as it writes leaves the earlier file and nothing else") {
  Shell("mkdir out; echo earlier > out/values.csv; edgemill run wcc g.txt --backend reference");
  CHECK(
      Shell(
          "(ulimit -c 0 -f 64; exec edgemill run wcc grid:200 --backend reference --values out/values.csv) || echo $?\n"
          "ls -A out; cat out/values.csv") == "153\nvalues.csv\nearlier\n");
}

TEST_CASE_FIXTURE(Safety, "a compile that is killed leaves the earlier design, and the next one tidies up") {
  const std::string second = "edgemill compile wcc -o designs/out" + kSmall;
  Shell("edgemill compile wcc -o second" + kSmall + "; edgemill compile bfs -o designs/out" + kSmall +
        "; echo mine | tee designs/out/notes.txt > second/notes.txt; cp -a designs/out first");
  CHECK(Shell("(ulimit -c 0 -f 64; exec " + second + ") || echo $?; diff -r first designs/out") == "153\n");
  CHECK(Shell(second + " > /dev/null; diff -r second designs/out; ls -A designs") == "out\n");
  Shell("cd designs/out; edgemill compile bfs -o ." + kSmall + "; diff -r ../../first .");
}

TEST_CASE_FIXTURE(Safety, "a damaged cache mends itself, and clearing it spares other files") {
  const std::string run = "export EDGEMILL_CACHE=cache; edgemill run mine.cpp g.txt --backend reference; ";
  Shell("mkdir -p cache/describers; touch cache/notes.txt cache/describers/Cargo.lock; " + run);
  CHECK_CONTAINS(
      Shell("truncate -s 100 cache/describers/*/describer; echo / > cache/program-headers/*/headers; " + run),
      "answer = 42");
  CHECK_CONTAINS(Shell("chmod -x cache/describers/*/describer; " + run), "answer = 42");
  CHECK_CONTAINS(Expect(0, "EDGEMILL_CACHE=cache EDGEMILL_CACHE_GB=2 edgemill cache info").output, "of at most 2000.0");
  CheckMessage(Complaint(2, "EDGEMILL_CACHE_GB=lots edgemill cache info"),
               "error: EDGEMILL_CACHE_GB is 'lots'; give a number of gigabytes, such as 0.5 or 20");

  const std::string clear = "EDGEMILL_CACHE=cache edgemill cache clear";
  const std::string files = " > /dev/null; find cache -type f | sort";
  CHECK(Shell("mkdir cache/snap; touch cache/snap/a.txt.gz; " + clear + files) ==
        "cache/describers/Cargo.lock\ncache/notes.txt\ncache/snap/a.txt.gz\n");
  CHECK(Shell(clear + " --downloads" + files) == "cache/describers/Cargo.lock\ncache/notes.txt\n");
}

}  // namespace
}  // namespace edgemill::test
