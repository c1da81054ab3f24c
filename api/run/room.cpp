#include "api/run/room.h"

#include <set>

#include "host/scheduled/phases.h"
#include "ir/walk.h"
#include "support/refuse.h"

namespace edgemill::api {
namespace {

uint64_t EdgesAlong(ir::Direction direction, const graphs::GraphSize& size) {
  return (direction == ir::Direction::kBoth ? 2 : 1) * size.edges;
}

uint64_t CsrBytes(ir::Direction direction, const graphs::GraphSize& size) {
  return 4 * size.vertices + (size.weighted ? 12 : 4) * EdgesAlong(direction, size);
}

// Each property, a second copy for each update, and the edges of each direction with their weights.
uint64_t InterpreterBytes(const ir::Program& program, const graphs::GraphSize& size) {
  uint64_t columns = 0;
  std::set<ir::Direction> directions;
  for (const ir::Sweep* sweep : ir::Sweeps(program)) {
    columns += sweep->updates.size();
    if (sweep->ReadsEdges()) directions.insert(sweep->direction);
  }
  uint64_t bytes = 0;
  for (const ir::Property& property : program.properties) {
    columns += std::max(property.elements, 1U);
    if (property.edges) bytes += sizeof(ir::Bits) * EdgesAlong(*property.edges, size);
  }
  // An errand lists its items, and works out two values for each.
  uint64_t of_errand = 0;
  for (const ir::Errand* errand : ir::Errands(program)) {
    if (errand->edges) directions.insert(*errand->edges);
    of_errand = std::max<uint64_t>(
        of_errand, 5 * sizeof(ir::Bits) * (errand->edges ? EdgesAlong(*errand->edges, size) : size.vertices));
  }
  bytes += of_errand + columns * sizeof(ir::Bits) * size.vertices;
  for (const ir::Direction direction : directions) {
    if (direction != ir::Direction::kOut) bytes += CsrBytes(direction, {size.vertices, size.edges});
    if (program.weight) bytes += sizeof(ir::Bits) * EdgesAlong(direction, size);
  }
  return bytes;
}

// While the last engines' lines are packed, the other engines' part of the image is there already.
uint64_t LayoutBytes(const ir::Dataflow& design, const graphs::GraphSize& size, uint64_t image) {
  if (!design.schedule.IsScheduled()) return image;
  constexpr uint64_t kOfVertex = sizeof(host::Place) + sizeof(host::Home);
  const uint32_t engines = design.schedule.channels;
  uint64_t readers = 0, packing = image;
  for (const ir::EdgeUse& use : design.host.edges) {
    const uint64_t edges = EdgesAlong(use.direction, size), at_once = host::EnginesPackedAtOnce(engines, edges);
    if (use.direction != ir::Direction::kIn) readers += CsrBytes(use.direction, size);
    packing = std::max(packing, (use.weighted ? sizeof(ir::Bits) * edges : 0) +
                                    (sizeof(host::Route) * edges * at_once + image * (engines - at_once)) / engines);
  }
  return kOfVertex * size.vertices + readers + packing;
}

}  // namespace

uint64_t PeakBytes(const ir::Program& program, const rtlgen::Design* design, Backend backend,
                   const graphs::GraphSize& size) {
  const uint64_t graph = CsrBytes(ir::Direction::kOut, size), interpreter = InterpreterBytes(program, size);
  if (design == nullptr) return graph + interpreter;
  const uint64_t image = host::LeastImageBytes(design->dataflow, size.vertices, size.edges);
  // Only the model lays the graph out after the interpreter has run. The simulated board has a copy of the image.
  const uint64_t beside_image = backend == Backend::kModel ? interpreter
                                : backend == Backend::kRtl ? image + std::max(interpreter, image)
                                                           : image + interpreter;
  return graph + std::max(beside_image, LayoutBytes(design->dataflow, size, image));
}

void CheckRoom(const ir::Program& program, const rtlgen::Design* design, Backend backend, const std::string& graph,
               const graphs::GraphSize& size, uint64_t memory) {
  if (design != nullptr) host::CheckCapacity(design->dataflow, design->board, size.vertices, size.edges);
  const uint64_t needed = PeakBytes(program, design, backend, size);
  if (needed <= memory) return;
  RefuseAt(graph,
           "running {} on this graph needs at least {} MiB of memory, and there are {} MiB; use a larger machine",
           program.name, needed >> 20, memory >> 20);
}

}  // namespace edgemill::api
