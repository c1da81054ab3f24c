#include "graphs/edge_sort.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace edgemill::graphs {
namespace {

// A bucket of about 2^14 edges is sorted within the processor's cache.
constexpr int kBucketEdgeBits = 14;
constexpr int kMaxBucketBits = 10;
constexpr int kMaxDigitBits = 11;
constexpr size_t kPrefetchBytes = 128;
constexpr size_t kEdgesPerRelease = size_t{1} << 16;

int BitWidth(uint64_t value) { return static_cast<int>(std::bit_width(value)); }

// Brings together, in place, the edges whose sources differ only in their low `source_bits`. Returns where each bucket
// ends. Edges that are already in their buckets keep their order.
template <typename Record>
std::vector<uint32_t> GatherBuckets(std::span<Record> edges, size_t buckets, int source_bits) {
  std::vector<uint32_t> ends(buckets);
  for (const Record& edge : edges) ++ends[edge.source >> source_bits];
  std::vector<uint32_t> unsettled(buckets);
  std::exclusive_scan(ends.begin(), ends.end(), unsettled.begin(), uint32_t{0});
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  // Each swap settles one edge. The one that it displaces waits for the next round, so that no swap waits for another.
  while (unsettled != ends) {
    for (size_t bucket = 0; bucket < buckets; ++bucket) {
      for (Record& edge : edges.first(ends[bucket]).subspan(unsettled[bucket])) {
        const size_t place = unsettled[edge.source >> source_bits]++;
        __builtin_prefetch(&edges[std::min(place + kPrefetchBytes / sizeof(Record), edges.size() - 1)]);
        std::swap(edge, edges[place]);
      }
    }
  }
  return ends;
}

// A radix sort that leaves its result in whichever of the two it returns.
template <typename Record>
std::span<Record> SortByTarget(std::span<Record> edges, std::span<Record> scratch, int target_bits) {
  const int widest_digit = std::min(kMaxDigitBits, BitWidth(edges.size()));
  const int digits = (target_bits + widest_digit - 1) / widest_digit;
  const int digit_bits = (target_bits + digits - 1) / digits;
  const uint32_t mask = (uint32_t{1} << digit_bits) - 1;
  std::vector<uint32_t> starts;
  for (int shift = 0; shift < target_bits; shift += digit_bits) {
    starts.assign(mask + 1, 0);
    for (const Record& edge : edges) ++starts[(edge.target >> shift) & mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), uint32_t{0});
    for (const Record& edge : edges) scratch[starts[(edge.target >> shift) & mask]++] = edge;
    std::swap(edges, scratch);
  }
  return edges;
}

// Appends the rows of the vertices that come next, up to `vertex_end`. Edges of one source keep their order.
template <typename Record>
void AppendRows(std::span<Record> edges, size_t vertex_end, Csr& csr) {
  const size_t first_vertex = csr.VertexCount();
  const uint32_t first_edge = csr.EdgeCount();
  csr.offsets.resize(vertex_end + 1);
  // Each entry is the place of its vertex's next edge, and so ends as the start of the next row.
  const std::span<uint32_t> places = std::span(csr.offsets).subspan(first_vertex + 1);
  for (const Record& edge : edges) ++places[edge.source - first_vertex];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), first_edge);
  csr.neighbors.resize(first_edge + edges.size());
  if constexpr (std::is_same_v<Record, Edge>) csr.weights.resize(csr.neighbors.size());
  for (const Record& edge : edges) {
    const uint32_t place = places[edge.source - first_vertex]++;
    csr.neighbors[place] = edge.target;
    if constexpr (std::is_same_v<Record, Edge>) csr.weights[place] = edge.weight;
  }
}

// The same for the stored edges up to `edge_end`, which are sorted and may be many.
template <typename Record>
void MoveSortedRows(PageArray<Record>& stored, uint32_t edge_end, size_t vertex_end, Csr& csr) {
  for (uint32_t i = csr.EdgeCount(); i < edge_end; ++i) {
    const Record edge = stored.Items()[i];
    csr.offsets.resize(size_t{edge.source} + 1, i);
    csr.neighbors.push_back(edge.target);
    if constexpr (std::is_same_v<Record, Edge>) csr.weights.push_back(edge.weight);
    if (i % kEdgesPerRelease == 0) stored.ReleaseFirst(i);
  }
  csr.offsets.resize(vertex_end + 1, edge_end);
}

void SortParallelEdges(Csr& csr) {
  const auto targets = csr.neighbors.begin();
  for (VertexRank vertex = 0; vertex < csr.VertexCount(); ++vertex) {
    const auto row_end = targets + csr.offsets[vertex + 1];
    for (auto next = targets + csr.offsets[vertex]; (next = std::adjacent_find(next, row_end)) != row_end;) {
      const auto first = std::exchange(next, std::upper_bound(next, row_end, *next));
      std::sort(csr.weights.begin() + (first - targets), csr.weights.begin() + (next - targets));
    }
  }
}

template <typename Record>
Csr Sort(PageArray<Record>& stored, uint32_t vertex_count) {
  const std::span<Record> edges = stored.Items();
  const int vertex_bits = BitWidth(std::max(vertex_count, 1U) - 1);
  const int bucket_bits = std::min({BitWidth(edges.size() >> kBucketEdgeBits), kMaxBucketBits, vertex_bits});
  const int source_bits = vertex_bits - bucket_bits;
  const std::vector<uint32_t> ends = GatherBuckets(edges, size_t{1} << bucket_bits, source_bits);

  Csr csr;
  ReserveHuge(csr.offsets, size_t{vertex_count} + 1);
  ReserveHuge(csr.neighbors, edges.size());
  if constexpr (std::is_same_v<Record, Edge>) ReserveHuge(csr.weights, edges.size());
  const auto key = [](const Record& edge) { return (uint64_t{edge.source} << 32) | edge.target; };
  // A hub's bucket may hold most of the graph, and a second copy of that would raise the peak.
  const size_t largest_scratch = std::max(kEdgesPerRelease, edges.size() / 8);
  std::vector<Record> scratch;
  for (size_t i = 0; i < ends.size(); ++i) {
    const std::span<Record> bucket = edges.first(ends[i]).subspan(csr.EdgeCount());
    const size_t vertex_end = std::min<size_t>((i + 1) << source_bits, vertex_count);
    const bool sorted = std::ranges::is_sorted(bucket, {}, key);
    if (sorted || bucket.size() > largest_scratch) {
      if (!sorted) std::ranges::sort(bucket, {}, key);
      MoveSortedRows(stored, ends[i], vertex_end, csr);
    } else {
      if (scratch.size() < bucket.size()) scratch = std::vector<Record>(bucket.size());
      AppendRows(SortByTarget(bucket, std::span(scratch).first(bucket.size()), vertex_bits), vertex_end, csr);
    }
    stored.ReleaseFirst(ends[i]);
  }
  return csr;
}

}  // namespace

Csr SortEdges(PageArray<EdgeEnds> edges, uint32_t vertex_count) { return Sort(edges, vertex_count); }

Csr SortEdges(PageArray<Edge> edges, uint32_t vertex_count) {
  Csr csr = Sort(edges, vertex_count);
  SortParallelEdges(csr);
  return csr;
}

}  // namespace edgemill::graphs
