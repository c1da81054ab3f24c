#include "ir/value_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

#include "ir/float36.h"
#include "ir/floats/half.h"

namespace edgemill::ir {
namespace {

using Wide = long double;
static_assert(std::numeric_limits<Wide>::digits >= 64, "long double must hold every 64-bit integer");

int64_t SignExtend(Type type, Bits bits) { return static_cast<int64_t>(bits << (64 - type.bits)) >> (64 - type.bits); }

// The integer that a value other than a Float encodes, before any scaling.
Wide Unscaled(Type type, Bits bits) {
  return IsSigned(type) ? static_cast<Wide>(SignExtend(type, bits)) : static_cast<Wide>(bits);
}

std::optional<Bits> FromWide(Type type, Wide value) {
  if (type.kind == Kind::kFloat) {
    const Bits bits = RoundToFloat(type, value);
    const double rounded = ToDouble(type, bits);
    if ((std::isfinite(value) && std::isinf(rounded)) || (value != 0 && rounded == 0)) return std::nullopt;
    return bits;
  }
  const Wide scaled = std::rint(value * static_cast<Wide>(Bits{1} << type.fraction));
  if (scaled != value && (type.kind != Kind::kFixed || scaled == 0)) return std::nullopt;
  if (!(scaled >= Unscaled(type, Smallest(type)) && scaled <= Unscaled(type, Largest(type)))) return std::nullopt;
  return (scaled < 0 ? static_cast<Bits>(static_cast<int64_t>(scaled)) : static_cast<Bits>(scaled)) & Mask(type.bits);
}

template <typename Number>
std::optional<Wide> ParseAs(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return static_cast<Wide>(value);
}

bool IsWord(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, [](unsigned char a, unsigned char b) { return std::tolower(a) == b; });
}

}  // namespace

Bits RoundToFloat(Type type, long double value) {
  if (std::isnan(value)) return QuietNan(type);
  if (type == kFloat16) return half::Encode(value);
  return type == kFloat32 ? std::bit_cast<uint32_t>(static_cast<float>(value))
                          : std::bit_cast<Bits>(static_cast<double>(value));
}

std::string FormatValue(Type type, Bits bits) {
  if (type == kVertex && bits == kNoVertex) return "";
  if (type.kind == Kind::kInt) return std::to_string(SignExtend(type, bits));
  if (type.kind != Kind::kFixed && type.kind != Kind::kFloat) return std::to_string(bits);
  const double value = ToDouble(type, bits);
  if (std::isnan(value)) return "nan";
  if (type == kFloat16) return fmt::format("{:.5g}", value);
  if (type == kFloat32) return fmt::format("{}", static_cast<float>(value));
  if (type == kFloat64 || type.bits < std::numeric_limits<double>::digits) return fmt::format("{}", value);
  return fmt::format("{:.21g}", ToLongDouble(type, bits));
}

std::optional<Bits> ParseValue(Type type, std::string_view text) {
  if (type == kVertex && text.empty()) return kNoVertex;
  if (type == kBool && IsWord(text, "true")) return 1;
  if (type == kBool && IsWord(text, "false")) return 0;
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  // Parsing straight to the type avoids rounding twice. The wide type takes the other spellings.
  std::optional<Wide> value = type == kFloat32   ? ParseAs<float>(text)
                              : type == kFloat64 ? ParseAs<double>(text)
                                                 : ParseAs<int64_t>(text);
  if (!value) value = ParseAs<Wide>(text);
  return value ? FromWide(type, *value) : std::nullopt;
}

std::optional<Bits> FromDouble(Type type, double value) { return FromWide(type, value); }

double ToDouble(Type type, Bits bits) {
  if (type == kFloat32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == kFloat16) return half::Decode(bits);
  if (type == kFloat36) return float36::Decode(bits);
  if (type == kFloat64) return std::bit_cast<double>(bits);
  if (!IsSigned(type)) return static_cast<double>(bits);
  return static_cast<double>(SignExtend(type, bits)) / static_cast<double>(Bits{1} << type.fraction);
}

long double ToLongDouble(Type type, Bits bits) {
  return type.kind == Kind::kFloat ? ToDouble(type, bits) : std::ldexp(Unscaled(type, bits), -type.fraction);
}

}  // namespace edgemill::ir
