#include "host/scheduled/edge_lists.h"

#include <algorithm>
#include <numeric>

#include "host/runtime/device.h"

namespace edgemill::host {

ListPacker::ListPacker(const ir::Dataflow& design, const Placement& placement, std::vector<uint64_t> spare_bytes)
    : buffers(design.schedule.channels, {design.target.beat}),
      format_{design.schedule.vertex_lanes, design.schedule.channels, design.host.list_weight_bits},
      placement_(placement),
      spare_bytes_(std::move(spare_bytes)),
      used_(design.schedule.channels) {}

void ListPacker::PutEntry(uint32_t engine, uint64_t packet, uint32_t lane, uint32_t number) {
  buffers[engine].Put(packet * format_.Bits() + lane * ir::kEntryBits, ~number & ir::Mask(ir::kEntryBits));
}

// An edge takes the lane of its other end. A push has packets for each engine that it reaches, which take turns so
// that all work at once. A gather's all stay at home, and the last names the vertex itself.
ListIndex ListPacker::Add(const ir::EdgeList& list, const graphs::Csr& edges, const EncodedWeights& weights) {
  const uint32_t lanes = format_.vertex_lanes, engines = format_.engines;
  ListIndex index{std::vector<uint32_t>(edges.VertexCount()), std::vector<uint32_t>(edges.VertexCount())};
  std::vector<Place> ends;
  std::vector<uint32_t> in_lane(engines * lanes), rounds(engines), packet_of;
  for (graphs::VertexRank vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    if (edges.Degree(vertex) == 0) continue;
    const Place& home = placement_.places[vertex];
    const auto target = [&](const Place& end) { return list.gathers ? home.engine : end.engine; };
    ends.clear();
    for (const graphs::VertexRank other : edges.Row(vertex)) ends.push_back(placement_.places[other]);
    std::ranges::fill(in_lane, 0);
    std::ranges::fill(rounds, 0);
    for (const Place& end : ends)
      rounds[target(end)] = std::max(rounds[target(end)], ++in_lane[target(end) * lanes + end.slot % lanes]);
    if (list.gathers) ++rounds[home.engine];

    const uint64_t room = std::min<uint64_t>(
        ir::Mask(ir::kListFirstBits), std::min(spare_bytes_[home.engine], kBufferLimit - 4096) / (format_.Bits() / 8));
    const uint64_t first = used_[home.engine], count = std::reduce(rounds.begin(), rounds.end(), uint64_t{0});
    index.counts[vertex] = static_cast<uint32_t>(first + count > room ? ir::Mask(ir::kListCountBits)
                                                                      : std::min(count, ir::Mask(ir::kListCountBits)));
    if (index.counts[vertex] == ir::Mask(ir::kListCountBits)) continue;
    index.firsts[vertex] = static_cast<uint32_t>(first);
    Beats& buffer = buffers[home.engine];
    used_[home.engine] += count;
    // A list is read in whole beats.
    buffer.Grow(CeilDivide<uint64_t>(used_[home.engine] * format_.Bits(), buffer.beat.bits) - buffer.Count());

    packet_of.resize(std::ranges::max(rounds) * engines);
    for (uint32_t turn = 0, next = 0; turn < packet_of.size(); ++turn) {
      if (turn / engines >= rounds[turn % engines]) continue;
      packet_of[turn] = next;
      buffer.Put((first + next++) * format_.Bits() + format_.EngineBit(), turn % engines);
    }
    std::ranges::fill(in_lane, 0);
    for (uint32_t edge = edges.offsets[vertex]; const Place& end : ends) {
      const uint32_t lane = end.slot % lanes, step = end.slot / lanes;
      const uint64_t packet = first + packet_of[in_lane[target(end) * lanes + lane]++ * engines + target(end)];
      PutEntry(home.engine, packet, lane, list.gathers ? step * engines + end.engine : step);
      if (weights.bits > 0)
        buffer.Put(packet * format_.Bits() + format_.WeightBit() + lane * weights.bits, weights.values[edge]);
      ++edge;
    }
    if (list.gathers) PutEntry(home.engine, first + count - 1, home.slot % lanes, home.slot / lanes);
  }
  return index;
}

}  // namespace edgemill::host
