#pragma once

#include <concepts>
#include <type_traits>

namespace edgemill {

template <std::integral T>
constexpr T CeilDivide(T dividend, std::type_identity_t<T> divisor) {
  return dividend / divisor + (dividend % divisor == 0 ? 0 : 1);
}

template <std::integral T>
constexpr T RoundUp(T value, std::type_identity_t<T> step) {
  return CeilDivide(value, step) * step;
}

}  // namespace edgemill
