// Arrays pass as plain buffers, so the module is tied to no version of NumPy.
#pragma once

#include <pybind11/pybind11.h>

#include "api/access.h"

namespace edgemill::python {

// The items of a contiguous buffer of T, which must outlive the span.
template <typename T>
std::span<const T> ItemsOf(const pybind11::buffer_info& buffer) {
  if (buffer.ndim != 1 || buffer.itemsize != sizeof(T) || (buffer.size > 1 && buffer.strides[0] != sizeof(T)))
    throw InternalError("an array is not of the type or the layout that was expected");
  return {static_cast<const T*>(buffer.ptr), static_cast<size_t>(buffer.size)};
}

template <typename T>
pybind11::bytearray BytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

// Bytes that are not UTF-8 are kept as os.fsdecode keeps them.
pybind11::str TextOf(const std::string& bytes);

enum class Owner : uint8_t { kProgram, kVertex, kEdge };

// For each output: its name, the name of its NumPy type or "vertex", and its values. A vertex is its rank, in 32 bits.
pybind11::list OutputsOf(const Result& result, Owner owner);

}  // namespace edgemill::python
