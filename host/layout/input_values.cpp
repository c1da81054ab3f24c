#include "host/layout/input_values.h"

#include <algorithm>

#include "ir/walk.h"

namespace edgemill::host {
namespace {

Beats VectorOf(const ir::Dataflow& design, ir::PropertyId id, const Image& image, const ir::Inputs& inputs) {
  const uint32_t elements = design.program.properties[id].elements;
  Beats columns = Beats::Zeros(design.target.beat, uint64_t{elements} * image.column_beats);
  auto value = inputs.columns.at(id).begin();
  for (size_t first = 0; first < columns.words.size(); first += columns.words.size() / elements) {
    for (const Home& home : image.homes) columns.Put(32 * (first + home.word), *value++);
  }
  return columns;
}

Beats MatrixOf(const ir::Dataflow& design, const std::vector<ir::Bits>& entries) {
  Beats matrix = Beats::Zeros(design.target.beat, entries.size());
  for (size_t i = 0; i < entries.size(); ++i) matrix.Put(i * matrix.beat.bits, entries[i]);
  return matrix;
}

// The design stores to a vector where it lies.
bool IsOverwritten(const ir::Dataflow& design, const ir::Argument& argument) {
  return argument.role == ir::Argument::Role::kLoadedVector &&
         std::ranges::any_of(ir::Errands(design.program), [&](const ir::Errand* errand) {
           return std::ranges::count(errand->targets, argument.index) > 0;
         });
}

}  // namespace

std::optional<ArgumentValue> InputValue(const ir::Dataflow& design, const ir::Argument& argument, const Image& image,
                                        const ir::Inputs& inputs) {
  using enum ir::Argument::Role;
  switch (argument.role) {
    case kMaxIterations: return {{inputs.max_iterations}};
    case kListSize: return {{inputs.parameters.at(argument.index).size()}};
    case kParameter: {
      const std::vector<ir::Bits>& values = inputs.parameters.at(argument.index);
      return {{argument.element < values.size() ? values[argument.element] : 0}};
    }
    case kLoadedColumn: {
      const ir::Column& column = design.host.loaded[argument.index];
      if (column.content != ir::Column::Content::kProperty ||
          design.program.properties[column.property].source != ir::Property::Source::kInput)
        return std::nullopt;
      const std::vector<ir::Bits>& values = inputs.columns.at(column.property);
      return {{0, ColumnOf(design, argument, image, [&](graphs::VertexRank vertex) { return values[vertex]; })}};
    }
    case kLoadedVector: return {{0, VectorOf(design, argument.index, image, inputs)}};
    case kMatrix: return {{0, MatrixOf(design, inputs.matrices.at(argument.index))}};
    default: return std::nullopt;
  }
}

std::vector<size_t> ChangeInputs(const ir::Dataflow& design, const ir::Inputs& inputs, Image& image) {
  std::vector<size_t> changed;
  for (size_t index = 0; index < image.arguments.size(); ++index) {
    const ir::Argument& argument = design.host.arguments[index];
    std::optional<ArgumentValue> value = InputValue(design, argument, image, inputs);
    ArgumentValue& held = image.arguments[index];
    if (!value ||
        (value->number == held.number && value->buffer.words == held.buffer.words && !IsOverwritten(design, argument)))
      continue;
    held = std::move(*value);
    changed.push_back(index);
  }
  return changed;
}

}  // namespace edgemill::host
