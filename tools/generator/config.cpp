#include "tools/generator/config.h"

namespace edgemill::generator {

using NameList = std::span<const std::string_view>;

NameList Names(Form) {
  static constexpr std::string_view kNames[] = {
      "constant",       "named",      "vertex_count",  "edge_count",  "property",  "in_degree",
      "out_degree",     "weight",     "edge_property", "look_up",     "is_repeat", "frequency",
      "element_number", "matrix_row", "product",       "element",     "dot",       "fold",
      "list_size",      "list_entry", "list_contains", "array_entry", "operation"};
  return kNames;
}

NameList Names(Action) {
  static constexpr std::string_view kNames[] = {
      "parameter", "source",      "list",     "property", "distance",        "edge_property", "matrix",
      "input",     "let",         "variable", "assign",   "reduction",       "reduce",        "reduce_into",
      "update",    "update_edge", "if",       "sweep",    "edges",           "common",        "repeat",
      "until",     "stable",      "warn",     "output",   "output_property", "record"};
  return kNames;
}

NameList Names(Reducer) {
  static constexpr std::string_view kNames[] = {"Sum", "Min",     "Max",           "And",    "Or",
                                                "Xor", "Product", "SaturatingSum", "ArgMin", "MostFrequent"};
  return kNames;
}

NameList Names(Direction) {
  static constexpr std::string_view kNames[] = {"InEdges", "OutEdges", "AllEdges", "SameEdges"};
  return kNames;
}

NameList Names(Side) {
  static constexpr std::string_view kNames[] = {"e", "third.from_vertex", "third.from_neighbor"};
  return kNames;
}

NameList Names(Hint) {
  static constexpr std::string_view kNames[] = {"", "Fuse", "NoFuse", "Independent"};
  return kNames;
}

NameList Names(Context) {
  static constexpr std::string_view kNames[] = {"program", "loop", "sweep", "edges", "common"};
  return kNames;
}

NameList Names(Production) {
  static constexpr std::string_view kNames[] = {
      "let",     "if",          "variable",  "assign",      "warn",        "sweep",  "repeat",  "until",
      "stable",  "monotone",    "near_miss", "rounds",      "edges",       "update", "reduce",  "active_sweep",
      "look_up", "reduce_into", "is_repeat", "common",      "update_edge", "vector", "product", "element",
      "dot",     "fold",        "record",    "array_entry", "rounding"};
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
