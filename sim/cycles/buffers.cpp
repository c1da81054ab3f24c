#include "sim/cycles/buffers.h"

#include "rtlgen/lowering/arguments.h"

namespace edgemill::sim::cycles {
namespace {

constexpr uint64_t kPage = 4096;

}  // namespace

// A master's buffers follow each other, and so begin in different banks.
Buffers::Buffers(const ir::Dataflow& design, host::Image& image) : arguments_(design.host.arguments), image_(image) {
  std::vector<uint64_t> used(design.schedule.AllMasters());
  for (const ir::Argument& argument : arguments_) {
    const host::ArgumentValue& value = image.arguments[registers_.size()];
    registers_.push_back(argument.IsAddress() ? registers_.size() << kOffsetBits | used[argument.master]
                                              : value.number);
    if (argument.IsAddress())
      used[argument.master] += RoundUp(std::max<uint64_t>(value.buffer.Bytes(), 1), kPage) + kPage;
  }
}

ir::Bits Buffers::Register(const ir::Argument& wanted) const {
  return registers_[rtlgen::FindArgument(arguments_, wanted)];
}

host::Beats& Buffers::At(uint64_t address) const { return image_.arguments.at(address >> kOffsetBits).buffer; }

}  // namespace edgemill::sim::cycles
