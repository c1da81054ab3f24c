#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "edgemill/ir/type.h"

namespace edgemill::ir {

// Decimal text that ParseValue reads back exactly, but for a NaN's sign and payload. A Bool is 0 or 1. A vertex is its
// rank, and kNoVertex is empty.
std::string FormatValue(Type type, Bits bits);

// Nothing if the text is malformed or its value does not fit. An integer may be written "3.0" or "1e3", and a Bool
// "true" or "false" in any case.
std::optional<Bits> ParseValue(Type type, std::string_view text);

// Nothing if the value does not fit. Fixed and Float round to nearest even, but never to zero or infinity; any other
// type must hold it exactly.
std::optional<Bits> FromDouble(Type type, double value);

double ToDouble(Type type, Bits bits);
// Exact for every type.
long double ToLongDouble(Type type, Bits bits);

// To nearest even, with overflow to infinity.
Bits RoundToFloat(Type type, long double value);

}  // namespace edgemill::ir
