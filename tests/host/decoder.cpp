#include "decoder.h"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "ir/schedule/geometry.h"

namespace edgemill::test {
namespace {

using enum ir::Argument::Role;

constexpr uint32_t kNobody = UINT32_MAX;

void Must(bool holds, const char* fault) {
  if (!holds) throw std::runtime_error(fault);
}

ir::Bits BitsAt(const host::Beats& buffer, uint64_t first, int count) {
  Must(first + count <= 8 * buffer.Bytes(), "a stream ends too soon");
  ir::Bits bits = 0;
  for (int i = 0; i < count; ++i) bits |= ir::Bits{buffer.words[(first + i) / 32] >> (first + i) % 32 & 1} << i;
  return bits;
}

struct Run {
  const ir::Dataflow& design;
  const host::Image& image;
  uint32_t direction;
  ir::Geometry g{design.schedule};
  bool is_partitioned = Argument(kPartitioned, 0, 0).number != 0;
  std::vector<std::vector<uint32_t>> residents = Residents();  // By engine and slot.

  const host::ArgumentValue& Argument(ir::Argument::Role role, uint32_t index, uint32_t engine) const {
    static const host::ArgumentValue none;
    for (size_t i = 0; const ir::Argument& a : design.host.arguments) {
      if (a.role == role && a.index == index && a.pipeline == engine) return image.arguments[i];
      ++i;
    }
    return none;
  }

  std::vector<std::vector<uint32_t>> Residents() const {
    const uint32_t stride = g.StepBits(design.host.word_bits), bits = design.host.word_bits;
    const uint64_t steps = Argument(kWordBeats, 0, 0).number * design.target.beat.bits / stride;
    std::vector all(g.engines, std::vector(steps * g.vertex_lanes, kNobody));
    for (uint32_t vertex = 0; const auto [engine, word] : image.homes) {
      uint32_t& resident = all[engine].at(32 * word / stride * g.vertex_lanes + 32 * word % stride / bits);
      Must(std::exchange(resident, vertex++) == kNobody, "two vertices share a slot");
    }
    return all;
  }

  uint32_t SourceAt(uint32_t row, uint32_t bank) const {
    const std::vector<uint32_t>& of_engine = residents[bank / g.vertex_lanes % g.engines];
    const uint32_t slot =
        (row * g.StepsInSourceRow() + bank / (g.vertex_lanes * g.engines)) * g.vertex_lanes + bank % g.vertex_lanes;
    return slot < of_engine.size() ? of_engine[slot] : kNobody;
  }
};

class EngineDecoder {
 public:
  EngineDecoder(const Run& run, uint32_t engine) : run_(run), g_(run.g), engine_(engine) {}

  void Decode(Decoded& decoded) {
    ReadRuns();
    const host::Beats& commands = run_.Argument(kBlocks, run_.direction, engine_).buffer;
    bool ended = false;
    for (uint64_t bit = 0; bit < 8 * commands.Bytes(); bit += 64) {
      const ir::Bits command = BitsAt(commands, bit, 64);
      Must(ended == (command == 0), "commands follow the last, or padding comes before it");
      CarryOut(command, decoded.terms);
      ended |= (command >> 57 & 1) != 0;
    }
    Must(ended && tiles_.empty() && loads_.empty(), "the sweep ends with a tile or a load left");
    Must(8 * lines_.Bytes() == plane_ * g_.LineBits(4) && plane_ % 8 == 0, "the lines do not end with their buffer");
    Must(8 * weights_.Bytes() == line_ * g_.LineBits(weight_bits_), "the weights do not end with theirs");
    decoded.lines = std::max(decoded.lines, line_);
  }

 private:
  struct Range {
    uint32_t first = 0, size = 0;
    bool buffer = false;
  };

  // A slot's total goes on to a later one until it ends a vertex, which is then its owner.
  void ReadRuns() {
    const host::Beats& runs = run_.Argument(kBlocks, ir::kNoDirection, engine_).buffer;
    std::vector<bool> ends;
    for (const uint32_t word : runs.words) {
      if ((word >> 13 & 1) != 0) tiles_.push_back({static_cast<uint32_t>(ends.size()), 0, (word >> 12 & 1) != 0});
      for (uint32_t slot = 0; slot < (word & 0x7ff) * g_.vertex_lanes; ++slot)
        ends.push_back((word >> (16 + slot % g_.vertex_lanes) & 1) != 0);
      if ((word >> 14 & 1) == 0) continue;
      Range& tile = tiles_.back();
      tile.size = static_cast<uint32_t>(ends.size()) - tile.first;
      Must(tile.size <= g_.lanes * (tile.buffer ? g_.SmallRows() : g_.tile_rows), "a tile exceeds its buffer");
    }
    owners_ = run_.residents[engine_];
    Must(ends.size() == owners_.size(), "the runs do not cover the slots");
    const uint32_t stride = run_.design.host.piece_distance * g_.vertex_lanes + 1;
    for (size_t slot = ends.size(); slot-- > 0;) {
      Must(ends[slot] == (owners_[slot] != kNobody), "the runs do not end each vertex once");
      if (!ends[slot] && slot + stride < ends.size()) owners_[slot] = owners_[slot + stride];
    }
    free_at_.resize(ends.size());
    own_.resize(ends.size(), kNobody);
  }

