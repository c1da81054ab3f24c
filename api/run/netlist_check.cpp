#include "api/run/netlist_check.h"

#include "support/refuse.h"

namespace edgemill::api {

void RequireShortRun(const Run& of_rtl, const std::string& graph) {
  constexpr uint64_t kMostCycles = 200'000;
  if (of_rtl.status != Status::kOk) {
    RefuseAt(graph, "the netlist needs a run to be compared with, but the RTL's has the status {}: {}",
             Name(of_rtl.status), of_rtl.problems.at(0));
  }
  const uint64_t cycles = of_rtl.hardware->counters.cycles.total;
  if (cycles > kMostCycles) {
    RefuseAt(graph, "this run takes {} cycles, and a netlist is simulated for at most {}; give a smaller graph", cycles,
             kMostCycles);
  }
}

NetlistCheck CompareWithRtl(const Run& of_netlist, const Run& of_rtl) {
  NetlistCheck check{of_netlist.hardware->counters.cycles.total, of_netlist.problems};
  if (!check.Passes()) return check;
  const uint64_t cycles = of_rtl.hardware->counters.cycles.total;
  if (check.cycles != cycles)
    check.problems.push_back(fmt::format("it took {} cycles, and the RTL {}", check.cycles, cycles));
  if (of_netlist.results.properties != of_rtl.results.properties ||
      of_netlist.results.variables != of_rtl.results.variables)
    check.problems.emplace_back("its results are within the reference's slack, but are not the RTL's bit for bit");
  return check;
}

}  // namespace edgemill::api
