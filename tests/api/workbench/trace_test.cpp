#include <doctest/doctest.h>

#include <regex>

#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

const std::string kTraced = "edgemill run bfs g.txt --set source=7" + kQuick + " --trace ";

// The values that a VCD gives one of its nets, each with its time.
std::vector<std::pair<uint64_t, std::string>> ChangesOf(const std::string& vcd, const std::string& net) {
  std::vector<std::pair<uint64_t, std::string>> changes;
  std::istringstream lines(vcd);
  std::string code;
  uint64_t time = 0;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(fields), {});
    if (code.empty() && words.size() > 4 && words[0] == "$var" && words[4] == net) code = words[3];
    if (line.starts_with('#')) time = std::stoull(line.substr(1));
    if (words.size() == 2 && words[1] == code) changes.emplace_back(time, words[0].substr(1));
    if (words.size() == 1 && !line.starts_with('#') && line.substr(1) == code)
      changes.emplace_back(time, line.substr(0, 1));
  }
  return changes;
}

TEST_CASE_FIXTURE(Workspace,
                  "a trace holds the cycles or the sweep that was asked for, and all that its layout lists") {
  Expect(0, kTraced + "wave.vcd --trace-cycles 200:260");
  const std::string wave = Read("wave.vcd"), layout = Read("wave.gtkw");
  const auto cycles = ChangesOf(wave, "cycle");
  CHECK(std::stoul(cycles.front().second, nullptr, 2) == 200);
  CHECK(std::stoul(cycles.back().second, nullptr, 2) == 260);
  CHECK_CONTAINS(layout, "[timestart] " + std::to_string(cycles.front().first) + "\n");
  const std::regex listed(R"(\nTOP\.em_harness\.accelerator\.(\w+))");
  const std::vector<std::string> nets(std::sregex_token_iterator(layout.begin(), layout.end(), listed, 1), {});
  CHECK(std::ranges::count(nets, "memory_controller_beat_data") > 0);
  for (const std::string& net : nets) CHECK_MESSAGE(wave.find(" " + net + " ") != std::string::npos, net);

  Expect(0, kTraced + "wave.vcd --trace-sweep 3");
  const auto iterations = ChangesOf(Read("wave.vcd"), "controller_state_iterations");
  CHECK(std::stoul(iterations.front().second, nullptr, 2) == 2);
  CHECK(std::stoul(iterations.back().second, nullptr, 2) == 3);
  CHECK(ChangesOf(Read("wave.vcd"), "controller_start").front().second == "1");
  CheckMessage(Complaint(2, kTraced + "wave.vcd --trace-sweep 9"), "error: --trace-sweep 9: this run has 5 sweeps");
  CHECK_CONTAINS(Expect(0, kTraced + "wave.vcd --trace-cycles 90000:90100").errors,
                 "warning: the trace is empty, since the run ended in cycle ");
}

TEST_CASE_FIXTURE(Workspace, "a layout that the user has saved is kept, and a window must make sense") {
  Write("wave.gtkw", "[*] Mine\n");
  CHECK_CONTAINS(Expect(0, kTraced + "wave.vcd").errors, "wave.gtkw is not Edgemill's, so it is kept");
  CHECK(Read("wave.gtkw") == "[*] Mine\n");
  CheckMessage(Complaint(2, kTraced + "a.fst --trace-cycles 9:3"), "error: --trace-cycles 9:3 ends before it begins");
  CheckMessage(Complaint(2, kTraced + "a.fst --trace-cycles 1:3 --trace-sweep 1"),
               "error: give --trace-cycles or --trace-sweep, but not both");
  CheckMessage(Complaint(2, "edgemill run bfs g.txt --trace-sweep 1"),
               "error: --trace-cycles and --trace-sweep need --trace FILE");
}

}  // namespace
}  // namespace edgemill::test
