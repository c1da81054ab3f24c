#include "api/workbench/profile.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/walk.h"

namespace edgemill::api {
namespace {

constexpr size_t kMostStretches = 1024;

template <typename T>
T& Grown(std::vector<T>& items, size_t index) {
  if (index >= items.size()) items.resize(index + 1);
  return items[index];
}

void Add(const host::Execution& gain, Profile::Loop& loop) {
  host::Counters& sum = loop.counters;
  sum.cycles.compute += gain.counters.cycles.compute;
  sum.cycles.total += gain.counters.cycles.compute;
  sum.bytes_read += gain.counters.bytes_read;
  sum.bytes_written += gain.counters.bytes_written;
  for (size_t module = 0; module < sum.modules.size(); ++module) {
    sum.modules[module].busy += gain.counters.modules[module].busy;
    sum.modules[module].blocked += gain.counters.modules[module].blocked;
  }
  loop.edges += gain.results.edges_processed;
}

}  // namespace

std::string_view Name(Profile::Kind kind) {
  static constexpr std::array kNames{"repeat", "sweep", "errand"};
  return kNames.at(static_cast<size_t>(kind));
}

Profiler::Profiler(const ir::Dataflow& design) : design_(design), readouts_(design.host.readouts.size()) {
  using enum Profile::Kind;
  std::map<const ir::Loop*, size_t> row_of_loop;
  for (const ir::Itinerary::Stop& stop : counter_.Itinerary().Stops()) {
    std::vector<size_t>& rows = rows_.emplace_back();
    const auto depth = [&] { return static_cast<uint32_t>(rows.size()); };
    for (const auto& [loop, first_stop] : stop.loops) {
      if (row_of_loop.try_emplace(loop, profile_.loops.size()).second)
        profile_.loops.push_back({kRepeat, loop->where, depth()});
      rows.push_back(row_of_loop.at(loop));
    }
    profile_.loops.push_back({stop.sweep != nullptr ? kSweep : kErrand, stop.where, depth()});
    rows.push_back(profile_.loops.size() - 1);
    for (const size_t row : rows) profile_.loops[row].has_errands |= stop.sweep == nullptr;
  }
}

void Profiler::See(const sim::Launch& launch) {
  Charge(launch.readouts);
  const ir::Position before = counter_.Position();
  counter_.See(launch);
  iteration_.reset();
  const std::optional<uint32_t> stop = counter_.Task()->serves;
  if (!stop) return;
  // A position holds two numbers for each loop around the stop, and then the stop.
  const ir::Position& now = counter_.Position();
  const auto same = static_cast<size_t>(std::ranges::mismatch(before, now).in2 - now.begin());
  for (size_t level = same / 2; same < now.size() && level < rows_[*stop].size(); ++level)
    ++profile_.loops[rows_[*stop][level]].runs;
  const auto counts = [](const ir::Itinerary::Around& around) { return ir::IsInnermost(*around.loop); };
  if (std::ranges::none_of(counter_.Itinerary().Stops()[*stop].loops, counts)) return;
  const auto& readouts = design_.host.readouts;
  iteration_ =
      launch
          .readouts[std::ranges::find(readouts, ir::Readout::Role::kIterations, &ir::Readout::role) - readouts.begin()];
  if (std::exchange(last_counted_, iteration_) != iteration_) ++StretchOf(*iteration_).iterations;
}

void Profiler::See(const sim::Written& written) {
  profile_.has_frontier = true;
  ir::Bits& value = Grown(Grown(values_, written.property), written.vertex);
  if (std::exchange(value, written.bits) == written.bits || !iteration_) return;
  const auto stamp = static_cast<uint32_t>(*iteration_ + 1);
  if (std::exchange(Grown(changed_in_, written.vertex), stamp) != stamp) ++StretchOf(*iteration_).frontier;
}

void Profiler::Charge(const std::vector<uint64_t>& readouts) {
  host::Outcome gains;
  for (size_t index = 0; index < readouts.size(); ++index) {
    const bool is_counter = design_.host.readouts[index].role >= ir::Readout::Role::kLoadCycles;
    gains.readouts.push_back(is_counter ? readouts[index] - std::exchange(readouts_[index], readouts[index]) : 0);
  }
  host::Execution gain = host::ReadOut(std::move(gains), design_);
  gain.counters.cycles.compute += std::exchange(idle_cycles_, 0);
  if (counter_.Task() == nullptr || !counter_.Task()->serves) {
    idle_cycles_ = gain.counters.cycles.compute;
    return;
  }
  for (const size_t row : rows_[*counter_.Task()->serves]) Add(gain, profile_.loops[row]);
  if (!iteration_) return;
  Profile::Stretch& stretch = StretchOf(*iteration_);
  stretch.cycles += gain.counters.cycles.compute;
  stretch.edges += gain.results.edges_processed;
}

Profile::Stretch& Profiler::StretchOf(uint64_t iteration) {
  for (; iteration / profile_.stride >= kMostStretches; profile_.stride *= 2) {
    std::vector<Profile::Stretch> joined;
    for (size_t index = 0; const Profile::Stretch& half : profile_.stretches) {
      Profile::Stretch& whole = Grown(joined, index++ / 2);
      whole = {whole.iterations + half.iterations, whole.cycles + half.cycles, whole.edges + half.edges,
               whole.frontier + half.frontier};
    }
    profile_.stretches = std::move(joined);
  }
  return Grown(profile_.stretches, iteration / profile_.stride);
}

Profile Profiler::Finish(const std::vector<uint64_t>& readouts) && {
  Charge(readouts);
  return std::move(profile_);
}

}  // namespace edgemill::api
