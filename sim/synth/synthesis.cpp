#include "sim/synth/synthesis.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "edgemill/support/error.h"
#include "sim/synth/netlist_report.h"
#include "sim/synth/yosys.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/progress.h"

namespace edgemill::target {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Resources, lut, ff, bram36, uram, dsp)
}

namespace edgemill::rtlgen {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedNet, net, instance, arrival_ns, loads, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InstanceReport, name, module, resources, delay_ns, critical_path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SynthesisReport, resources, delay_ns, instances, critical_path, highest_fanouts,
                                   port_delay_ns, port_critical_path)
}  // namespace edgemill::rtlgen

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

// Flattening comes last, so that each distinct module is synthesised once.
std::string Script(const std::string& top) {
  return fmt::format(
      "{0}{1}; write_blif -noalias -impltf -cname -top {1} nested.blif; "
      "flatten; opt_clean -purge; write_blif -noalias -impltf -cname -top {1} flat.blif",
      kMapping, top);
}

constexpr const char* kCacheKind = "synthesis";
constexpr const char* kReportFile = "report.json";

std::string CacheKey(const rtlgen::Sources& sources) {
  return YosysKey(sources, Script(sources.top), CodeFingerprint());
}

// Yosys takes most of the time, so its netlists are kept apart from our analysis, and survive a change to that.
rtlgen::SynthesisReport Analyse(const rtlgen::Sources& sources) {
  Progress progress("Synthesising");
  const std::string script = Script(sources.top);
  const fs::path netlists = BuildCached("mapped", YosysKey(sources, script), [&](const fs::path& entry) {
    progress.SetDetail("running Yosys");
    RunYosysOn(sources, script, entry);
  });
  progress.SetDetail("timing the netlist");
  std::ifstream nested(netlists / "nested.blif");
  std::ifstream flat(netlists / "flat.blif");
  if (!nested || !flat) throw ToolError("Yosys wrote no netlist");
  return ReportNetlist(sources, nested, flat);
}

rtlgen::SynthesisReport ReadReport(const fs::path& entry) {
  return nlohmann::json::parse(ReadFile(entry / kReportFile)).get<rtlgen::SynthesisReport>();
}

}  // namespace

rtlgen::SynthesisReport Synthesise(const rtlgen::Sources& sources) {
  return ReadReport(BuildCached(kCacheKind, CacheKey(sources), [&](const fs::path& entry) {
    WriteFile(entry / kReportFile, nlohmann::json(Analyse(sources)).dump());
  }));
}

std::optional<rtlgen::SynthesisReport> FindSynthesis(const rtlgen::Sources& sources) {
  try {
    if (const auto entry = FindCached(kCacheKind, CacheKey(sources))) return ReadReport(*entry);
  } catch (const ToolError&) {
    // Without Yosys nothing has been synthesised, and simulation needs none.
  }
  return std::nullopt;
}

rtlgen::Timing KnownTiming(const rtlgen::Design& design) {
  const std::optional<rtlgen::SynthesisReport> synthesis = FindSynthesis(design.verilog);
  return synthesis ? CheckFit(design, *synthesis).Verdict() : rtlgen::Timing::kUnchecked;
}

}  // namespace edgemill::sim
