#include "sim/synth/blif.h"

#include <algorithm>
#include <istream>
#include <string>
#include <vector>

#include "edgemill/support/error.h"

namespace edgemill::sim {

void ReadBlif(std::istream& blif, const std::function<void(BlifWords, std::string_view)>& visit) {
  constexpr std::string_view kName = ".cname ";
  std::string name_line;
  std::vector<std::string_view> words;
  for (std::string line; std::getline(blif, line);) {
    words.clear();
    for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
      end = std::min(line.find(' ', start), line.size());
      if (end > start) words.push_back(std::string_view(line).substr(start, end - start));
    }
    if (words.size() < 2) continue;
    if (words[0] != ".subckt") {
      visit(words, {});
    } else if (std::getline(blif, name_line) && name_line.starts_with(kName)) {
      visit(words, std::string_view(name_line).substr(kName.size()));
    } else {
      throw ToolError("Yosys wrote a cell with no name: " + line);
    }
  }
}

}  // namespace edgemill::sim
