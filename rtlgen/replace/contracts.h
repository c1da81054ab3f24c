// What modules promise about their streams, as far as the simulator's monitors check it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace edgemill::rtlgen {

// An item that waits for ready must stay, unless one of these inputs of its module is high.
inline constexpr auto kDropInputs = std::to_array<std::string_view>({"reset", "flush", "clear", "discard"});
// Or unless the module only passes on one of two streams, either of which may be dropped between sweeps.
constexpr bool MayWithdraw(std::string_view module) { return module == "visit_runs"; }

// The module gives one item on `out` for each that it takes on `in`, in order.
struct Passage {
  // Other modules count on so many cycles, and as many more as the parameter says.
  struct Latency {
    int cycles = 0;
    std::string_view parameter;
  };
  // The promise holds for each lane by itself, whose items these two fields mark.
  struct Lanes {
    std::string_view taken, given;
  };

  std::string_view module, in, out;
  std::vector<std::string_view> keeps;  // The fields that pass unchanged.
  std::optional<Latency> latency;
  std::optional<Lanes> lanes;
};

std::vector<Passage> PassagesOf(std::string_view module);

// Whether a field of the module's output may change while its item waits, since some or all of it then means nothing.
bool MayChange(std::string_view module, std::string_view field);

// A module's promises, a sentence each.
std::vector<std::string> DescribeContract(std::string_view module);

}  // namespace edgemill::rtlgen
