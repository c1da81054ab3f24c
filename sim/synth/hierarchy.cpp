#include "sim/synth/hierarchy.h"

#include "sim/synth/blif.h"

namespace edgemill::sim {
namespace {

// Yosys calls a module with its parameters set $paramod\NAME\VALUES or $paramod$HASH\NAME.
std::string VerilogName(const std::string& model) {
  if (!model.starts_with("$paramod")) return model;
  const size_t start = model.find('\\') + 1;
  return model.substr(start, model.find('\\', start) - start);
}

// A name that Yosys made up is flattened to $flatten\outer.\inner.$name, any other to outer.inner.name.
std::string WithoutEscapes(std::string_view flat_name) {
  constexpr std::string_view kFlatten = "$flatten";
  std::string name(flat_name);
  for (size_t at = name.find(kFlatten); at != std::string::npos; at = name.find(kFlatten, at))
    name.erase(at, kFlatten.size());
  std::erase(name, '\\');
  return name;
}

}  // namespace

Hierarchy::Hierarchy(std::istream& blif, const std::string& top) : scopes_{{"", top}} {
  struct Cell {
    std::string type;
    std::string name;
  };
  std::map<std::string, std::vector<Cell>> models;
  std::vector<Cell>* current = nullptr;
  ReadBlif(blif, [&](BlifWords words, std::string_view cell_name) {
    if (words[0] == ".model") current = &models[std::string(words[1])];
    // Instances keep their Verilog names, so the many cells with made-up ones are primitives.
    if (words[0] == ".subckt" && !cell_name.starts_with('$'))
      current->push_back({std::string(words[1]), std::string(cell_name)});
  });

  std::vector<std::string> model_of_scope = {top};
  for (uint32_t parent = 0; parent < scopes_.size(); ++parent) {
    for (const Cell& cell : models[model_of_scope[parent]]) {
      if (!models.contains(cell.type)) continue;
      const auto scope = static_cast<uint32_t>(scopes_.size());
      const std::string path = parent == 0 ? cell.name : scopes_[parent].path + "." + cell.name;
      scopes_.push_back({path, VerilogName(cell.type), parent, parent == 0 ? scope : scopes_[parent].outermost});
      model_of_scope.push_back(cell.type);
      by_path_[path] = scope;
    }
  }
}

Hierarchy::Place Hierarchy::Locate(std::string_view flat_name) const {
  const std::string name = WithoutEscapes(flat_name);
  for (size_t dot = name.rfind('.', name.find('$')); dot != std::string::npos && dot > 0;
       dot = name.rfind('.', dot - 1)) {
    const auto found = by_path_.find(std::string_view(name).substr(0, dot));
    if (found != by_path_.end()) return {found->second, name.substr(dot + 1)};
  }
  return {0, name};
}

}  // namespace edgemill::sim
