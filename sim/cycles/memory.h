#pragma once

#include "sim/cycles/channel.h"
#include "sim/cycles/streams.h"

namespace edgemill::sim::cycles {

// What an engine has done since the run began.
struct Counts {
  uint64_t beats_read = 0, beats_written = 0, first_controller_beats = 0, held_back = 0;
  uint64_t lines = 0, lines_blocked = 0, lookups = 0, steps = 0, source_writes = 0;
};

// The modules of an engine that face memory: the memory controllers, the line queue and the column writer.
class Memory {
 public:
  Memory(const Setting& setting, uint32_t engine, target::MemoryTiming& timing, Counts& counts);

  // Begin and end each cycle.
  void Receive(Cycle now);
  void Request(Cycle now);

  Reader& Of(ir::Stream stream) { return readers_[static_cast<size_t>(stream)]; }
  // Of the words, the variables and the constants.
  Reader& VertexReader(uint32_t stream) { return Of(ir::VertexStream(stream)); }
  Writer& VertexWriter(uint32_t stream) { return writers_[stream]; }

  void StartLines(Cycle pulse, const std::vector<Range>& shares);
  bool HasLineRows(uint32_t rows) const;
  void TakeLine(uint32_t planes);

  // Drops all that is held or asked for. It must be repeated until the reads are answered.
  void Clear();
  bool ReadsAreAnswered() const;
  bool WritersHaveRoom() const;
  bool WritersAreIdle() const;

 private:
  static constexpr Cycle kLateness = 3;

  // A master, with its memory controller and its share of the lines, if it has one.
  struct Port {
    Channel channel;
    Bursts lines;
    std::vector<ir::Stream> streams;
    uint32_t turn = 0;                                    // Among those.
    std::optional<std::pair<ir::Stream, Range>> offered;  // To the bridge.
    uint32_t line_bursts = 0, stream_beats = 0;           // On their way.
    // As em_line_queue counts them: a beat stands for one of every share.
    uint64_t line_bits_promised = 0, line_bits_stored = 0;
    std::array<uint64_t, kLateness> earlier_promises{};
  };

  std::span<Port> LinePorts() { return std::span(ports_).last(setting_.masters.of_lines); }
  void AskForLines(Port& port, Cycle now);
  uint32_t NextAsking(const Port& port, Cycle now) const;
  void AskForStreams(Port& port, Cycle now);
  void Send(Cycle now);

  const Setting& setting_;
  Counts& counts_;
  std::vector<Reader> readers_;
  std::vector<Port> ports_;
  const uint32_t row_bits_;
  const uint64_t round_bits_;  // Of a beat from each share.

  std::vector<Writer> writers_;
  uint32_t writer_turn_ = 0;
  Cycle port_is_free_ = 0;
};

}  // namespace edgemill::sim::cycles
