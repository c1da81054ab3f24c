#include "tools/generator/config.h"

namespace edgemill::generator {

using NameList = std::span<const std::string_view>;

NameList Names(Form) {
  static constexpr std::string_view kNames[] = {"constant",  "named",      "vertex_count",  "edge_count",
                                                "property",  "in_degree",  "out_degree",    "weight",
                                                "list_size", "list_entry", "list_contains", "operation"};
  return kNames;
}

NameList Names(Action) {
  static constexpr std::string_view kNames[] = {
      "parameter", "source", "list",      "property", "distance", "input",  "let",
      "variable",  "assign", "reduction", "reduce",   "update",   "if",     "sweep",
      "edges",     "repeat", "until",     "stable",   "warn",     "output", "output_property"};
  return kNames;
}

NameList Names(Reducer) {
  static constexpr std::string_view kNames[] = {"Sum", "Min",     "Max",           "And",   "Or",
                                                "Xor", "Product", "SaturatingSum", "ArgMin"};
  return kNames;
}

NameList Names(Direction) {
  static constexpr std::string_view kNames[] = {"InEdges", "OutEdges", "AllEdges"};
  return kNames;
}

NameList Names(Hint) {
  static constexpr std::string_view kNames[] = {"", "Fuse", "NoFuse", "Independent"};
  return kNames;
}

NameList Names(Context) {
  static constexpr std::string_view kNames[] = {"program", "loop", "sweep", "edges"};
  return kNames;
}

NameList Names(Production) {
  static constexpr std::string_view kNames[] = {"let",       "if",     "variable", "assign", "warn",
                                                "sweep",     "repeat", "until",    "stable", "monotone",
                                                "near_miss", "rounds", "edges",    "update", "reduce"};
  return kNames;
}

NameList Names(Dependence) {
  static constexpr std::string_view kNames[] = {"own", "neighbor", "global", "carried"};
  return kNames;
}

NameList Names(Sufficiency) {
  static constexpr std::string_view kNames[] = {"each", "pairs"};
  return kNames;
}

}  // namespace edgemill::generator
