#include "rtlgen/package/register_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {
namespace {

constexpr uint32_t kFirstArgument = 0x10;
constexpr uint32_t kFirstReadout = 0x8000;
constexpr uint32_t kEndOfReadouts = 0x10000;

template <typename Register>
std::vector<Placed<Register>> Place(const std::vector<Register>& registers, uint32_t offset,
                                    std::set<std::string>& taken) {
  std::vector<Placed<Register>> placed;
  for (const Register& next : registers) {
    std::string stem = Identifier(next.name);
    std::ranges::transform(stem, stem.begin(), [](unsigned char c) { return std::tolower(c); });
    placed.push_back({next, offset, Claim(stem, taken)});
    offset += 4 * next.words;
  }
  return placed;
}

void CheckSpace(const auto& registers, uint32_t offset, uint32_t end) {
  for (const auto& next : registers) offset += 4 * next.words;
  if (offset <= end) return;
  throw UserError(
      fmt::format("the program's parameters or results need {} bytes more than the control registers hold; "
                  "lower a list's capacity, or give the values as a vertex input",
                  offset - end));
}

}  // namespace

void CheckRegisterSpace(const ir::HostInterface& host) {
  CheckSpace(host.arguments, kFirstArgument, kFirstReadout);
  CheckSpace(host.readouts, kFirstReadout, kEndOfReadouts);
}

RegisterMap::RegisterMap(const ir::HostInterface& host) {
  std::set<std::string> taken;
  arguments = Place(host.arguments, kFirstArgument, taken);
  readouts = Place(host.readouts, kFirstReadout, taken);
}

}  // namespace edgemill::rtlgen
