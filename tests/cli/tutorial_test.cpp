// Follows docs/tutorial.md, with an installed copy of Edgemill.
#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/files.h"
#include "support/installation.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;

fs::path Examples() { return SourceRoot() / "examples/tutorial"; }
std::string Page() { return ReadFile(SourceRoot() / "docs/tutorial.md"); }

std::vector<std::string> Blocks(const std::string& language) {
  const std::string page = Page();
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t start = page.find(fence); start != std::string::npos; start = page.find(fence, start)) {
    start += fence.size();
    blocks.push_back(page.substr(start, page.find("```", start) - start));
  }
  REQUIRE_FALSE(blocks.empty());
  return blocks;
}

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

TEST_CASE("the tutorial's code is that of its files") {
  std::string files;
  for (const fs::path& file : fs::directory_iterator(Examples())) {
    if (Page().find("`" + file.filename().string() + "`") != std::string::npos) files += "\n" + ReadFile(file);
  }
  for (const char* language : {"cpp", "csv", "json"}) {
    for (const std::string& block : Blocks(language))
      CHECK_MESSAGE(files.find("\n" + block) != std::string::npos, block);
  }
}

TEST_CASE("the tutorial's commands print what it shows") {
  const TemporaryDirectory installed;
  const TemporaryDirectory folder;
  fs::copy(Examples(), folder.Path());
  std::vector<std::string> shell = Install(installed.Path());
  shell.insert(shell.end(), {"bash", "-c", ""});

  std::string printed;
  for (const std::string& block : Blocks("console")) {
    std::istringstream lines(block);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("$ ")) {
        shell.back() = line.substr(2);
        const Completion done = RunCommand({shell, folder.Path()});
        REQUIRE_MESSAGE(done.status == 0, line, "\n", done.errors);
        printed = "\n" + done.output + done.errors;
      } else if (line != "...") {
        CHECK_CONTAINS(printed, "\n" + line + "\n");
      }
    }
  }

  const auto before = nlohmann::json::parse(ReadFile(folder.Path() / "before.json"));
  const auto after = nlohmann::json::parse(ReadFile(folder.Path() / "after.json"));
  CHECK(after["results"] == before["results"]);
  CHECK(2 * after["cycles"]["compute"].get<int>() < before["cycles"]["compute"].get<int>());
}

}  // namespace
}  // namespace edgemill::test
