#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edgemill/ir/type.h"
#include "host/runtime/job.h"
#include "host/runtime/xrt_target.h"

namespace edgemill::host {

// Where one result lies after a run, and what the reference interpreter gives for it.
struct Check {
  uint64_t low_word = 0;   // An index into RunImage::memory; for a scalar, into the job's readouts.
  uint64_t high_word = 0;  // For a property of more than 32 bits.
  ir::Bits expected = 0;
  // How many neighbouring floats are within the tolerance.
  uint64_t below = 0;
  uint64_t above = 0;
};

struct Output {
  std::string name;  // A property's is a CSV cell.
  ir::Type type;
  bool is_distance = false;
  std::vector<Check> checks;  // One for a scalar, or one for each of the image's vertices or edges.
};

// By rank.
struct EdgeEnds {
  uint32_t source = 0;
  uint32_t target = 0;
};

// A graph laid out for a design, with its expected results: all that a host needs in place of Edgemill.
struct RunImage {
  RunImage() = default;
  RunImage(RunImage&&) = default;  // A copy's job would refer to the original's memory.

  XrtTarget target;
  std::vector<uint32_t> memory;  // The job's buffers, end to end.
  Job job;
  std::vector<std::string> vertices;  // The graph file's ids by rank, as CSV cells.
  std::vector<Output> scalars;
  std::vector<Output> properties;  // A vector has one for each element.
  std::vector<EdgeEnds> edges;     // None unless they have properties.
  std::vector<Output> edge_properties;

  // As in "depth of vertex 7".
  std::string DescribeVertexValue(const Output& property, size_t vertex) const;
  std::string DescribeEdgeValue(const Output& property, size_t edge) const;
};

bool Passes(const Check& check, ir::Type type, ir::Bits actual);

std::string EncodeRunImage(const RunImage& image);
// Throws std::runtime_error for another kind of file, a newer version, or damage.
RunImage DecodeRunImage(std::string_view bytes);

}  // namespace edgemill::host
