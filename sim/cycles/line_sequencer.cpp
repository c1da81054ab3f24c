#include "sim/cycles/line_sequencer.h"

namespace edgemill::sim::cycles {
namespace {

using CommandKind = ir::LineCommand::Kind;

// The link to the source loader holds so many.
constexpr size_t kWaitingLoads = 2;

uint32_t FirstBeat(const ir::LineCommand& load) { return load.destination_row << 16 | load.source_row; }

}  // namespace

LineSequencer::LineSequencer(Site& site, std::vector<uint32_t> tile_slots)
    : site_(site), tile_slots_(std::move(tile_slots)) {}

void LineSequencer::Fetch(Cycle pulse) {
  const Launch::Pointers& pointers = site_.launch.pointers[site_.engine];
  site_.memory.Of(ir::Stream::kCommands).bursts.Start(pulse, pointers.commands);
  site_.memory.Of(ir::Stream::kWeights).bursts.Start(pulse, pointers.weights);
  site_.memory.StartLines(pulse, pointers.lines);
  commands_ = host::UnpackRecords<ir::LineCommand>(site_.setting.buffers.At(pointers.commands.address));
  site_.datapath.decoder.Open(pointers);
  next_ = 0;
}

void LineSequencer::Start() {
  is_running_ = site_.launch.reads_edges;
  tiles_closed_ = 0;
}

Doing LineSequencer::Tick(Cycle now) {
  if (site_.setting.is_partitioned) LoadSources(now);
  if (!site_.memory.Of(ir::Stream::kCommands).HasItem()) return is_running_ ? host::Cause::kEdgeMemory : Doing();
  const ir::LineCommand& command = commands_[next_];
  if (command.kind == CommandKind::kPadding) return Finish(), std::nullopt;
  if (!is_running_) return std::nullopt;
  if (command.kind == CommandKind::kLoad) {
    if (AskForSources(now, command)) Finish();
  } else if (command.kind != CommandKind::kAwait) {
    return IssueLine(now, command);
  } else if (site_.inboxes[site_.engine].filled.Passes(now)) {
    source_row_ = loaded_rows_.front();
    loaded_rows_.pop_front();
    Finish();
  }
  return host::Cause::kSources;
}

void LineSequencer::Finish() {
  site_.memory.Of(ir::Stream::kCommands).TakeItem();
  if (commands_[next_].last) is_running_ = false;
  if (++next_ == commands_.size()) next_ = 0;
}

Doing LineSequencer::IssueLine(Cycle now, const ir::LineCommand& command) {
  Reader& weights = site_.memory.Of(ir::Stream::kWeights);
  const bool opens = command.opens && issued_ == 0;
  if (opens && now < site_.buffer_is_free[command.buffer]) return std::nullopt;
  if (site_.launch.reads_weights && !weights.HasItem()) return host::Cause::kEdgeMemory;
  site_.lines_are_low = site_.setting.is_partitioned && !site_.memory.HasLineRows(site_.setting.queues.line_rows / 2);
  if (!site_.memory.HasLineRows(1)) return ++site_.counts.lines_blocked, host::Cause::kEdgeMemory;

  if (opens) site_.buffer_is_free[command.buffer] = kNever;
  if (site_.launch.reads_weights) weights.TakeItem();
  site_.memory.TakeLine(ir::kLeastPlanes + command.extra_planes);
  ++site_.counts.lines;
  // Only idle lines follow the last tile.
  const uint32_t first_slot = tiles_closed_ < tile_slots_.size() ? tile_slots_[tiles_closed_] : 0;
  site_.datapath.Add(Datapath::OrderedLine{&command, source_row_, first_slot});
  if (++issued_ < command.count) return host::Cause::kLines;

  issued_ = 0;
  if (command.closes) {
    site_.landed.Push(now + site_.latencies.line_to_drain);
    if (++tiles_closed_ == site_.launch.tiles) is_running_ = false;
  }
  Finish();
  return host::Cause::kLines;
}

bool LineSequencer::AskForSources(Cycle now, const ir::LineCommand& command) {
  if (loads_.Size() == kWaitingLoads) return false;
  loads_.Push(now + 1, command);
  const uint32_t row_bits = site_.memory.Of(ir::Stream::kSources).stride;
  loaded_rows_.push_back(static_cast<uint32_t>(uint64_t{FirstBeat(command)} * site_.setting.beat.bits / row_bits));
  for (uint32_t other = 0; other < site_.inboxes.size(); ++other) {
    site_.inboxes[other].released.Arrive(site_.engine,
                                         now + site_.latencies.line_to_read + site_.latencies.to[other].released);
  }
  return true;
}

void LineSequencer::LoadSources(Cycle now) {
  const Setting& setting = site_.setting;
  Reader& sources = site_.memory.Of(ir::Stream::kSources);
  if (rows_left_ == 0) {
    if (!loads_.Has(now)) return;
    const ir::LineCommand load = loads_.Pop();
    rows_left_ = load.count;
    const uint64_t generation = setting.buffers.Address(Setting::kValues, site_.launch.half, site_.engine);
    sources.bursts.Start(now + 1, {generation + uint64_t{FirstBeat(load)} * setting.beat.Bytes(),
                                   static_cast<uint32_t>(uint64_t{load.count} * sources.stride / setting.beat.bits)});
  } else if (!is_sending_) {
    is_sending_ = site_.inboxes[site_.engine].released.Passes(now);
  } else if (sources.HasItem()) {
    sources.TakeItem();
    ++site_.counts.source_writes;
    is_sending_ = --rows_left_ > 0;
    // The loader and the store each have a register.
    for (uint32_t other = 0; !is_sending_ && other < site_.inboxes.size(); ++other)
      site_.inboxes[other].filled.Arrive(site_.engine, now + 2 + site_.latencies.to[other].sources);
  }
}

}  // namespace edgemill::sim::cycles
