#include "rtlgen/netlist/verilog_text.h"

#include <algorithm>
#include <cctype>
#include <span>

namespace edgemill::rtlgen {
namespace {

using TokenSpan = std::span<const std::string_view>;

bool IsWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; }
bool IsWord(std::string_view token) { return IsWordCharacter(token.front()); }
bool IsDirection(std::string_view token) { return token == "input" || token == "output" || token == "inout"; }

size_t StringLength(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

// One of a list's comma-separated items, such as `input wire [7:0] a` or `parameter A = 1`.
struct Declared {
  std::string_view keyword;  // A direction, `parameter` or `localparam`: its own, or the last that an item had.
  std::string_view name;
};

// Reads up to a semicolon or an unmatched bracket, and takes that too.
std::vector<Declared> TakeList(TokenSpan& tokens) {
  std::vector<Declared> items(1);
  bool is_value = false;
  for (int depth = 0; !tokens.empty();) {
    const std::string_view token = tokens.front();
    tokens = tokens.subspan(1);
    depth += token == "(" || token == "[" || token == "{" ? 1 : token == ")" || token == "]" || token == "}" ? -1 : 0;
    if (depth < 0 || token == ";") break;
    if (depth > 0) continue;
    if (token == ",") {
      items.push_back({items.back().keyword});
      is_value = false;
    } else if (token == "=") {
      is_value = true;
    } else if (IsDirection(token) || token == "parameter" || token == "localparam") {
      items.back().keyword = token;
    } else if (IsWord(token) && !is_value) {
      items.back().name = token;
    }
  }
  std::erase_if(items, [](const Declared& item) { return item.name.empty(); });
  return items;
}

void TakeParameters(TokenSpan& tokens, ModuleText& module) {
  for (const Declared& item : TakeList(tokens)) {
    if (item.keyword != "localparam") module.parameters.push_back(item.name);
  }
}

bool Take(TokenSpan& tokens, std::string_view token) {
  if (tokens.empty() || tokens.front() != token) return false;
  tokens = tokens.subspan(1);
  return true;
}

// Verilog-1995 declares the directions and the parameters here.
void ReadBody(TokenSpan tokens, ModuleText& module) {
  while (!tokens.empty()) {
    const std::string_view token = tokens.front();
    if (token == "parameter") {
      TakeParameters(tokens, module);
    } else if (IsDirection(token)) {
      for (const Declared& item : TakeList(tokens)) {
        const auto pin = std::ranges::find(module.pins, item.name, &ModuleText::Pin::name);
        if (pin != module.pins.end() && pin->direction.empty()) pin->direction = item.keyword;
      }
    } else {
      if (IsWord(token) && tokens.size() > 2 &&
          (tokens[1] == "#" || (IsWord(tokens[1]) && (tokens[2] == "(" || tokens[2] == "["))))
        module.instantiated.push_back(token);
      tokens = tokens.subspan(1);
    }
  }
}

// The tokens are those between `module` and `endmodule`.
ModuleText ReadModule(TokenSpan all) {
  ModuleText module{all.front()};
  TokenSpan tokens = all.subspan(1);
  while (Take(tokens, "import")) TakeList(tokens);
  if (Take(tokens, "#") && Take(tokens, "(")) TakeParameters(tokens, module);
  if (Take(tokens, "(")) {
    for (const Declared& item : TakeList(tokens)) module.pins.push_back({item.name, item.keyword});
  }
  module.has_macro_in_header = std::ranges::count(all.first(all.size() - tokens.size()), "`") > 0;
  ReadBody(tokens, module);
  return module;
}

}  // namespace

std::vector<std::string_view> Tokens(std::string_view verilog) {
  std::vector<std::string_view> tokens;
  const auto past = [&](std::string_view end) {
    return std::min(verilog.find(end, 2), verilog.size() - end.size()) + end.size();
  };
  while (!verilog.empty()) {
    size_t length = 1;
    if (verilog.starts_with("//")) {
      length = past("\n");
    } else if (verilog.starts_with("/*")) {
      length = past("*/");
    } else if (verilog.starts_with('"')) {
      length = StringLength(verilog);
    } else if (std::isspace(static_cast<unsigned char>(verilog.front())) == 0) {
      length = std::max<size_t>(1, std::ranges::find_if_not(verilog, IsWordCharacter) - verilog.begin());
      tokens.push_back(verilog.substr(0, length));
    }
    verilog.remove_prefix(length);
  }
  return tokens;
}

std::string ReplaceWords(std::string_view verilog, const std::function<std::string(std::string_view)>& replace) {
  std::string replaced;
  const char* copied = verilog.data();
  for (const std::string_view token : Tokens(verilog)) {
    if (!IsWord(token)) continue;
    replaced.append(copied, token.data()).append(replace(token));
    copied = token.data() + token.size();
  }
  return replaced.append(copied, verilog.data() + verilog.size());
}

size_t LineOf(std::string_view verilog, std::string_view token) {
  return 1 + std::count(verilog.data(), token.data(), '\n');
}

std::vector<ModuleText> ModulesIn(std::string_view verilog) {
  const std::vector<std::string_view> tokens = Tokens(verilog);
  std::vector<ModuleText> modules;
  for (auto start = std::ranges::find(tokens, "module"); start != tokens.end();) {
    const auto end = std::find(++start, tokens.end(), "endmodule");
    if (start != end) modules.push_back(ReadModule({start, end}));
    start = std::find(end, tokens.end(), "module");
  }
  return modules;
}

}  // namespace edgemill::rtlgen
