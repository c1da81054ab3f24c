#pragma once

#include <fmt/core.h>

#include "edgemill/support/error.h"

namespace edgemill {

// Throws the UserError for a mistake at a place, such as a file's line or an option.
template <typename... Args>
[[noreturn]] void RefuseAt(std::string_view place, fmt::format_string<Args...> problem, Args&&... args) {
  throw UserError(fmt::format("{}: {}", place, fmt::format(problem, std::forward<Args>(args)...)));
}

}  // namespace edgemill
