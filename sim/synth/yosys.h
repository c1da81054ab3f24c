#pragma once

#include <fmt/format.h>

#include "sim/source_files.h"
#include "support/process.h"

namespace edgemill::sim {

// The command that maps a design to UltraScale+. The name of its top module must follow.
inline constexpr const char* kMapping = "synth_xilinx -family xcup -abc9 -noiopad -noclkbuf -top ";

inline std::string RunYosys(std::vector<std::string> arguments, const std::filesystem::path& folder = {}) {
  arguments.insert(arguments.begin(), "yosys");
  return RunTool({arguments, folder, "yosys"});
}

// Writes the sources to the folder, and runs the script on them there.
inline void RunYosysOn(const rtlgen::Sources& sources, const std::string& script, const std::filesystem::path& folder) {
  RunYosys({"-q", "-p", fmt::format("read_verilog -sv {}; {}", fmt::join(WriteSources(sources, folder), " "), script)},
           folder);
}

// For the cache. `rest` stands for whatever else the entry depends on.
inline std::string YosysKey(const rtlgen::Sources& sources, const std::string& script, std::string_view rest = {}) {
  Sha256 key;
  HashSources(sources, key);
  return key.AddField(rest).AddField(script).AddField(RunYosys({"-V"})).Finish();
}

}  // namespace edgemill::sim
