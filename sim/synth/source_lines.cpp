#include "sim/synth/source_lines.h"

#include <filesystem>
#include <sstream>
#include <utility>

#include "rtlgen/netlist/template_library.h"

namespace edgemill::sim {
namespace {

bool EndsInLineNumber(std::string_view comment) {
  const size_t colon = comment.find_last_not_of("0123456789");
  return colon != std::string_view::npos && colon + 1 < comment.size() && comment[colon] == ':';
}

// The name in `wire [7:0] name = ...;`, `reg name;` or `module name (`.
std::string DeclaredName(std::string_view code) {
  code = code.substr(0, code.find_first_of("=;,("));
  code = code.substr(0, code.find_last_not_of(' ') + 1);
  return std::string(code.substr(code.find_last_of(" ]") + 1));
}

}  // namespace

SourceLines::SourceLines(const rtlgen::Sources& sources) {
  for (const auto& [file, verilog] : sources.files) {
    const std::string module = std::filesystem::path(file).stem();
    if (rtlgen::TemplateName(sources.top, module).starts_with("edgemill_")) ReadModule(module, verilog);
  }
}

void SourceLines::ReadModule(const std::string& module, const std::string& verilog) {
  std::istringstream lines(verilog);
  std::string above;
  for (std::string line; std::getline(lines, line);) {
    const size_t slashes = line.find("// ");
    if (slashes != std::string::npos) {
      const std::string name = DeclaredName(std::string_view(line).substr(0, slashes));
      const std::string comment = line.substr(slashes + 3);
      if (EndsInLineNumber(comment)) (name.empty() ? above : by_module_and_name_[{module, name}]) = comment;
    } else if (!above.empty() && line.ends_with(" (")) {
      by_module_and_name_[{module, DeclaredName(line)}] = std::exchange(above, "");
    }
  }
}

std::string SourceLines::Find(const Hierarchy& hierarchy, Hierarchy::Place place) const {
  std::string name = place.name.substr(0, place.name.find('['));
  for (uint32_t index = place.scope;;) {
    const Scope& scope = hierarchy.Scopes()[index];
    const auto found = by_module_and_name_.find({scope.module, name});
    if (found != by_module_and_name_.end()) return found->second;
    if (index == 0) return "";
    name = scope.path.substr(scope.path.rfind('.') + 1);
    index = scope.parent;
  }
}

}  // namespace edgemill::sim
