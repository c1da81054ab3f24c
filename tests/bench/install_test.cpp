// An installation of this build, moved. tools/install_campaign.sh does the same from an archive and as a subproject.
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

// Installs, moves the prefix, and puts it alone on the paths.
constexpr const char* kInstall = R"sh(
meson install -C "$0" --no-rebuild --quiet --destdir "$PWD/first place"
mv "first place" "second place"
PATH=$(dirname "$(find "$PWD/second place" -type f -name edgemill)"):${PATH#*:}
export PKG_CONFIG_PATH=$(dirname "$(find "$PWD/second place" -name edgemill.pc)")
unset LD_LIBRARY_PATH
)sh";

TEST_CASE_FIXTURE(Workspace, "a moved installation runs a user's program, and needs nothing of the checkout") {
  std::filesystem::create_directory(Path("my work"));
  Write("my work/my search.cpp", ReadFile(SourceRoot() / "algorithms/bfs.cpp"));
  Write("my work/main.cpp",
        "#include <edgemill/edgemill.h>\n"
        "int main() { return edgemill::GraphData::Load(\"grid:2\").EdgeCount() == 8 ? 0 : 1; }\n");
  const std::string output = Shell(kInstall + std::string(R"sh(
cd "my work"
edgemill --version
edgemill compile "my search.cpp" --preset narrow -o "my design"
eval "c++ -std=c++20 main.cpp -o main $(pkg-config --cflags --libs edgemill)" && ./main
ldd "$(command -v edgemill)" main | grep -c "libedgemill.so => .*/second place/" | grep -x 2
ldd "$(command -v edgemill)"
cat "$PKG_CONFIG_PATH"/edgemill.pc "$PKG_CONFIG_PATH"/../edgemill-paths.json
edgemill run "my search.cpp" ../g.txt --values depth.csv)sh") +
                                   kQuick);
  CHECK(output.starts_with("edgemill " + std::string(Version()) + "\n"));
  for (const std::string& absent :
       {SourceRoot().string(), ThisInstallation().libraries.string(), std::string("graphblas")})
    CHECK(output.find(absent) == std::string::npos);
  CHECK(Read("my work/depth.csv") == "vertex,depth\n7,inf\n10,0\n20,1\n30,1\n40,2\n50,3\n");
}

TEST_CASE_FIXTURE(Workspace, "each missing tool is named with its package") {
  Write("mine.cpp", "// " + Path("").string());
  const auto missing = [](const std::string& tool, const std::string& package) {
    return "error: cannot run " + tool + ": No such file or directory; install the package " + package;
  };
  CheckMessage(Complaint(3, "-u CXX PATH=none edgemill compile mine.cpp -o mine"), missing("c++", "g++"));
  Expect(0, "edgemill compile bfs -o bfs" + kSmall);
  const std::string saved = " bfs/program.json" + kSmall;
  CheckMessage(Complaint(3, "PATH=none edgemill synth" + saved), missing("yosys", "yosys"));
  CheckMessage(Complaint(3, "PATH=none edgemill bench --no-cpu --graphs g.txt --programs" + saved),
               missing("verilator_bin", "verilator"));
}

TEST_CASE_FIXTURE(Workspace, "every command's help has examples") {
  for (const std::string command : {"", "run", "compile", "synth", "graph", "bench", "explore", "module"})
    CHECK_CONTAINS(Expect(0, "edgemill " + command + " --help").output, "\n  edgemill " + command);
}

}  // namespace
}  // namespace edgemill::test
