#include "graphs/id_edges.h"

namespace edgemill::graphs {

IdEdges::IdEdges(const LineReader& lines, uint64_t memory, bool mirrored, IdTable ids)
    : lines_(lines), mirrored_(mirrored), ids_(std::move(ids)), edges_(lines.Source().Name(), memory) {}

void IdEdges::Add(std::string_view source, std::string_view target, double weight) {
  Row& row = rows_[waiting_];
  row.source.SetId(source, lines_);
  row.target.SetId(target, lines_);
  row.weight = weight;
  Queue(row);
}

void IdEdges::AddLarge(const NumberEdge& edge) {
  Row& row = rows_[waiting_];
  row.source.SetNumber(edge.source);
  row.target.SetNumber(edge.target);
  row.weight = edge.weight;
  Queue(row);
}

void IdEdges::Queue(const Row& row) {
  __builtin_prefetch(ids_.SlotAddress(row.source));
  __builtin_prefetch(ids_.SlotAddress(row.target));
  if (++waiting_ == rows_.size()) AddWaiting();
}

void IdEdges::AddWaiting() {
  const std::span<const Row> rows = std::span(rows_).first(std::exchange(waiting_, 0));
  for (const Row& row : rows) {
    __builtin_prefetch(ids_.TextAddress(row.source));
    __builtin_prefetch(ids_.TextAddress(row.target));
  }
  for (const Row& row : rows) AddHandles(ids_.Handle(row.source, lines_), ids_.Handle(row.target, lines_), row.weight);
}

Graph IdEdges::Finish() && {
  AddWaiting();
  return std::move(ids_).Finish(std::move(edges_), lines_.Source().Name());
}

}  // namespace edgemill::graphs
