#include "host/scheduled/edge_streams.h"

#include <algorithm>
#include <numeric>

#include "host/scheduled/line_packer.h"

namespace edgemill::host {
namespace {

using Command = ir::LineCommand;

// Ranges of rows that one width of word can reach, counted down from the last row, where the busiest vertices are.
struct Windows {
  uint32_t rows;
  uint32_t size;

  uint32_t Count() const { return CeilDivide(rows, size); }
  uint32_t Of(Cell cell) const { return (rows - 1 - cell.Row()) / size; }
  uint32_t FirstRow(uint32_t window) const { return rows - std::min(rows, (window + 1) * size); }
};

class EdgePacker {
 public:
  EdgePacker(const ir::Dataflow& design, const std::vector<Tile>& tiles, const EncodedWeights& weights,
             const PackingProgress& progress)
      : geometry_(design.schedule),
        beat_(design.target.beat),
        word_stride_(geometry_.StepBits(design.host.word_bits)),
        stops_early_(design.host.stops_early),
        tiles_(tiles),
        edge_weights_(weights),
        progress_(progress),
        packer_(geometry_, design.host.hazard, std::ranges::max(tiles, {}, &Tile::rows).rows) {}

  EdgeStreams Pack(std::vector<Phase>& phases, uint32_t engine, bool is_partitioned) && {
    // Two tiles of sources are on their way or in use at any time. But a sweep that may stop after any tile of
    // destinations must leave none on its way.
    size_t phase = 0, loaded = 0;
    const auto load_ahead = [&](uint32_t tile) {
      for (; is_partitioned && loaded < std::min(phase + 2, phases.size()) &&
             (!stops_early_ || phases[loaded].tile == tile);
           ++loaded)
        AddLoad(phases[loaded]);
    };
    for (uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      const size_t first_command = commands_.size();
      load_ahead(tile);
      while (phase < phases.size() && phases[phase].tile == tile) {
        if (is_partitioned) commands_.push_back({Command::Kind::kAwait});
        PackPhase(phases[phase], std::move(phases[phase].routes[engine]));
        ++phase;
        load_ahead(tile);
      }
      MarkTile(first_command, tiles_[tile]);
    }
    FillLastBeats();
    commands_.back().last = true;
    return {PackRecords(beat_, commands_), std::move(lines_), std::move(weights_)};
  }

 private:
  void AddLoad(const Phase& phase) {
    const uint64_t row_bits = uint64_t{geometry_.StepsInSourceRow()} * word_stride_;
    const auto first_beat = static_cast<uint32_t>(phase.first_row * row_bits / beat_.bits);
    commands_.push_back({Command::Kind::kLoad, phase.rows, first_beat & 0xffff, first_beat >> 16});
  }

  // Narrow words reach small windows. What they cannot pack well is left to wider ones.
  void PackPhase(const Phase& phase, std::vector<Route> routes) {
    std::vector<Route> left_over;
    packer_.Expect(routes);
    for (uint32_t planes = ir::kLeastPlanes; !routes.empty(); ++planes) {
      auto kept = routes.begin();
      const uint32_t reach = 1U << ir::OffsetBits(planes);
      const Windows sources{phase.rows, reach}, destinations{tiles_[phase.tile].rows, reach - 1};
      const bool is_last = planes == ir::kMostPlanes || sources.Count() * destinations.Count() == 1;
      // A line is kept if its edges cost less than in a full line of the next width.
      const double least = is_last ? 0 : planes / (planes + 1.0);
      for (auto begin = routes.begin(); begin != routes.end();) {
        const uint32_t column = sources.Of(begin->source);
        const auto end =
            std::partition_point(begin, routes.end(), [&](const Route& r) { return sources.Of(r.source) == column; });
        const std::vector<uint32_t>& starts = SortByWindow({begin, end}, destinations);
        for (uint32_t window = 0; window < destinations.Count(); ++window) {
          const Command block{phase.is_own ? Command::Kind::kOwnLines : Command::Kind::kLines, 0,
                              sources.FirstRow(column), destinations.FirstRow(window) - 1, planes - ir::kLeastPlanes};
          PackBlock(block, {sorted_.data() + starts[window], sorted_.data() + starts[window + 1]}, least, left_over);
        }
        if (!phase.is_own) progress_(end - begin - left_over.size());
        kept = std::ranges::copy(left_over, kept).out;
        left_over.clear();
        begin = end;
      }
      routes.erase(kept, routes.end());
    }
  }

