#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace edgemill::cli {

enum class ExitStatus : int { kSuccess = 0, kRunFailed = 1, kBadInput = 2, kInternal = 3 };

// Each Add...Command declares its flags, and sets the action when its subcommand is the one given.
using Action = std::function<ExitStatus()>;

}  // namespace edgemill::cli
