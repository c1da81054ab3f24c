// Reads as much of Verilog as it takes to find and rename modules.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace edgemill::rtlgen {

// Words and single marks, without comments and strings. Each is a view of the text.
std::vector<std::string_view> Tokens(std::string_view verilog);

// Leaves comments and strings as they are, and so every line where it was.
std::string ReplaceWords(std::string_view verilog, const std::function<std::string(std::string_view)>& replace);

// The line, from 1, of one of the text's tokens.
size_t LineOf(std::string_view verilog, std::string_view token);

struct ModuleText {
  struct Pin {
    std::string_view name;
    std::string_view direction;  // input, output or inout.
  };

  std::string_view name;
  std::vector<std::string_view> parameters;
  std::vector<Pin> pins;
  std::vector<std::string_view> instantiated;  // May hold a few words that only look like modules.
  bool has_macro_in_header = false;            // Then the parameters and pins may be wrong.
};

// Those that the text defines.
std::vector<ModuleText> ModulesIn(std::string_view verilog);

}  // namespace edgemill::rtlgen
