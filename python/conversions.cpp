#include "python/conversions.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "api/values/user_value.h"
#include "ir/value_text.h"

namespace edgemill::python {
namespace py = pybind11;
namespace {

template <typename Number>
py::tuple AsNumbers(const api::Output& output, const char* type) {
  std::vector<Number> numbers;
  for (const ir::Bits bits : output.values)
    numbers.push_back(output.IsUnreached(bits) ? INFINITY : static_cast<Number>(ir::ToLongDouble(output.type, bits)));
  return py::make_tuple(TextOf(output.name), type, BytesOf(numbers));
}

// Distances are floats, so that an unreached one can be infinite.
py::tuple ArrayOf(const api::Output& output) {
  const ir::Type type = output.type;
  if (type.kind == ir::Kind::kFixed || (output.is_distance && !IsFloat(type))) {
    const auto is_exact = [&](ir::Bits bits) {
      return output.IsUnreached(bits) || ir::ToDouble(type, bits) == ir::ToLongDouble(type, bits);
    };
    return std::ranges::all_of(output.values, is_exact) ? AsNumbers<double>(output, "float64")
                                                        : AsNumbers<long double>(output, "longdouble");
  }
  const bool is_signed = type.kind == ir::Kind::kInt;
  const size_t size = std::bit_ceil(static_cast<size_t>(type.bits + 7) / 8);
  std::vector<char> bytes(size * output.values.size());
  for (char* place = bytes.data(); const ir::Bits bits : output.values) {
    const ir::Bits extended = is_signed && (bits & SignBit(type)) != 0 ? bits | ~ir::Mask(type.bits) : bits;
    std::memcpy(std::exchange(place, place + size), &extended, size);
  }
  const std::string name = type == ir::kVertex ? "vertex"
                           : type == ir::kBool ? "bool"
                                               : fmt::format("{}{}",
                                                             IsFloat(type) ? "float"
                                                             : is_signed   ? "int"
                                                                           : "uint",
                                                             8 * size);
  return py::make_tuple(TextOf(output.name), name, BytesOf(bytes));
}

}  // namespace

py::str TextOf(const std::string& bytes) { return py::bytes(bytes).attr("decode")("utf-8", "surrogateescape"); }

py::list OutputsOf(const Result& result, Owner owner) {
  const api::RunRecord& record = api::Access::State(result)->record;
  const auto list = owner == Owner::kVertex ? api::PropertyOutputs
                    : owner == Owner::kEdge ? api::EdgeOutputs
                                            : api::ScalarOutputs;
  py::list arrays;
  for (api::Output output : list(record.program, record.run.results)) {
    std::vector<ir::Bits> in_order;
    if (owner == Owner::kEdge) {
      for (const uint32_t position : api::EdgePositions(record.graph, output.is_of_in_edges))
        in_order.push_back(output.values[position]);
      output.values = in_order;
    }
    arrays.append(ArrayOf(output));
  }
  return arrays;
}

}  // namespace edgemill::python
