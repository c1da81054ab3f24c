#include "sim/board/model/taps.h"

#include <cstring>
#include <utility>

namespace edgemill::sim::model {
namespace {

uint32_t WordsOf(const Net& net) { return (net.size + 3) / 4; }
bool IsHigh(const Net& net) { return *static_cast<const uint8_t*>(net.bytes) != 0; }

// Says whether they have changed.
bool ReadNets(std::span<const Net> nets, uint32_t* words) {
  uint32_t changes = 0;
  const auto put = [&](uint32_t word) { changes |= std::exchange(*words++, word) ^ word; };
  for (const Net& net : nets) {
    if (net.size == 1) put(*static_cast<const uint8_t*>(net.bytes));
    if (net.size == 2) put(*static_cast<const uint16_t*>(net.bytes));
    for (uint32_t word = 0, at = 0; at + 4 <= net.size; at += 4) {
      std::memcpy(&word, static_cast<const char*>(net.bytes) + at, 4);
      put(word);
    }
  }
  return changes != 0;
}

}  // namespace

uint32_t Taps::Find(const char* name, uint32_t words) {
  const Net net = FindNet(name);
  if (net.bytes == nullptr || WordsOf(net) != words) return 0;
  nets_.push_back(net);
  return static_cast<uint32_t>(nets_.size());
}

void Taps::Add(Trigger trigger, std::span<const uint32_t> nets) {
  Tap& tap = taps_.emplace_back(Tap{trigger, {}, {static_cast<uint32_t>(taps_.size())}});
  for (const uint32_t number : nets)
    tap.sample.resize(tap.sample.size() + WordsOf(tap.nets.emplace_back(nets_.at(number - 1))));
  if (trigger == Trigger::kRest) rest_ = tap.nets.front();
}

bool Taps::Fires(Tap& tap) {
  const bool is_high = IsHigh(tap.nets[0]);
  if (!is_high && !tap.was_waiting) return false;
  const bool has_changed = ReadNets(tap.nets, &tap.sample[1]);
  const bool was_waiting =
      std::exchange(tap.was_waiting, tap.trigger == Trigger::kHandshake && is_high && !IsHigh(tap.nets[1]));
  return has_changed || !was_waiting;
}

void Taps::Sample(uint64_t cycle) {
  if (rest_.bytes == nullptr) return;
  const bool rested = std::exchange(rests_, IsHigh(rest_));
  if (rested && rests_) return;
  samples_.insert(samples_.end(), {kCycleMark, static_cast<uint32_t>(cycle), static_cast<uint32_t>(cycle >> 32)});
  for (Tap& tap : taps_) {
    if (rests_) tap.was_waiting = false;
    if (rests_ == (tap.trigger == Trigger::kRest) && Fires(tap))
      samples_.insert(samples_.end(), tap.sample.begin(), tap.sample.end());
  }
}

}  // namespace edgemill::sim::model
