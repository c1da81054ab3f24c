#pragma once

#include "host/layout/beats.h"
#include "host/scheduled/placement.h"

namespace edgemill::host {

// Where each vertex's packets lie in its own engine's buffer.
struct ListIndex {
  std::vector<uint32_t> firsts, counts;  // By vertex.
};

// Packs each vertex's edges for em_list_reader.
class ListPacker {
 public:
  // `spare_bytes` are the most that each engine's buffer may take.
  ListPacker(const ir::Dataflow& design, const Placement& placement, std::vector<uint64_t> spare_bytes);

  // A list that is too long, or for which there is no room, is left out, and gets the largest count.
  ListIndex Add(const ir::EdgeList& list, const graphs::Csr& edges, const EncodedWeights& weights);

  std::vector<Beats> buffers;  // By engine.

 private:
  void PutEntry(uint32_t engine, uint64_t packet, uint32_t lane, uint32_t number);

  const ir::PacketFormat format_;
  const Placement& placement_;
  const std::vector<uint64_t> spare_bytes_;
  std::vector<uint64_t> used_;  // Packets, by engine.
};

}  // namespace edgemill::host
