#include "sim/synth/netlist_sources.h"

#include <regex>

#include "sim/synth/yosys.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/progress.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

constexpr const char* kNetlistFile = "netlist.v";
constexpr const char* kModelsFile = "yosys_cells.v";

// Yosys's rule for a block RAM of 72 bits compares its width with 71, and so leaves four of its inputs unconnected to
// the data. The RAMs are therefore chosen as synth_xilinx would, and mapped by a corrected copy of that rule.
constexpr const char* kChooseRams =
    "memory_libmap -logic-cost-rom 0.015625 -lib +/xilinx/lutrams_xcu.txt -lib +/xilinx/brams_xc4v.txt "
    "-D HAS_SIZE_36 -D HAS_MIXWIDTH_SDP -D HAS_ADDRCE -lib +/xilinx/urams.txt";

void CopyYosysFiles(const fs::path& work) {
  fs::create_directories(work);
  RunYosys({"-q", "-p",
            fmt::format("write_file brams_map.v +/xilinx/brams_xcu_map.v; write_file brams_defs.vh "
                        "+/xilinx/brams_defs.vh; write_file {} +/xilinx/cells_sim.v",
                        kModelsFile)},
           work);
  WriteFile(work / "brams_map.v", std::regex_replace(ReadFile(work / "brams_map.v"), std::regex("== 71"), "== 72"));
}

// No design has initial contents in a RAM, so the models take none.
std::string DropContents() {
  std::string command = "setparam";
  for (int row = 0; row < 128; ++row) command += fmt::format(" -unset INIT_{0:02X} -unset INITP_{0:02X}", row);
  return command + " t:RAMB*";
}

std::string NetlistScript(const std::string& top) {
  return fmt::format(
      "{0}{1} -run :map_memory; {2}; techmap -map brams_map.v; {0}{1} -run map_memory:; {3}; "
      "flatten; hierarchy -top {1}; opt_clean -purge; rename -hide; splitnets; opt_clean; write_verilog -noattr {4}",
      kMapping, top, kChooseRams, DropContents(), kNetlistFile);
}

}  // namespace

rtlgen::Sources NetlistSources(const rtlgen::Sources& design) {
  const std::string script = NetlistScript(design.top);
  const fs::path folder =
      BuildCached("netlists", YosysKey(design, script, CodeFingerprint()), [&](const fs::path& entry) {
        const Progress progress("Writing the netlist");
        const fs::path work = entry / "work";
        CopyYosysFiles(work);
        RunYosysOn(design, script, work);
        for (const char* file : {kNetlistFile, kModelsFile}) fs::rename(work / file, entry / file);
        fs::remove_all(work);
      });
  return {design.top,
          {{kNetlistFile, ReadFile(folder / kNetlistFile)},
           {kModelsFile, ReadFile(folder / kModelsFile)},
           {"cells.v", ReadFile(ThisInstallation().data / "sim/synth/cells.v")}}};
}

}  // namespace edgemill::sim
