#include "ir/program.h"

#include "ir/value_text.h"

namespace edgemill::ir {

bool Parameter::Allows(Bits value) const {
  if (!range) return true;
  const long double number = ToLongDouble(type, value);
  return number >= ToLongDouble(type, range->least) && number <= ToLongDouble(type, range->most);
}

}  // namespace edgemill::ir
