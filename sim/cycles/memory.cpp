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

Memory::Memory(const Setting& setting, uint32_t engine, target::MemoryTiming& timing, Counts& counts)
    : setting_(setting),
      counts_(counts),
      row_bits_(ir::kMostPlanes * setting.geometry.LineBits(ir::kPlaneBits)),
      round_bits_(uint64_t{setting.masters.of_lines} * setting.beat.bits) {
  const uint32_t burst = setting.queues.burst;
  for (uint32_t master = 0; master < setting.masters.count; ++master)
    ports_.push_back({{setting, engine, master, timing}, {setting.beat, burst, true}});
  for (const auto [beats, stride] : setting.queues.readers) {
    const auto stream = static_cast<ir::Stream>(readers_.size());
    readers_.push_back({{setting.beat, burst, /*repeats=*/stream <= ir::Stream::kRuns}, beats - burst, stride});
    ports_[setting.masters.Of(stream)].streams.push_back(stream);
  }
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream)
    writers_.push_back({{setting.beat, kLongestWriteBytes / setting.beat.Bytes(), false}, VertexReader(stream).stride});
}

void Memory::Receive(Cycle now) {
  for (Port& port : ports_) {
    const std::optional<Channel::Arrival> arrival = port.channel.Tick(now);
    if (!arrival) continue;
    counts_.beats_read += arrival->beats;
    if (arrival->stream == ir::Stream::kLines) {
      --port.line_bursts;
      port.line_bits_stored += arrival->beats * round_bits_;
    } else {
      --port.stream_beats;
      ++Of(arrival->stream).stored;
      if (&port == ports_.data()) ++counts_.first_controller_beats;
    }
  }
}

void Memory::Request(Cycle now) {
  // The list reader takes its beats itself.
  for (Reader& reader : std::span(readers_).first(static_cast<size_t>(ir::Stream::kLists)))
    reader.Unpack(setting_.beat);
  for (Port& port : ports_) {
    // The memory controller's bursts go first.
    if (!port.offered) {
      AskForLines(port, now);
      AskForStreams(port, now);
    } else {
      if (!Of(port.streams[port.turn]).Asks(now)) port.turn = NextAsking(port, now);
      if (port.channel.CanRead()) {
        port.channel.Read(now, port.offered->first, port.offered->second);
        port.offered.reset();
      }
    }
    port.earlier_promises[now % kLateness] = port.line_bits_promised;
  }
  Send(now);
}

void Memory::StartLines(Cycle pulse, const std::vector<Range>& shares) {
  for (size_t share = 0; Port & port : LinePorts()) port.lines.Start(pulse, shares[share++]);
}

bool Memory::HasLineRows(uint32_t rows) const {
  return std::ranges::all_of(std::span(ports_).last(setting_.masters.of_lines),
                             [&](const Port& port) { return port.line_bits_stored >= uint64_t{rows} * row_bits_; });
}

void Memory::TakeLine(uint32_t planes) {
  const uint32_t bits = planes * (row_bits_ / ir::kMostPlanes);
  for (Port& port : LinePorts()) {
    port.line_bits_stored -= bits;
    port.line_bits_promised -= bits;
  }
}

// The queue sees late what it has promised, and leaves room for a burst from each of those cycles.
void Memory::AskForLines(Port& port, Cycle now) {
  const ir::QueueFacts& queues = setting_.queues;
  const bool has_room = port.earlier_promises[now % kLateness] + kLateness * queues.burst * round_bits_ <=
                        uint64_t{queues.line_rows} * row_bits_;
  if (!port.lines.Offers(now) || !has_room || port.line_bursts == queues.line_bursts || !port.channel.CanRead()) return;
  const Range burst = port.lines.Take(now);
  port.channel.Read(now, ir::Stream::kLines, burst);
  port.line_bits_promised += burst.beats * round_bits_;
  ++port.line_bursts;
}

uint32_t Memory::NextAsking(const Port& port, Cycle now) const {
  return NextTurn(port.streams.size(), port.turn,
                  [&](uint32_t turn) { return readers_[static_cast<size_t>(port.streams[turn])].Asks(now); });
}

void Memory::AskForStreams(Port& port, Cycle now) {
  const uint32_t next = NextAsking(port, now);
  const ir::Stream stream = port.streams[port.turn];
  if (Of(stream).Asks(now)) {
    const Range burst = Of(stream).bursts.Take(now);
    port.offered = {stream, burst};
    Of(stream).promised += burst.beats;
    port.stream_beats += burst.beats;
  }
  port.turn = next;
  if (&port == ports_.data() && port.stream_beats == 0 &&
      std::ranges::any_of(port.streams, [&](ir::Stream each) { return Of(each).bursts.Offers(now); }))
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
  Channel& channel = ports_[setting_.masters.Of(ir::VertexStream(turn))].channel;
  if (!is_ready(turn) || !channel.CanWrite()) return;
  Writer& writer = writers_[writer_turn_ = turn];
  const Range burst = writer.bursts.Take(now);
  writer.unclaimed -= uint64_t{burst.beats} * setting_.beat.bits;
  port_is_free_ = now + burst.beats + 1;
  channel.Write(port_is_free_, burst);
  counts_.beats_written += burst.beats;
}

void Memory::Clear() {
  for (Reader& reader : readers_) reader.Clear();
  for (Port& port : ports_) {
    port.lines.Forget();
    port.line_bits_promised = port.line_bits_stored = 0;
  }
}

bool Memory::ReadsAreAnswered() const {
  return std::ranges::all_of(ports_, [](const Port& port) { return !port.offered && port.channel.ReadsAreAnswered(); });
}

bool Memory::WritersHaveRoom() const {
  return std::ranges::all_of(writers_, [&](const Writer& writer) {
    return writer.unclaimed < uint64_t{setting_.queues.writer_room} * std::max<int>(writer.stride, setting_.beat.bits);
  });
}

bool Memory::WritersAreIdle() const {
  return std::ranges::all_of(ports_, &Channel::WritesAreAnswered, &Port::channel) &&
         std::ranges::all_of(writers_, &Bursts::IsDone, &Writer::bursts);
}

}  // namespace edgemill::sim::cycles
