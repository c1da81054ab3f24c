#include "rtlgen/replace/instances.h"

#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/top_module.h"
#include "rtlgen/netlist/verilog_text.h"

namespace edgemill::rtlgen {
namespace {

std::string PathOf(const Module& module) { return "rtl/" + module.name + ".v"; }

}  // namespace

Instances::Instances(const Design& design) : design_(design), top_(TopModule(design.dataflow)) {
  for (Instance& instance : top_.instances) instance.module = OwnName(top_.name, instance.module);
  const auto top = design.verilog.files.find(PathOf(top_));
  is_as_generated_ = top != design.verilog.files.end() && top->second == PrintVerilog(top_);
  for (const auto& [path, text] : design.verilog.files) {
    const std::vector<ModuleText> modules = ModulesIn(text);
    // Any module may depend on a file of macros or of a package.
    is_as_generated_ &= !modules.empty();
    for (const ModuleText& module : modules) {
      file_of_module_.emplace(module.name, path);
      for (const std::string_view name : module.instantiated) modules_in_file_[path].emplace(name);
    }
  }
}

std::set<std::string> Instances::FilesOf(const Instance& instance) const {
  std::set<std::string> paths;
  for (std::vector<std::string> modules{instance.module}; !modules.empty();) {
    const auto file = file_of_module_.find(modules.back());
    modules.pop_back();
    if (file == file_of_module_.end() || !paths.insert(file->second).second) continue;
    if (const auto inner = modules_in_file_.find(file->second); inner != modules_in_file_.end())
      modules.insert(modules.end(), inner->second.begin(), inner->second.end());
  }
  return paths;
}

std::vector<const Replacement*> Instances::ReplacedIn(const Instance& instance) const {
  const std::set<std::string> paths = FilesOf(instance);
  std::vector<const Replacement*> replaced;
  for (const Replacement& replacement : design_.replaced) {
    if (paths.contains(replacement.path)) replaced.push_back(&replacement);
  }
  return replaced;
}

Sources Instances::With(const Module& top) const {
  Sources sources{top.name, {{PathOf(top), PrintVerilog(top)}}};
  for (const Instance& instance : top.instances) {
    for (const std::string& path : FilesOf(instance)) sources.files.try_emplace(path, design_.verilog.files.at(path));
  }
  return sources;
}

Module Instances::Alone(Instance instance) {
  Module top{"alone", "One instance, by itself."};
  for (Binding& pin : instance.connections) {
    top.ports.push_back({IsOutput(pin) ? PortDirection::kOutput : PortDirection::kInput, pin.name, pin.width});
    pin.value = pin.name;
  }
  instance.name = "unit";
  instance.comment.clear();
  top.instances = {std::move(instance)};
  return top;
}

std::string KindOf(const Instance& instance) { return PrintVerilog(Instances::Alone(instance)); }

}  // namespace edgemill::rtlgen
