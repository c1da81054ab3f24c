#include <algorithm>
#include <nlohmann/json.hpp>

#include "graphs/options_json.h"

namespace edgemill::graphs {

std::string_view FormatName(Format format) {
  return std::ranges::find_if(kFormatNames, [=](const auto& entry) { return entry.second == format; })->first;
}

nlohmann::ordered_json ToJson(const ReadOptions& options) {
  using Json = nlohmann::ordered_json;
  const auto unless_empty = [](const auto& value) { return value.empty() ? Json() : Json(value); };
  return {{"format", FormatName(options.format)},
          {"undirected", options.undirected},
          {"drop_self_loops", options.drop_self_loops},
          {"drop_duplicates", options.drop_duplicates},
          {"reverse", options.reverse},
          {"seed", options.seed},
          {"encoding", unless_empty(options.encoding)},
          {"member", unless_empty(options.member)},
          {"decimal_comma", options.decimal_comma},
          {"delimiter", options.delimiter ? Json(std::string(1, *options.delimiter)) : Json()},
          {"header", options.header ? Json(*options.header) : Json()},
          {"columns", unless_empty(options.columns)},
          {"named_ids", options.named_ids},
          {"edge_file", unless_empty(options.edge_file)}};
}

}  // namespace edgemill::graphs
