#include "sim/cycles/walk.h"

namespace edgemill::sim::cycles {
namespace {

constexpr uint32_t kWordMarks = 64;
// In cycles: from the start to the scan; from a word's scan to its first visit; and from there through the queue and
// the next register to the visit's user.
constexpr Cycle kUntilScan = 3, kUntilWalked = 7, kUntilUsed = 3;
// The words that fit between the scan and the users' queues.
constexpr size_t kHeldWords = kUntilWalked + 2;

}  // namespace

void Walk::Start(Cycle pulse) {
  const Setting& setting = site_.setting;
  ranges_.clear();
  given_.clear();
  granules_.clear();
  drained_ = scanned_ = 0;
  if (!site_.launch.thin) return;
  const uint32_t first = (site_.launch.resumes ? site_.launch.window : 0) >> setting.granule_shift;
  const uint32_t end = std::min(site_.launch.window + setting.geometry.WindowSteps(), setting.steps);
  const uint32_t last = (end - 1) >> setting.granule_shift;
  for (uint32_t granule = first; granule <= last; ++granule) {
    if (site_.datapath.vertex_lanes.IsMarked(granule) || granule == last) granules_.push_back(granule);
  }
  next_word_ = first / kWordMarks;
  scans_from_ = pulse + kUntilScan;
}

void Walk::Cover(Bursts& bursts, Range whole, uint32_t stride) {
  ranges_.push_back({bursts, whole.address, (stride << site_.setting.granule_shift) / site_.setting.beat.bits});
}

void Walk::Tick(Cycle now) {
  size_t slowest = drained_;
  for (Ranges& ranges : ranges_) {
    Extend(now, ranges);
    slowest = std::min(slowest, ranges.taken);
  }
  // Beside its queue, each user holds two.
  if (words_.Has(now) && given_.size() <= slowest + site_.setting.queues.visits + 2) {
    given_.push_back(now);
    if (given_.size() == words_.Front()) words_.Pop();
  }
  if (now < scans_from_ || scanned_ == granules_.size() || words_.Size() == kHeldWords) return;
  const size_t before = scanned_;
  while (scanned_ < granules_.size() && granules_[scanned_] / kWordMarks == next_word_) ++scanned_;
  if (scanned_ > before) words_.Push(now + kUntilWalked, scanned_);
  ++next_word_;
}

void Walk::Extend(Cycle now, Ranges& ranges) const {
  const bool has_next = ranges.taken < given_.size() && given_[ranges.taken] + kUntilUsed <= now;
  const uint32_t next = has_next ? granules_[ranges.taken] : 0;
  if (has_next && (!ranges.waiting || ranges.waiting->end == next)) {
    ranges.waiting = {ranges.waiting ? ranges.waiting->first : next, next + 1};
    ++ranges.taken;
  } else if (ranges.waiting && ranges.bursts.IsDone()) {
    const auto [first, end] = *std::exchange(ranges.waiting, std::nullopt);
    ranges.bursts.Start(now + 1, {ranges.address + uint64_t{first} * ranges.granule_beats * site_.setting.beat.Bytes(),
                                  (end - first) * ranges.granule_beats});
  }
}

std::optional<uint32_t> Walk::NextVisit(Cycle now) const {
  if (drained_ == given_.size() || now < given_[drained_] + kUntilUsed) return std::nullopt;
  return granules_[drained_] << site_.setting.granule_shift;
}

bool Walk::HasStartedAllRanges() const {
  return std::ranges::all_of(ranges_, [&](const Ranges& r) { return r.taken == granules_.size() && !r.waiting; });
}

}  // namespace edgemill::sim::cycles
