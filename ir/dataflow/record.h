#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace edgemill::ir {

struct RecordField {
  std::string name;
  int bits = 1;
  int count = 1;  // Side by side: one for each lane, say.

  int Width() const { return bits * count; }
  bool operator==(const RecordField&) const = default;
};

// Named fields. Where they share one vector, they lie from bit 0 up.
using Record = std::vector<RecordField>;

inline int Width(std::span<const RecordField> fields) {
  int width = 0;
  for (const RecordField& field : fields) width += field.Width();
  return width;
}

// Of a struct whose Visit calls a function with each field's name, bits and value.
Record FieldsOf(auto visitable) {
  Record fields;
  visitable.Visit([&](const char* name, int bits, auto) { fields.push_back({name, bits}); });
  return fields;
}

// What a stream carries.
struct Payload {
  std::string name;
  Record fields;
  bool stalls = true;  // It has a ready signal. The others are protected by credits, or lead where nothing stalls.

  bool operator==(const Payload&) const = default;
};

}  // namespace edgemill::ir
