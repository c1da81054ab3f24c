#pragma once

#include <cstdint>

namespace edgemill {
namespace ir {

// The value of a setting that is a switch. It converts to its number, so it can stand wherever a setting's value does:
// {.push = Auto} in a program, and {.tune = {{"push", Auto}}} in the library.
enum Mode : uint8_t {
  Off,
  On,   // Refused, with the reason, where it is not safe.
  Auto  // On wherever it is safe.
};

}  // namespace ir

using enum ir::Mode;

}  // namespace edgemill
