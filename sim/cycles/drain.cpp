#include "sim/cycles/drain.h"

namespace edgemill::sim::cycles {
namespace {

bool HasStream(uint32_t streams, uint32_t stream) { return (streams >> stream & 1) != 0; }

}  // namespace

Drain::Drain(Site& site)
    : site_(site),
      run_range_{site.setting.buffers.Address(Setting::kBlocks, ir::kNoDirection, site.engine),
                 site.setting.buffers.Size(Setting::kBlockBeats, ir::kNoDirection, site.engine)},
      runs_(host::UnpackRecords(site.setting.buffers.At(run_range_.address),
                                ir::DrainRun{static_cast<int>(site.setting.geometry.vertex_lanes)})) {}

std::vector<uint32_t> Drain::TileSlots() const {
  std::vector<uint32_t> firsts;
  for (uint32_t step = 0; const ir::DrainRun& run : runs_) {
    if (run.opens) firsts.push_back(step * site_.setting.geometry.vertex_lanes);
    step += run.steps;
  }
  return firsts;
}

void Drain::Fetch(Cycle pulse) {
  site_.memory.Of(ir::Stream::kRuns).bursts.Start(pulse, run_range_);
  next_run_ = 0;
}

Range Drain::WholeRange(uint32_t stream, bool is_read) const {
  const Buffers& buffers = site_.setting.buffers;
  if (stream > 0)
    return {buffers.Address(Setting::kStates, stream - 1, site_.engine),
            buffers.Size(Setting::kStateBeats, stream - 1)};
  return {is_read || site_.launch.saves ? site_.launch.pointers[site_.engine].column
                                        : buffers.Address(Setting::kValues, site_.launch.WrittenHalf(), site_.engine),
          buffers.Size(Setting::kWordBeats)};
}

void Drain::Start(Cycle pulse) {
  is_running_ = true;
  number_ = tiles_closed_ = 0;
  done_at_ = kNever;
  walk_.Start(pulse);
  const auto cover = [&](auto& user, uint32_t stream, bool is_read) {
    if (site_.launch.thin) return walk_.Cover(user.bursts, WholeRange(stream, is_read), user.stride);
    // em_visit_ranges has a register.
    user.bursts.Start(pulse + (site_.setting.has_frontier && stream > 0 ? 1 : 0), WholeRange(stream, is_read));
  };
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream) {
    if (HasStream(site_.setting.Reads(), stream)) cover(site_.memory.VertexReader(stream), stream, true);
    if (HasStream(site_.setting.Writes(), stream)) cover(site_.memory.VertexWriter(stream), stream, false);
  }
}

Doing Drain::Tick(Cycle now) {
  if (updating_.Has(now)) Leave(now, updating_.Pop());
  if (!site_.launch.thin) return StepThroughRuns(now);
  walk_.Tick(now);
  return is_running_ ? StepThroughVisits(now) : std::nullopt;
}

bool Drain::TakesVertexData() {
  const uint32_t reads = site_.setting.Reads();
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream) {
    if (HasStream(reads, stream) && !site_.memory.VertexReader(stream).HasItem()) return false;
  }
  if (site_.setting.Writes() != 0 && !site_.memory.WritersHaveRoom()) return false;
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream) {
    if (HasStream(reads, stream)) site_.memory.VertexReader(stream).TakeItem();
  }
  ++site_.counts.steps;
  return true;
}

void Drain::NextRun() {
  site_.memory.Of(ir::Stream::kRuns).TakeItem();
  if (++next_run_ == runs_.size()) next_run_ = 0;
  stepped_ = 0;
}

Doing Drain::StepThroughRuns(Cycle now) {
  if (!site_.memory.Of(ir::Stream::kRuns).HasItem()) return is_running_ ? host::Cause::kVertexMemory : Doing();
  const ir::DrainRun& run = runs_[next_run_];
  if (run.steps == 0) return NextRun(), std::nullopt;
  const Launch& launch = site_.launch;
  const bool waits =
      launch.reads_edges && run.opens && stepped_ == 0 && (launch.tiles == 0 || tiles_closed_ < launch.tiles);
  if (!is_running_ || site_.drain_yields || (waits && !site_.landed.Has(now))) return std::nullopt;
  if (!TakesVertexData()) return host::Cause::kVertexMemory;

  if (waits) site_.landed.Pop();
  const bool is_final = ++stepped_ == run.steps;
  is_running_ = !(is_final && run.last);
  updating_.Push(now + site_.latencies.step_to_update, {number_++, run.ends, waits, !is_running_});
  if (is_final && run.closes) {
    site_.buffer_is_free[run.buffer] = now + 2;  // The drain and the sequencer each have a register.
    ++tiles_closed_;
  }
  if (is_final) NextRun();
  return host::Cause::kUpdates;
}

Doing Drain::StepThroughVisits(Cycle now) {
  const std::optional<uint32_t> first = walk_.NextVisit(now);
  if (!first) return std::nullopt;
  if (!TakesVertexData()) return host::Cause::kVertexMemory;
  const uint32_t step = *first + stepped_;
  if (++stepped_ == 1U << site_.setting.granule_shift) {
    is_running_ = !walk_.TakeVisit();
    stepped_ = 0;
  }
  updating_.Push(now + site_.latencies.step_to_update, {step, UINT32_MAX, false, !is_running_});
  return host::Cause::kUpdates;
}

void Drain::Leave(Cycle now, Step step) {
  site_.datapath.Add(step);
  if (site_.launch.writes_cache && !site_.setting.is_partitioned) ++site_.counts.source_writes;
  for (uint32_t stream = 0; stream < ir::kVertexStreams; ++stream) {
    Writer& writer = site_.memory.VertexWriter(stream);
    if (HasStream(site_.setting.Writes(), stream)) writer.unclaimed += writer.stride;
  }
  if (step.is_last) done_at_ = now + site_.latencies.update_to_done;
}

}  // namespace edgemill::sim::cycles
