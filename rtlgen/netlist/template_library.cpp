#include "rtlgen/netlist/template_library.h"

#include <fmt/core.h>

#include <set>

#include "rtlgen/netlist/verilog_text.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::rtlgen {
namespace {

constexpr std::string_view kKernelMark = "edgemill_";

struct ModuleNames {
  std::set<std::string> defined;
  std::set<std::string> instantiated;

  void Scan(std::string_view verilog) {
    for (const ModuleText& module : ModulesIn(verilog)) {
      defined.emplace(module.name);
      for (const std::string_view name : module.instantiated) {
        if (name.starts_with(kTemplateMark)) instantiated.emplace(name);
      }
    }
  }
};

}  // namespace

std::map<std::string, std::filesystem::path> TemplateFiles() {
  std::map<std::string, std::filesystem::path> files;
  for (const std::filesystem::path& file :
       std::filesystem::recursive_directory_iterator(ThisInstallation().data / "templates")) {
    if (file.extension() == ".v") files[file.stem()] = file;
  }
  return files;
}

void AddTemplates(Sources& sources) {
  const std::map<std::string, std::filesystem::path> templates = TemplateFiles();
  ModuleNames names;
  for (const auto& [path, text] : sources.files) names.Scan(text);
  while (!names.instantiated.empty()) {
    const std::string module = names.instantiated.extract(names.instantiated.begin()).value();
    if (templates.contains(module) && names.defined.insert(module).second)
      names.Scan(sources.files["rtl/" + module + ".v"] = ReadFile(templates.at(module)));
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

std::string OwnPath(std::string_view top, const std::filesystem::path& path) {
  return path.parent_path() / (OwnName(top, path.stem().string()) + path.extension().string());
}

Sources WithOwnNames(const Sources& sources) {
  Sources renamed{sources.top};
  for (const auto& [path, text] : sources.files) {
    renamed.files[OwnPath(sources.top, path)] =
        ReplaceWords(text, [&](std::string_view word) { return OwnName(sources.top, word); });
  }
  return renamed;
}

}  // namespace edgemill::rtlgen
