#pragma once

#include <span>
#include <vector>

#include "graphs/graph.h"
#include "ir/dataflow/dataflow.h"
#include "support/arithmetic.h"

namespace edgemill::host {

// Where a vertex is stored. Programs never see it, so no layout can change an answer.
enum class Slot : uint32_t {};

// The slots from 0 up, one a vertex, in rows of one for each vertex lane. A graph that is larger than the chip has its
// rows in equal partitions.
class SlotMap {
 public:
  // In id order, unless the schedule reorders. Then the vertices that `swept` reads most share the first partition, and
  // each partition is ordered so that few lines hold more vertices than there are lanes.
  SlotMap(const ir::Dataflow& design, uint32_t vertex_count, std::span<const graphs::Csr* const> swept);

  Slot SlotOf(graphs::VertexRank vertex) const { return slots_[vertex]; }
  // By slot.
  const std::vector<graphs::VertexRank>& Vertices() const { return vertices_; }
  uint32_t Rows() const { return rows_; }
  uint32_t PartitionRows() const { return partition_rows_; }
  uint32_t Partitions() const { return CeilDivide(rows_, partition_rows_); }
  bool IsPartitioned() const { return partition_rows_ < rows_; }

 private:
  void Reorder(const ir::Schedule& schedule, std::span<const graphs::Csr* const> swept);

  uint32_t rows_;
  uint32_t partition_rows_;
  std::vector<Slot> slots_;
  std::vector<graphs::VertexRank> vertices_;
};

// Every stream of vertex data starts a beat at each multiple of this many rows.
inline uint32_t AlignedRows(const ir::Dataflow& design) {
  return design.target.beat.Words() / design.schedule.vertex_lanes;
}

}  // namespace edgemill::host
