#pragma once

#include <string>
#include <vector>

#include "edgemill/ir/dataflow/dataflow.h"
#include "edgemill/ir/kernel.h"
#include "edgemill/ir/program.h"

namespace edgemill::ir {

// The fields of one accumulator. Every reduction of a pass has fields of its own, and passes that reduce by the same
// function share them, so the accumulator needs no multiplexer.
class ReductionSlots {
 public:
  // Float32 sums are carried in `sum_type`.
  ReductionSlots(const Expressions& source, Type sum_type) : source_(source), sum_type_(sum_type) {}

  // The first field of each of one pass's reductions.
  std::vector<uint32_t> Allocate(const std::vector<Reducer>& reducers);

  enum class Form : uint8_t { kNarrow, kWide };

  const Bus& Fields(Form form) const { return form == Form::kWide ? wide_ : narrow_; }
  std::vector<SizedBits> Identity(Form form) const;
  Bits IdentityOf(uint32_t field) const { return identity_[field]; }

  // Every field's function, applied to two sets of fields in `nodes`.
  std::vector<NodeId> Combine(Form form, Expressions& nodes, const std::vector<NodeId>& left,
                              const std::vector<NodeId>& right) const;
  // Field `field` in the given form, from a value in either.
  NodeId Convert(Form form, Expressions& nodes, uint32_t field, NodeId value) const;

  Kernel CombineKernel(std::string name, Form form) const;
  Kernel ConvertKernel(std::string name, Form to) const;

 private:
  struct Slot {
    Reducer reducer;  // In functions_.
    uint32_t first_field = 0;
  };

  void AddSlot(const Reducer& reducer);

  const Expressions& source_;
  Type sum_type_;
  Expressions functions_;
  std::vector<Slot> slots_;
  Bus narrow_;
  Bus wide_;
  std::vector<Bits> identity_;
};

// The leaves for each field of a kernel's input.
std::vector<NodeId> PortLeaves(Kernel& kernel, uint32_t input);

}  // namespace edgemill::ir
