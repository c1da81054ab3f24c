#include "sim/watch/promises.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace edgemill::sim {
namespace {

// Of a wide field, the first lane that differs, or else its first 64 bits that do.
std::string Change(const ProbedField& field, const uint32_t* before, const uint32_t* after) {
  const Probe whole{0, field.probe.words};
  const bool by_lane = field.lanes > 1 && field.bits > 1;
  const int width = by_lane ? field.bits : field.bits * field.lanes;
  for (int low = 0, bits = 0; low < field.bits * field.lanes; low += bits) {
    bits = std::min(64, width - low % width);
    const ir::Bits was = whole.Bits(before, low, bits), is = whole.Bits(after, low, bits);
    if (was == is) continue;
    return fmt::format("`{}`{}{} from 'h{:x} to 'h{:x}", field.name,
                       by_lane ? fmt::format(" of lane {}", low / width) : "",
                       width > 64 ? fmt::format(", bits {} to {},", low % width, low % width + bits - 1) : "", was, is);
  }
  return fmt::format("`{}`", field.name);
}

template <typename Visit>
Complaint ForEachLane(ir::Bits lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) {
    if (Complaint complaint = visit(std::countr_zero(lanes))) return complaint;
  }
  return std::nullopt;
}

uint32_t InLane(const ProbedField& field, const uint32_t* sample, int lane) {
  return static_cast<uint32_t>(field.probe.Bits(sample, lane * field.bits, field.bits));
}

}  // namespace

Complaint HandshakeCheck::See(uint64_t cycle, const uint32_t* sample) {
  const bool is_valid = sample[0] != 0, is_ready = sample[1] != 0;
  if (std::ranges::any_of(excuses_, [&](const Probe& excuse) { return excuse.IsHigh(sample); })) {
    Forget();
    return std::nullopt;
  }
  if (waiting_since_ && !is_valid)
    return fmt::format("withdrew an item that had waited for ready since cycle {}", *waiting_since_);
  if (waiting_since_ && !std::equal(held_.begin() + 2, held_.end(), sample + 2)) {
    for (const ProbedField& field : fields_) {
      if (std::ranges::equal(field.probe.Words(sample), field.probe.Words(held_.data()))) continue;
      return fmt::format("changed {} in an item that had waited for ready since cycle {}",
                         Change(field, &held_[field.probe.first], sample + field.probe.first), *waiting_since_);
    }
  }
  if (!is_valid || is_ready) {
    Forget();
  } else if (!waiting_since_) {
    waiting_since_ = cycle;
    std::copy_n(sample, held_.size(), held_.begin());
  }
  return std::nullopt;
}

uint32_t* PassageCheck::Queue::Push(uint64_t cycle) {
  if (Size() == capacity_) {
    // With a copy of itself behind it, the ring has each item at its new place.
    words_.resize(2 * words_.size());
    std::copy_n(words_.begin(), capacity_ * stride_, words_.begin() + static_cast<ptrdiff_t>(capacity_ * stride_));
    capacity_ *= 2;
  }
  uint32_t* item = &words_[(pushed_++ & (capacity_ - 1)) * stride_];
  item[0] = static_cast<uint32_t>(cycle);
  item[1] = static_cast<uint32_t>(cycle >> 32);
  return item + 2;
}

PassageCheck::PassageCheck(Side in, Side out, std::optional<uint64_t> latency)
    : in_(std::move(in)), out_(std::move(out)), latency_(latency) {
  size_t words = 0;
  for (const ProbedField& field : in_.kept) words += in_.marks ? 1 : field.probe.words;
  queues_.assign(in_.marks ? in_.marks->lanes : 1, Queue(words));
}

