#pragma once

#include <stdexcept>

namespace edgemill {

// Bad usage, program or input. The message says where, what, and what to do.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A tool that Edgemill runs is missing or has failed.
struct ToolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A bug in Edgemill.
struct InternalError : std::logic_error {
  using std::logic_error::logic_error;
};

}  // namespace edgemill
