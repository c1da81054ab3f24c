#include "edgemill/ir/type.h"

#include <fmt/core.h>

#include "edgemill/support/error.h"

namespace edgemill::ir {

std::string ToString(Type type) {
  switch (type.kind) {
    case Kind::kBool: return "Bool";
    case Kind::kUInt: return fmt::format("UInt<{}>", type.bits);
    case Kind::kInt: return fmt::format("Int<{}>", type.bits);
    case Kind::kFixed: return fmt::format("Fixed<{},{}>", type.bits - type.fraction, type.fraction);
    case Kind::kFloat: return fmt::format("Float{}", type.bits);
    case Kind::kVertex: return "VertexId";
  }
  throw InternalError("unknown kind of type");
}

}  // namespace edgemill::ir
