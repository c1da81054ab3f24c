#include "sim/cycles/memory.h"

#include "ir/dataflow/line_format.h"

namespace edgemill::sim::cycles {
namespace {

constexpr uint32_t kLongestWriteBytes = 4096;
// What em_stream_writer takes to see that a burst's beats are at hand.
constexpr Cycle kMeasuring = 2;

// em_next_turn.
uint32_t NextTurn(size_t count, uint32_t last, const auto& wants) {
  for (uint32_t tried = 0, turn = last; tried < count; ++tried) {
    if (++turn == count) turn = 0;
    if (wants(turn)) return turn;
  }
  return last;
}

}  // namespace

Memory::Memory(const Setting& setting, Counts& counts)
    : setting_(setting),
      counts_(counts),
      channel_(setting),
      lines_(setting.beat, setting.queues.burst, true),
      row_bits_(ir::kMostPlanes * setting.geometry.LineBits(ir::kPlaneBits)) {
  const uint32_t burst = setting.queues.burst;
  for (const auto [beats, stride] : setting.queues.readers) {
    const bool repeats = static_cast<ir::Stream>(readers_.size()) <= ir::Stream::kRuns;
    readers_.push_back({{setting.beat, burst, repeats}, beats - burst, stride});
  }
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream)
    writers_.push_back({{setting.beat, kLongestWriteBytes / setting.beat.Bytes(), false}, VertexReader(stream).stride});
}

void Memory::Receive(Cycle now) {
  const std::optional<Channel::Arrival> arrival = channel_.Tick(now);
  if (!arrival) return;
  if (arrival->stream == ir::Stream::kLines) {
    --line_bursts_;
    line_bits_stored_ += uint64_t{arrival->beats} * setting_.beat.bits;
    counts_.line_beats_read += arrival->beats;
  } else {
    --stream_beats_;
    ++Of(arrival->stream).stored;
    ++counts_.beats_read;
  }
}

void Memory::Request(Cycle now) {
  // The list reader takes its beats itself.
  for (Reader& reader : std::span(readers_).first(static_cast<size_t>(ir::Stream::kLists)))
    reader.Unpack(setting_.beat);
  // The memory controller's bursts go first.
  if (!offered_) {
    AskForLines(now);
    AskForStreams(now);
  } else {
    if (!readers_[turn_].Asks(now)) turn_ = NextAsking(now);
    if (channel_.CanRead()) channel_.Read(now, offered_->first, offered_->second), offered_.reset();
  }
  earlier_promises_[now % kLateness] = line_bits_promised_;
  Send(now);
}

void Memory::TakeLine(uint32_t planes) {
  const uint32_t bits = planes * (row_bits_ / ir::kMostPlanes);
  line_bits_stored_ -= bits;
  line_bits_promised_ -= bits;
}

// The queue sees late what it has promised, and leaves room for a burst from each of those cycles.
void Memory::AskForLines(Cycle now) {
  const ir::QueueFacts& queues = setting_.queues;
  const bool has_room = earlier_promises_[now % kLateness] + kLateness * queues.burst * setting_.beat.bits <=
                        uint64_t{queues.line_rows} * row_bits_;
  if (!lines_.Offers(now) || !has_room || line_bursts_ == queues.line_bursts) return;
  if (!channel_.CanRead()) return;
  const Range burst = lines_.Take(now);
  channel_.Read(now, ir::Stream::kLines, burst);
  line_bits_promised_ += uint64_t{burst.beats} * setting_.beat.bits;
  ++line_bursts_;
}

uint32_t Memory::NextAsking(Cycle now) const {
  return NextTurn(readers_.size(), turn_, [&](uint32_t stream) { return readers_[stream].Asks(now); });
}

void Memory::AskForStreams(Cycle now) {
  const uint32_t next = NextAsking(now);
  if (readers_[turn_].Asks(now)) {
    const Range burst = readers_[turn_].bursts.Take(now);
    offered_ = {static_cast<ir::Stream>(turn_), burst};
    readers_[turn_].promised += burst.beats;
    stream_beats_ += burst.beats;
  }
  turn_ = next;
  if (stream_beats_ == 0 && std::ranges::any_of(readers_, [&](const Reader& r) { return r.bursts.Offers(now); }))
    ++counts_.held_back;
}

void Memory::Send(Cycle now) {
  const auto is_ready = [&](uint32_t stream) {
    const Writer& writer = writers_[stream];
    return writer.unclaimed > 0 && writer.bursts.Offers(now - kMeasuring) &&
           writer.unclaimed >= uint64_t{writer.bursts.Next().beats} * setting_.beat.bits;
  };
  if (now < port_is_free_) return;
  const uint32_t turn = NextTurn(writers_.size(), writer_turn_, is_ready);
  if (!is_ready(turn) || !channel_.CanWrite()) return;
  Writer& writer = writers_[writer_turn_ = turn];
  const Range burst = writer.bursts.Take(now);
  writer.unclaimed -= uint64_t{burst.beats} * setting_.beat.bits;
  port_is_free_ = now + burst.beats + 1;
  channel_.Write(port_is_free_, burst);
  counts_.beats_written += burst.beats;
}

void Memory::Clear() {
  for (Reader& reader : readers_) reader.Clear();
  lines_.Forget();
  line_bits_promised_ = line_bits_stored_ = 0;
}

bool Memory::WritersHaveRoom() const {
  return std::ranges::all_of(writers_, [&](const Writer& writer) {
    return writer.unclaimed < uint64_t{setting_.queues.writer_room} * std::max<int>(writer.stride, setting_.beat.bits);
  });
}

bool Memory::WritersAreIdle() const {
  return channel_.WritesAreAnswered() && std::ranges::all_of(writers_, &Bursts::IsDone, &Writer::bursts);
}

}  // namespace edgemill::sim::cycles
