#pragma once

#include "sim/cycles/channel.h"
#include "sim/cycles/streams.h"

namespace edgemill::sim::cycles {

// What an engine has done since the run began.
struct Counts {
  uint64_t beats_read = 0, line_beats_read = 0, beats_written = 0, held_back = 0;
  uint64_t lines = 0, lines_blocked = 0, lookups = 0, steps = 0, source_writes = 0;
};

// The modules of an engine that face memory: the memory controller, the line queue and the column writer.
class Memory {
 public:
  Memory(const Setting& setting, Counts& counts);

  // Begin and end each cycle.
  void Receive(Cycle now);
  void Request(Cycle now);

  Reader& Of(ir::Stream stream) { return readers_[static_cast<size_t>(stream)]; }
  // Of the words, the variables and the constants.
  Reader& VertexReader(uint32_t stream) { return readers_[static_cast<size_t>(ir::Stream::kWords) + stream]; }
  Writer& VertexWriter(uint32_t stream) { return writers_[stream]; }

  void StartLines(Cycle pulse, Range range) { lines_.Start(pulse, range); }
  bool HasLine() const { return line_bits_stored_ >= row_bits_; }
  void TakeLine(uint32_t planes);

  // Drops all that is held or asked for. It must be repeated until the reads are answered.
  void Clear();
  bool ReadsAreAnswered() const { return !offered_ && channel_.ReadsAreAnswered(); }
  bool WritersHaveRoom() const;
  bool WritersAreIdle() const;

 private:
  void AskForLines(Cycle now);
  uint32_t NextAsking(Cycle now) const;
  void AskForStreams(Cycle now);
  void Send(Cycle now);

  const Setting& setting_;
  Counts& counts_;
  Channel channel_;
  std::vector<Reader> readers_;
  uint32_t turn_ = 0;
  std::optional<std::pair<ir::Stream, Range>> offered_;  // To the bridge.

  Bursts lines_;
  const uint32_t row_bits_;
  uint64_t line_bits_promised_ = 0, line_bits_stored_ = 0;
  static constexpr Cycle kLateness = 3;
  std::array<uint64_t, kLateness> earlier_promises_{};
  uint32_t line_bursts_ = 0, stream_beats_ = 0;  // On their way.

  std::vector<Writer> writers_;
  uint32_t writer_turn_ = 0;
  Cycle port_is_free_ = 0;
};

}  // namespace edgemill::sim::cycles
