#include <doctest/doctest.h>

#include <iterator>
#include <regex>
#include <set>
#include <sstream>

#include "support/files.h"
#include "tests/common/fixtures.h"
#include "tests/manual/pages.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> LinesOf(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// As GitHub makes them from the headings.
std::set<std::string> AnchorsOf(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : LinesOf(ReadFile(page))) {
    if (!line.starts_with("##")) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(letter) != 0) anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST_CASE("every link leads somewhere, and every page has one that leads to it") {
  std::vector<fs::path> pages = ManualPages();
  std::set<fs::path> unreached(pages.begin(), pages.end());
  unreached.erase(SourceRoot() / "README.md");
  pages.push_back(SourceRoot() / "CHANGELOG.md");
  const std::regex link(R"([^&]\]\(([\w./-]*)(?:#([\w-]+))?\))");
  for (const fs::path& page : pages) {
    const std::string text = ReadFile(page);
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      INFO(page.filename().string(), ": ", found->str());
      const fs::path target = found->str(1).empty() ? page : (page.parent_path() / found->str(1)).lexically_normal();
      CHECK(fs::exists(target));
      if (fs::exists(target) && !found->str(2).empty()) CHECK(AnchorsOf(target).contains(found->str(2)));
      if (target != page) unreached.erase(target);
    }
  }
  CHECK(unreached.empty());
}

TEST_CASE("the manual stays short") {
  std::ptrdiff_t words = 0;
  for (const fs::path& page : ManualPages()) {
    std::istringstream text(ReadFile(page));
    words += std::distance(std::istream_iterator<std::string>(text), {});
  }
  CHECK(words <= 32'000);
}

TEST_CASE("the commands that install Edgemill are those that a campaign or CI runs") {
  const std::string scripts = ReadFile(SourceRoot() / "tools/install_campaign.sh") + ReadFile(SourceRoot() / ".ci/run");
  for (const fs::path& page : ManualPages()) {
    for (const std::string& block : Blocks(page, "sh")) {
      for (const std::string& line : LinesOf(block))
        CHECK_MESSAGE(scripts.find(std::regex_replace(line, std::regex(" *#.*"), "") + "\n") != std::string::npos,
                      line);
    }
  }
}

TEST_CASE("the tutorials' code is that of their files") {
  for (const auto& [name, label] :
       {std::pair{"first-run", "csv"}, {"tutorial", "cpp"}, {"tutorial", "json"}, {"own-module", "verilog"}}) {
    std::string files;
    for (const fs::path& file : fs::directory_iterator(Examples())) {
      if (ReadFile(Page(name)).find("`" + file.filename().string() + "`") != std::string::npos)
        files += "\n" + ReadFile(file);
    }
    const std::vector<std::string> blocks = Blocks(Page(name), label);
    CHECK_FALSE(blocks.empty());
    for (const std::string& block : blocks) CHECK_MESSAGE(files.find("\n" + block) != std::string::npos, block);
  }
}

}  // namespace
}  // namespace edgemill::test
