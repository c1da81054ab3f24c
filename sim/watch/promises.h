// Checks of what one module does with its streams. Each gives its complaint, to follow the module's name, or nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/watch/tap.h"

namespace edgemill::sim {

using Complaint = std::optional<std::string>;

struct ProbedField {
  std::string name;
  int bits = 1;  // In each lane.
  int lanes = 1;
  Probe probe;
};

// An item that waits stays as it is.
class HandshakeCheck {
 public:
  // While one of `excuses` is high, the module may drop what it holds.
  HandshakeCheck(std::vector<ProbedField> fields, std::vector<Probe> excuses, uint32_t words)
      : fields_(std::move(fields)), excuses_(std::move(excuses)), held_(words) {}

  // The sample begins with the valid and the ready.
  Complaint See(uint64_t cycle, const uint32_t* sample);
  void Forget() { waiting_since_.reset(); }
  std::optional<uint64_t> WaitingSince() const { return waiting_since_; }

 private:
  const std::vector<ProbedField> fields_;
  const std::vector<Probe> excuses_;
  std::vector<uint32_t> held_;
  std::optional<uint64_t> waiting_since_;
};

// As rtlgen::Passage has it.
class PassageCheck {
 public:
  struct Side {
    std::vector<ProbedField> kept;
    std::optional<ProbedField> marks;  // Of the lanes, if each keeps an order of its own.
  };

  PassageCheck(Side in, Side out, std::optional<uint64_t> latency);

  Complaint Take(uint64_t cycle, const uint32_t* sample);
  Complaint Give(uint64_t cycle, const uint32_t* sample);
  void Forget();

  struct Debt {
    size_t items = 0;
    uint64_t since = 0;
  };
  // What it has taken and not yet given.
  Debt Owed() const;

 private:
  // A ring of items. Each is its cycle's two words, and then its kept fields: in a lane, a word for each.
  class Queue {
   public:
    explicit Queue(size_t field_words) : stride_(2 + field_words), words_(stride_) {}

    size_t Size() const { return pushed_ - popped_; }
    // Returns where its fields go.
    uint32_t* Push(uint64_t cycle);
    uint64_t FirstCycle() const { return uint64_t{First()[-1]} << 32 | First()[-2]; }
    const uint32_t* First() const { return &words_[(popped_ & (capacity_ - 1)) * stride_] + 2; }
    void Pop() { ++popped_; }
    void Clear() { popped_ = pushed_; }

   private:
    size_t stride_, capacity_ = 1, pushed_ = 0, popped_ = 0;
    std::vector<uint32_t> words_;
  };

  Complaint GiveLane(const uint32_t* sample, int lane);

  const Side in_, out_;
  const std::optional<uint64_t> latency_;
  std::vector<Queue> queues_;
};

// What module 11 needs of module 10: a bank is read at one slot, which one lane gives it.
class BankCheck {
 public:
  BankCheck(ProbedField slots, Probe granted, Probe leads, int bank_bits)
      : slots_(std::move(slots)), granted_(granted), leads_(leads), leader_(size_t{1} << bank_bits) {}

  Complaint See(const uint32_t* sample);

 private:
  const ProbedField slots_;
  const Probe granted_, leads_;
  std::vector<int> leader_;  // By bank. It may be an earlier cycle's.
};

}  // namespace edgemill::sim
