#include "tests/manual/pages.h"

#include <algorithm>

#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace fs = std::filesystem;

std::vector<fs::path> ManualPages() {
  std::vector<fs::path> pages{SourceRoot() / "README.md"};
  for (const fs::path& file : fs::directory_iterator(SourceRoot() / "docs")) {
    if (file.extension() == ".md") pages.push_back(file);
  }
  std::ranges::sort(pages);
  return pages;
}

fs::path Page(const std::string& name) { return SourceRoot() / "docs" / (name + ".md"); }
fs::path Examples() { return SourceRoot() / "examples/tutorial"; }

std::vector<std::string> Blocks(const fs::path& page, const std::string& label) {
  const std::string text = ReadFile(page), fence = "```" + label + "\n";
  std::vector<std::string> blocks;
  for (size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
    start += fence.size();
    blocks.push_back(text.substr(start, text.find("```", start) - start));
  }
  return blocks;
}

}  // namespace edgemill::test
