#pragma once

#include <string>
#include <vector>

#include "ir/dataflow/dataflow.h"
#include "ir/dataflow/kernel.h"
#include "ir/program.h"

namespace edgemill::rtlgen {

// The fields of one accumulator. Every reduction of a task has fields of its own, and tasks that reduce by the same
// function share them, so the accumulator needs no multiplexer.
class ReductionSlots {
 public:
  // Float32 sums are carried in `sum_type`.
  ReductionSlots(const ir::Expressions& source, ir::Type sum_type) : source_(source), sum_type_(sum_type) {}

  // The first field of each of one task's reductions.
  std::vector<uint32_t> Allocate(const std::vector<ir::Reducer>& reducers);

  enum class Form : uint8_t { kNarrow, kWide };

  const ir::Bus& Fields(Form form) const { return form == Form::kWide ? wide_ : narrow_; }
  std::vector<ir::SizedBits> Identity(Form form) const;
  ir::Bits IdentityOf(uint32_t field) const { return identity_[field]; }

  // Every field's function, applied to two sets of fields in `nodes`.
  std::vector<ir::NodeId> Combine(Form form, ir::Expressions& nodes, const std::vector<ir::NodeId>& left,
                                  const std::vector<ir::NodeId>& right) const;
  // Field `field` in the given form, from a value in either.
  ir::NodeId Convert(Form form, ir::Expressions& nodes, uint32_t field, ir::NodeId value) const;

  ir::Kernel CombineKernel(std::string name, Form form) const;
  ir::Kernel ConvertKernel(std::string name, Form to) const;

 private:
  struct Slot {
    ir::Reducer reducer;  // In functions_.
    uint32_t first_field = 0;
  };

  void AddSlot(const ir::Reducer& reducer);

  const ir::Expressions& source_;
  ir::Type sum_type_;
  ir::Expressions functions_;
  std::vector<Slot> slots_;
  ir::Bus narrow_;
  ir::Bus wide_;
  std::vector<ir::Bits> identity_;
};

template <typename Reduction>
std::vector<ir::Reducer> Reducers(const std::vector<Reduction>& reductions) {
  std::vector<ir::Reducer> reducers;
  for (const Reduction& reduction : reductions) reducers.push_back(reduction.reducer);
  return reducers;
}

// The leaves for each field of a kernel's input.
std::vector<ir::NodeId> PortLeaves(ir::Kernel& kernel, uint32_t input);

}  // namespace edgemill::rtlgen
