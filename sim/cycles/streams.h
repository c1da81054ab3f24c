// How much of each stream is asked for, on its way or at hand. What it holds is read straight from the image.
#pragma once

#include <bitset>

#include "sim/cycles/delays.h"
#include "sim/cycles/launch.h"
#include "target/target.h"

namespace edgemill::sim::cycles {

// em_range_bursts.
class Bursts {
 public:
  Bursts(target::Beat beat, uint32_t longest, bool repeats)
      : beat_bytes_(beat.Bytes()), longest_(longest), repeats_(repeats) {}

  void Start(Cycle pulse, Range range) {
    whole_ = left_ = range;
    offered_from_ = range.beats == 0 ? kNever : pulse + (repeats_ ? 2 : 1);
  }
  void Forget() { offered_from_ = kNever; }

  bool Offers(Cycle now) const { return offered_from_ <= now; }
  bool IsDone() const { return offered_from_ == kNever; }
  Range Next() const {
    return {left_.address,
            std::min(left_.beats, longest_ - static_cast<uint32_t>(left_.address / beat_bytes_ % longest_))};
  }
  Range Take(Cycle now) {
    const Range burst = Next();
    left_ = {left_.address + uint64_t{burst.beats} * beat_bytes_, left_.beats - burst.beats};
    if (left_.beats == 0) repeats_ ? Start(now, whole_) : Forget();
    return burst;
  }

 private:
  uint32_t beat_bytes_, longest_;
  bool repeats_;
  Range whole_, left_;
  Cycle offered_from_ = kNever;
};

// em_stream_reader, with its queue in the memory controller.
struct Reader {
  Bursts bursts;
  uint32_t most_promised, stride;
  uint32_t promised = 0, stored = 0;  // Beats.
  uint32_t unpacked = 0;              // Bits.
  bool keeps_beat = false;
  // Bit n is set if a beat was given up n cycles ago. The news passes three registers on its way to `promised`.
  std::bitset<4> freed;

  bool Asks(Cycle now) const { return bursts.Offers(now) && promised <= most_promised; }
  void TakeBeat() { --promised, --stored; }
  void Clear() {
    bursts.Forget();
    promised = stored = unpacked = 0;
    keeps_beat = false;
    freed.reset();
  }

  // It holds two items. A beat keeps its place in the queue until no further item ends in it.
  void Unpack(target::Beat beat) {
    if (!keeps_beat && stored > 0 && unpacked < 2 * stride) --stored, unpacked += beat.bits, keeps_beat = true;
    freed <<= 1;
    if (keeps_beat && unpacked < 3 * stride) freed.set(0), keeps_beat = false;
    if (freed[3]) --promised;
  }
  bool HasItem() const { return unpacked >= stride; }
  void TakeItem() { unpacked -= stride; }
};

// em_stream_writer.
struct Writer {
  Bursts bursts;
  uint32_t stride;
  uint64_t unclaimed = 0;  // Bits that are in no burst yet.
};

}  // namespace edgemill::sim::cycles
