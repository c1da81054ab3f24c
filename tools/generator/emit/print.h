#pragma once

#include <fmt/format.h>

#include "tools/generator/case.h"

namespace edgemill::generator {

// How a language writes a program. A statement's pattern may use the fields that Print names.
struct Dialect {
  std::string (*pattern)(const Statement&);
  std::vector<std::string> (*values)(const std::vector<Expr>&);
  std::string (*type)(Type);
};

inline std::string Print(const Block& block, const Dialect& dialect, const std::string& indent) {
  std::string text;
  for (const Statement& statement : block) {
    const std::vector<std::string> values = dialect.values(statement.values);
    text += fmt::format(fmt::runtime("{indent}" + dialect.pattern(statement) + "\n"), fmt::arg("indent", indent),
                        fmt::arg("name", statement.name), fmt::arg("type", dialect.type(statement.type)),
                        fmt::arg("values", fmt::to_string(fmt::join(values, ", "))),
                        fmt::arg("first", values.empty() ? "" : values.front()),
                        fmt::arg("last", values.empty() ? "" : values.back()),
                        fmt::arg("body", Print(statement.body, dialect, indent + "  ")),
                        fmt::arg("otherwise", Print(statement.otherwise, dialect, indent + "  ")));
  }
  return text;
}

}  // namespace edgemill::generator
