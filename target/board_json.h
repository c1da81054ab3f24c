#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "target/board.h"

namespace edgemill::target {

inline constexpr const char* kDefaultBoard = "xcvu9p";

// A shipped board's name, or else a file.
Board LoadBoard(const std::string& name_or_file);

nlohmann::ordered_json ToJson(Board board);
// `origin` names the text in errors.
Board BoardFromJson(std::string_view text, std::string_view origin);

}  // namespace edgemill::target