Complaint PassageCheck::Take(uint64_t cycle, const uint32_t* sample) {
  if (in_.marks) {
    return ForEachLane(in_.marks->probe.Value(sample), [&](int lane) {
      uint32_t* word = queues_[lane].Push(cycle);
      for (const ProbedField& field : in_.kept) *word++ = InLane(field, sample, lane);
      return Complaint();
    });
  }
  Queue& queue = queues_.front();
  uint32_t* word = queue.Push(cycle);
  for (const ProbedField& field : in_.kept) {
    for (const uint32_t value : field.probe.Words(sample)) *word++ = value;
  }
  if (!latency_ || cycle <= queue.FirstCycle() + *latency_) return std::nullopt;
  return fmt::format("has given nothing for the item that it took in cycle {}, where other modules count on {} cycles",
                     queue.FirstCycle(), *latency_);
}

Complaint PassageCheck::Give(uint64_t cycle, const uint32_t* sample) {
  if (out_.marks) return ForEachLane(out_.marks->probe.Value(sample), [&](int lane) { return GiveLane(sample, lane); });
  Queue& queue = queues_.front();
  if (queue.Size() == 0) return "gave more items than it has taken";
  if (latency_ && cycle != queue.FirstCycle() + *latency_)
    return fmt::format("took {} cycles over an item, where other modules count on {}", cycle - queue.FirstCycle(),
                       *latency_);
  for (const uint32_t* taken = queue.First(); const ProbedField& field : out_.kept) {
    uint32_t changes = 0;
    for (const uint32_t value : field.probe.Words(sample)) changes |= *taken++ ^ value;
    if (changes == 0) continue;
    return fmt::format("changed {} in the item that it took in cycle {}, or else lost, repeated or reordered an item",
                       Change(field, taken - field.probe.words, sample + field.probe.first), queue.FirstCycle());
  }
  queue.Pop();
  return std::nullopt;
}

Complaint PassageCheck::GiveLane(const uint32_t* sample, int lane) {
  Queue& queue = queues_[lane];
  if (queue.Size() == 0)
    return fmt::format("marked lane {} in `{}`, though that lane had nothing waiting", lane, out_.marks->name);
  for (const uint32_t* taken = queue.First(); const ProbedField& field : out_.kept) {
    if (const uint32_t given = InLane(field, sample, lane); given != *taken++) {
      return fmt::format("gave 'h{:x} in `{}` of lane {}, where the next to give was 'h{:x}, from cycle {}", given,
                         field.name, lane, taken[-1], queue.FirstCycle());
    }
  }
  queue.Pop();
  return std::nullopt;
}

void PassageCheck::Forget() { std::ranges::for_each(queues_, &Queue::Clear); }

PassageCheck::Debt PassageCheck::Owed() const {
  Debt debt{0, UINT64_MAX};
  for (const Queue& queue : queues_) {
    if (queue.Size() > 0) debt = {debt.items + queue.Size(), std::min(debt.since, queue.FirstCycle())};
  }
  return debt;
}

Complaint BankCheck::See(const uint32_t* sample) {
  const ir::Bits granted = granted_.Value(sample), leads = leads_.Value(sample);
  const auto slot = [&](int lane) { return InLane(slots_, sample, lane); };
  const auto bank = [&](int lane) { return slot(lane) & (leader_.size() - 1); };
  ForEachLane(leads, [&](int lane) {
    leader_[bank(lane)] = lane;
    return Complaint();
  });
  return ForEachLane(granted | leads, [&](int lane) -> Complaint {
    const int leader = leader_[bank(lane)];
    const auto has = [](ir::Bits lanes, int one) { return (lanes >> one & 1) != 0; };
    if (!has(granted, lane)) return fmt::format("let lane {} lead, though it is not granted", lane);
    if (leader == lane && has(leads, lane)) return std::nullopt;
    if (!has(leads, leader) || bank(leader) != bank(lane))
      return fmt::format("granted lane {}, but no lane leads its bank, {}", lane, bank(lane));
    if (slot(leader) != slot(lane))
      return fmt::format("granted lanes {} and {}, which want different rows of bank {}", std::min(lane, leader),
                         std::max(lane, leader), bank(lane));
    if (has(leads, lane)) return fmt::format("let both lane {} and lane {} lead bank {}", lane, leader, bank(lane));
    return std::nullopt;
  });
}

}  // namespace edgemill::sim
