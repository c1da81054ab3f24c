#pragma once

#include <span>
#include <vector>

#include "graphs/graph.h"
#include "ir/dataflow/dataflow.h"
#include "support/arithmetic.h"

namespace edgemill::host {

// Where a vertex is stored. Programs never see it, so no layout can change an answer.
enum class Slot : uint32_t {};

// The slots from 0 up, one a vertex. They lie in rows, of which each pipeline takes an equal run of lanes. A graph that
// is larger than the chip has its rows in equal partitions.
class SlotMap {
 public:
  // In id order, unless the schedule reorders. Then the vertices that `swept` reads most share the first partition, and
  // in each partition the pipelines get equally many edges, with few lines that hold more vertices than there are
  // lanes.
  SlotMap(const ir::Dataflow& design, uint32_t vertex_count, std::span<const graphs::Csr* const> swept);

  Slot SlotOf(graphs::VertexRank vertex) const { return slots_[vertex]; }
  // A pipeline's vertices, in the order that it sweeps them.
  const std::vector<graphs::VertexRank>& VerticesOf(uint32_t pipeline) const { return vertices_[pipeline]; }
  size_t VertexCount() const { return slots_.size(); }
  uint32_t Rows() const { return rows_; }
  uint32_t PartitionRows() const { return partition_rows_; }
  uint32_t Partitions() const { return CeilDivide(rows_, partition_rows_); }
  bool IsPartitioned() const { return partition_rows_ < rows_; }

 private:
  uint32_t rows_;
  uint32_t partition_rows_;
  std::vector<Slot> slots_;
  std::vector<std::vector<graphs::VertexRank>> vertices_;
};

// Every stream of vertex data starts a beat at each multiple of this many rows.
inline uint32_t AlignedRows(const ir::Dataflow& design) {
  return design.target.beat.Words() / design.schedule.vertex_lanes;
}

}  // namespace edgemill::host
