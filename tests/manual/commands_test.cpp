// Runs the manual's commands, with an installed copy of Edgemill.
#include <doctest/doctest.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "support/files.h"
#include "support/installation.h"
#include "tests/common/fixtures.h"
#include "tests/manual/pages.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;

// Installs under `root`, and returns the command that runs another with that installation alone in reach.
std::vector<std::string> Install(const fs::path& root) {
  RunTool({{"meson", "install", "-C", ThisInstallation().libraries, "--no-rebuild", "--quiet", "--destdir", root}});
  std::vector<std::string> command{"env"};
  for (const fs::path& file : fs::recursive_directory_iterator(root)) {
    const std::string folder = file.parent_path();
    if (file.filename() == "edgemill.pc") command.push_back("PKG_CONFIG_LIBDIR=" + folder);
    if (file.filename() == "libedgemill.so") command.push_back("LD_LIBRARY_PATH=" + folder);
    if (file.filename() == "edgemill" && is_regular_file(file))
      command.push_back("PATH=" + folder + ":" + getenv("PATH"));
  }
  return command;
}

// Runs a page's commands in the folder, and checks that they print what it shows.
void Follow(const fs::path& page, const TemporaryDirectory& folder, const std::string& label = "console",
            std::ostream* transcript = nullptr) {
  static const TemporaryDirectory installed;
  static const std::vector<std::string> environment = Install(installed.Path());
  fs::copy(Examples(), folder.Path());
  std::vector<std::string> shell = environment;
  shell.insert(shell.end(), {"bash", "-o", "pipefail", "-c", ""});

  std::string printed;
  for (const std::string& block : Blocks(page, label)) {
    std::istringstream lines(block);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("$ ")) {
        shell.back() = line.substr(2);
        const Completion done = RunCommand({shell, folder.Path()});
        CHECK_MESSAGE(done.status == 0, line, "\n", done.errors);
        printed = "\n" + done.output + done.errors;
        if (transcript != nullptr) *transcript << line << printed << std::flush;
      } else if (line != "...") {
        CHECK_CONTAINS(printed, "\n" + line + "\n");
      }
    }
  }
}

// `./dev campaign manual` names a page whose slow commands are to be run instead, and reads the figures that they
// print.
TEST_CASE("the reference pages' commands print what they show") {
  if (const char* const slow = std::getenv("EDGEMILL_TEST_SLOW_PAGE")) {
    Follow(Page(slow), TemporaryDirectory(), "console slow", &std::cout);
    return;
  }
  for (const fs::path& page : ManualPages()) {
    INFO(page.string());
    if (page != Page("tutorial") && page != Page("own-module")) Follow(page, TemporaryDirectory());
  }
}

TEST_CASE("the tutorial's commands print what it shows") {
  const TemporaryDirectory folder;
  Follow(Page("tutorial"), folder);
  const auto before = nlohmann::json::parse(ReadFile(folder.Path() / "before.json"));
  const auto after = nlohmann::json::parse(ReadFile(folder.Path() / "after.json"));
  CHECK(after["results"] == before["results"]);
  CHECK(2 * after["cycles"]["compute"].get<int>() < before["cycles"]["compute"].get<int>());
}

TEST_CASE("so do those that replace a module, break it, find the fault and compare it with ours") {
  const TemporaryDirectory folder;
  Follow(Page("own-module"), folder);
  // An FST file opens with a block of 329 bytes, and then with its first and its last time.
  const std::string trace = ReadFile(folder.Path() / "fault.fst");
  const auto number_at = [&](size_t place) {
    uint64_t number = 0;
    for (const unsigned char byte : trace.substr(place, 8)) number = number << 8 | byte;
    return number;
  };
  CHECK(number_at(1) == 329);
  std::smatch marker;
  const std::string layout = ReadFile(folder.Path() / "fault.gtkw");
  REQUIRE(std::regex_search(layout, marker, std::regex(R"(\n\*\S+ (\d+))")));
  CHECK(number_at(9) < std::stoull(marker[1]));
  CHECK(number_at(17) > std::stoull(marker[1]));
  CHECK_CONTAINS(layout, "#{depth_lane3}");

  const auto rows = nlohmann::json::parse(ReadFile(folder.Path() / "compared.json"))["rows"];
  REQUIRE(rows.size() == 2);
  CHECK(rows[1]["compute_cycles"] < rows[0]["compute_cycles"]);
  CHECK(rows[1]["modules_cost"]["ff"] < rows[0]["modules_cost"]["ff"]);
  CHECK(rows[1]["modules_cost"]["delay_ns"] > 0);
}

}  // namespace
}  // namespace edgemill::test
