#pragma once

#include <optional>
#include <string>

#include "api/run/run.h"

namespace edgemill::api {

struct Bottleneck {
  std::string_view module;
  std::string reason;
  std::string setting;  // The flags most likely to help, such as "--tune banks=128"; empty if none is.
};

Bottleneck FindBottleneck(const rtlgen::Design& design, const Run& run);
// Nothing for a loop that never ran.
std::optional<Bottleneck> FindBottleneck(const rtlgen::Design& design, const Profile::Loop& loop);

}  // namespace edgemill::api