  // Into sorted_. Says where each window begins there.
  const std::vector<uint32_t>& SortByWindow(std::span<const Route> routes, const Windows& windows) {
    starts_.assign(windows.Count() + 2, 0);
    for (const Route& route : routes) ++starts_[windows.Of(route.destination) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(routes.size());
    for (const Route& route : routes) sorted_[starts_[windows.Of(route.destination) + 1]++] = route;
    return starts_;
  }

  void PackBlock(Command block, std::span<const Route> routes, double least, std::vector<Route>& left_over) {
    if (static_cast<double>(routes.size()) <= 2 * least * geometry_.lanes)
      return void(left_over.insert(left_over.end(), routes.begin(), routes.end()));
    packer_.Open(routes);
    while (!packer_.IsEmpty() && packer_.Choose() >= least) {
      AddLine(block, packer_.Take());
      if (++block.count == Command::kMostLines) commands_.push_back(block), block.count = 0;
    }
    if (block.count > 0) commands_.push_back(block);
    packer_.Close(left_over);
  }

  // As em_line_decoder and em_butterfly have it.
  void AddLine(const Command& block, std::span<const Route> routes) {
    const auto [high, middle, low] = geometry_.radices;
    std::array<uint32_t, Cell::kBanks> words{};
    const uint64_t weight_bit = Extend(weights_, weight_bits_, geometry_.LineBits(edge_weights_.bits));
    for (const Route& route : routes) {
      const uint32_t source = route.source.Bank(), destination = route.destination.Bank();
      const uint32_t from = route.source.Row() - block.source_row, to = route.destination.Row() - block.destination_row;
      words[source] |= ir::SourceField(from);
      words[packer_.FirstLink(source, destination)] |= source / (middle * low);
      words[packer_.SecondLink(source, destination)] |= source / low % middle << 2;
      words[destination] |= source % low << 4 | ir::DestinationField(to);
      if (!edge_weights_.values.empty() && block.kind == Command::Kind::kLines)
        weights_.Put(weight_bit + uint64_t{destination} * edge_weights_.bits, edge_weights_.values[route.edge]);
    }
    for (uint32_t plane = 0; plane < ir::kLeastPlanes + block.extra_planes; ++plane) {
      const uint64_t first_word = Extend(lines_, line_bits_, geometry_.LineBits(ir::kPlaneBits)) / 32;
      for (uint32_t lane = 0; lane < geometry_.lanes; ++lane)
        lines_.words[first_word + lane / 8] |= (words[lane] >> ir::kPlaneBits * plane & 15)
                                               << ir::kPlaneBits * (lane % 8);
    }
    ++line_count_;
  }

  // Makes room for so many bits after the `used`, and says where they begin.
  uint64_t Extend(Beats& stream, uint64_t& used, int bits) const {
    used += bits;
    while (8 * stream.Bytes() < used) stream.Grow(1);
    return used - bits;
  }

  void AddIdleLine(uint32_t extra_planes) {
    AddLine(commands_.emplace_back(Command{.kind = Command::Kind::kLines, .count = 1, .extra_planes = extra_planes}),
            {});
  }

  void MarkTile(size_t first_command, const Tile& tile) {
    const auto has_lines = [](const Command& c) {
      return c.kind == Command::Kind::kLines || c.kind == Command::Kind::kOwnLines;
    };
    if (std::none_of(commands_.begin() + std::ptrdiff_t(first_command), commands_.end(), has_lines) ||
        (stops_early_ && !has_lines(commands_.back())))
      AddIdleLine(0);
    const std::span of_tile = std::span(commands_).subspan(first_command);
    for (Command& command : of_tile) command.buffer = tile.buffer;
    std::ranges::find_if(of_tile, has_lines)->opens = true;
    std::find_if(of_tile.rbegin(), of_tile.rend(), has_lines)->closes = true;
  }

  // The streams are read round and round, so each must end with a beat, and the lines with a row of the queue.
  void FillLastBeats() {
    const auto planes_lacking = [&] { return -(line_bits_ / geometry_.LineBits(ir::kPlaneBits)) % ir::kMostPlanes; };
    const uint32_t lines_together = edge_weights_.bits == 0 ? 1 : ir::Geometry::kAlignment;
    while (planes_lacking() != 0 || line_count_ % lines_together != 0) {
      const auto lacking = static_cast<uint32_t>(planes_lacking());
      AddIdleLine(lacking == 0 ? ir::kMostPlanes - ir::kLeastPlanes : lacking % ir::kLeastPlanes);
    }
  }

  const ir::Geometry geometry_;
  const target::Beat beat_;
  const int word_stride_;
  const bool stops_early_;
  const std::vector<Tile>& tiles_;
  const EncodedWeights& edge_weights_;
  const PackingProgress& progress_;
  LinePacker packer_;
  std::vector<Route> sorted_;
  std::vector<uint32_t> starts_;

  std::vector<Command> commands_;
  Beats lines_{beat_}, weights_{beat_};
  uint64_t line_bits_ = 0, weight_bits_ = 0, line_count_ = 0;
};

}  // namespace

EdgeStreams PackEdges(const ir::Dataflow& design, const std::vector<Tile>& tiles, std::vector<Phase>& phases,
                      uint32_t engine, const EncodedWeights& weights, bool is_partitioned,
                      const PackingProgress& progress) {
  return EdgePacker(design, tiles, weights, progress).Pack(phases, engine, is_partitioned);
}

}  // namespace edgemill::host
