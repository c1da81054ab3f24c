#include "rtlgen/netlist/template_library.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <vector>

#include "edgemill/support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::rtlgen {
namespace {

bool IsWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; }

// Words and single marks, without comments and strings.
std::vector<std::string_view> Tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  const auto past = [&](std::string_view end, size_t from) {
    return std::min(text.find(end, from), text.size() - end.size()) + end.size();
  };
  while (!text.empty()) {
    size_t length = 1;
    if (text.starts_with("//")) {
      length = past("\n", 2);
    } else if (text.starts_with("/*")) {
      length = past("*/", 2);
    } else if (text.starts_with('"')) {
      length = past("\"", 1);
    } else if (std::isspace(static_cast<unsigned char>(text.front())) == 0) {
      length = std::max<size_t>(1, std::ranges::find_if_not(text, IsWordCharacter) - text.begin());
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

struct ModuleNames {
  std::set<std::string> defined;
  std::set<std::string> instantiated;

  void Scan(std::string_view verilog) {
    const std::vector<std::string_view> tokens = Tokens(verilog);
    for (size_t i = 1; i + 2 < tokens.size(); ++i) {
      if (!tokens[i].starts_with("em_")) continue;
      if (tokens[i - 1] == "module") {
        defined.emplace(tokens[i]);
      } else if (tokens[i + 1] == "#" || (IsWordCharacter(tokens[i + 1].front()) && tokens[i + 2] == "(")) {
        instantiated.emplace(tokens[i]);
      }
    }
  }
};

std::string ReadTemplate(const std::string& module) {
  const std::filesystem::path folder = ThisInstallation().data / "templates";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().filename() == module + ".v") return ReadFile(entry.path());
  }
  throw InternalError("the template " + module + ".v is missing from " + folder.string());
}

}  // namespace

void AddTemplates(Sources& sources) {
  ModuleNames names;
  for (const auto& [path, text] : sources.files) names.Scan(text);
  while (!names.instantiated.empty()) {
    const std::string module = names.instantiated.extract(names.instantiated.begin()).value();
    if (names.defined.insert(module).second) names.Scan(sources.files["rtl/" + module + ".v"] = ReadTemplate(module));
  }
}

}  // namespace edgemill::rtlgen
