#include "rtlgen/netlist/template_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <vector>

#include "edgemill/support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::rtlgen {
namespace {

constexpr std::string_view kTemplateMark = "em_";
constexpr std::string_view kKernelMark = "edgemill_";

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
      if (!tokens[i].starts_with(kTemplateMark)) continue;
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

// The marks em_ and kernel_ end the design's name. Without them, the float_narrow of a design `a` would be the narrow
// of a design `a_float`.
std::string OwnName(std::string_view top, std::string_view module) {
  const std::string_view prefix = top.substr(0, top.rfind('_') + 1);
  if (module.starts_with(kTemplateMark)) return fmt::format("{}{}", prefix, module);
  if (module == top || !module.starts_with(kKernelMark)) return std::string(module);
  return fmt::format("{}kernel_{}", prefix, module.substr(kKernelMark.size()));
}

std::string TemplateName(std::string_view top, std::string_view module) {
  const std::string start = OwnName(top, kTemplateMark);
  return std::string(module.substr(module.starts_with(start) ? start.size() - kTemplateMark.size() : 0));
}

Sources WithOwnNames(const Sources& sources) {
  Sources renamed{sources.top};
  for (const auto& [name, text] : sources.files) {
    const std::filesystem::path path = name;
    std::string& verilog = renamed.files[path.parent_path() / (OwnName(sources.top, path.stem().string()) + ".v")];
    const char* copied = text.data();
    for (const std::string_view token : Tokens(text)) {
      verilog.append(copied, token.data()).append(OwnName(sources.top, token));
      copied = token.data() + token.size();
    }
    verilog.append(copied, text.data() + text.size());
  }
  return renamed;
}

}  // namespace edgemill::rtlgen
