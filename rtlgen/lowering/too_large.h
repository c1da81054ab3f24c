#pragma once

#include "edgemill/support/error.h"

namespace edgemill::rtlgen {

// The refusal of a valid program and schedule for their size, which only lowering can tell.
struct TooLarge : UserError {
  using UserError::UserError;
};

}  // namespace edgemill::rtlgen