  void CarryOut(ir::Bits command, std::vector<Term>& terms) {
    const auto field = [&](int low, int bits) { return static_cast<uint32_t>(command >> low & ir::Mask(bits)); };
    const uint32_t count = field(0, 16), kind = field(48, 3);
    if (kind == 3) {
      const uint64_t row_bits = uint64_t{g_.StepsInSourceRow()} * g_.StepBits(run_.design.host.word_bits);
      loads_.push_back(
          {static_cast<uint32_t>(uint64_t{field(16, 32)} * run_.design.target.beat.bits / row_bits), count});
      Must(loads_.size() <= 2 && count <= g_.source_rows && count % 8 == 0, "a load does not fit the source store");
      Must((loads_.back().first + count) * g_.lanes <= owners_.size() * g_.engines, "a load reads beyond the values");
      // It takes the half that is in use, unless that is the first of all.
      if (loads_.size() == 2) sources_ = {};
    } else if (kind == 4) {
      Must(!loads_.empty(), "a tile is awaited that was never asked for");
      sources_ = loads_.front();
      loads_.pop_front();
    }
    if (kind != 1 && kind != 2) return;
    if (field(55, 1) != 0) {
      Must(tile_.size == 0 && !tiles_.empty(), "a tile opens out of turn");
      tile_ = tiles_.front();
      tiles_.pop_front();
    }
    Must(tile_.size == 0 || tile_.buffer == (field(54, 1) != 0), "lines go to the wrong buffer");
    for (uint32_t line = 0; line < count; ++line, ++line_)
      PlayLine(NextWords(4 + field(51, 3)), field(16, 16), field(32, 16), kind == 2, terms);
    if (field(56, 1) != 0) tile_ = {};
  }

  std::vector<uint32_t> NextWords(uint32_t planes) {
    std::vector<uint32_t> words(g_.lanes);
    for (uint32_t plane = 0; plane < planes; ++plane, ++plane_) {
      for (uint32_t lane = 0; lane < g_.lanes; ++lane)
        words[lane] |=
            static_cast<uint32_t>(BitsAt(lines_, plane_ * g_.LineBits(4) + uint64_t{4} * lane, 4) << 4 * plane);
    }
    return words;
  }

  static uint32_t Offset(uint32_t word, int low, int high) {
    uint32_t offset = word >> low & 31;
    for (int plane = 0; plane < 4; ++plane) offset |= (word >> (high + 4 * plane) & 3) << (5 + 2 * plane);
    return offset;
  }

  void PlayLine(const std::vector<uint32_t>& words, uint32_t source_row, uint32_t destination_row, bool is_own,
                std::vector<Term>& terms) {
    std::vector<uint32_t> values(g_.lanes);
    for (uint32_t bank = 0; bank < g_.lanes; ++bank) {
      const uint32_t row = source_row + Offset(words[bank], 6, 16);
      values[bank] = row < sources_.size ? run_.SourceAt(sources_.first + row, bank) : kNobody;
    }
    for (uint32_t stage = 0, step = g_.lanes; stage < 3; ++stage) {
      step /= g_.radices[stage];
      const std::vector<uint32_t> before = values;
      for (uint32_t i = 0; i < g_.lanes; ++i)
        values[i] = before.at(i + ((words[i] >> 2 * stage & 3) - i / step % g_.radices[stage]) * step);
    }
    for (uint32_t lane = 0; lane < g_.lanes; ++lane) {
      const uint32_t offset = Offset(words[lane], 11, 18),
                     place = ((destination_row + offset) & 0xffff) * g_.lanes + lane;
      if (offset == 0) continue;
      Must(place < tile_.size, "a term falls outside its tile");
      const uint32_t slot = tile_.first + place;
      Must(std::exchange(free_at_[slot], line_ + run_.design.host.hazard) <= line_,
           "two terms for one accumulator are too close");
      if (is_own) own_[slot] = values[lane];
      Must(!use_.reads_vertex || own_[slot] == owners_[slot], "a term's lane lacks its destination's own value");
      if (!is_own)
        terms.emplace_back(
            values[lane], owners_[slot],
            BitsAt(weights_, line_ * g_.LineBits(weight_bits_) + uint64_t{lane} * weight_bits_, weight_bits_));
    }
  }

  const Run& run_;
  const ir::Geometry& g_;
  const uint32_t engine_;
  const ir::EdgeUse& use_ =
      *std::ranges::find(run_.design.host.edges, static_cast<ir::Direction>(run_.direction), &ir::EdgeUse::direction);
  const int weight_bits_ = use_.weighted ? run_.design.program.weight->type.bits : 0;
  const host::Beats& lines_ = run_.Argument(kNeighbors, run_.direction, engine_).buffer;
  const host::Beats& weights_ = run_.Argument(kWeights, run_.direction, engine_).buffer;
  std::vector<uint32_t> owners_, own_;  // By slot.
  std::vector<uint64_t> free_at_;
  std::deque<Range> tiles_, loads_;
  Range tile_, sources_{0, run_.is_partitioned ? 0 : g_.source_rows};
  uint64_t line_ = 0, plane_ = 0;
};

}  // namespace

Decoded Decode(const ir::Dataflow& design, const host::Image& image, ir::Direction direction) {
  Decoded decoded;
  try {
    const Run run{design, image, static_cast<uint32_t>(direction)};
    for (uint32_t engine = 0; engine < design.schedule.channels; ++engine) EngineDecoder(run, engine).Decode(decoded);
  } catch (const std::exception& error) {
    decoded.fault = error.what();
  }
  std::ranges::sort(decoded.terms);
  return decoded;
}

}  // namespace edgemill::test
