#pragma once

#include <optional>

#include "host/layout/image.h"

namespace edgemill::host {

// The value of an argument that follows from a run's inputs; nothing for one that follows from the graph alone. Of the
// image, only where it keeps its vertices counts.
std::optional<ArgumentValue> InputValue(const ir::Dataflow& design, const ir::Argument& argument, const Image& image,
                                        const ir::Inputs& inputs);

// Gives the image another run's inputs. Returns the numbers of the arguments that a device must then be sent again.
std::vector<size_t> ChangeInputs(const ir::Dataflow& design, const ir::Inputs& inputs, Image& image);

// A loaded column's words on one channel.
template <typename ValueOf>
Beats ColumnOf(const ir::Dataflow& design, const ir::Argument& argument, const Image& image, const ValueOf& value_of) {
  Beats column = Beats::Zeros(design.target.beat, image.column_beats);
  for (graphs::VertexRank vertex = 0; vertex < image.homes.size(); ++vertex) {
    const auto [channel, word] = image.homes[vertex];
    if (channel == argument.pipeline)
      column.words[word] =
          static_cast<uint32_t>(ir::Bits{value_of(vertex)} >> design.host.loaded[argument.index].shift);
  }
  return column;
}

}  // namespace edgemill::host
