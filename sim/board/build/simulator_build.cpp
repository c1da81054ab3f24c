#include "sim/board/build/simulator_build.h"

#include <fmt/core.h>

#include <atomic>

#include "edgemill/support/error.h"
#include "sim/board/build/harness.h"
#include "sim/board/build/toolchain.h"
#include "sim/source_files.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/progress.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

constexpr const char* kExecutable = "simulator";
constexpr const char* kSharedCode = "shared_code.vlt";

// What Verilator makes one class of: the root, or a part.
struct Verilated {
  Verilated(rtlgen::Sources of, const std::string& harness, const char* its_adapter, const Toolchain& tools)
      : sources(std::move(of)), adapter(its_adapter) {
    sources.files[fmt::format("{}.sv", kHarnessModule)] = harness;
    Sha256 hash;
    HashSources(sources, hash);
    key = hash.AddField(tools.Key()).Finish();
  }

  std::string Class() const { return "V" + key.substr(0, 12); }

  rtlgen::Sources sources;
  const char* adapter;
  std::string key;
};

rtlgen::Sources SharingCode(rtlgen::Sources sources) {
  sources.files[kSharedCode] = ReadFile(Toolchain::ModelSource(kSharedCode));
  return sources;
}

// The root, and then each part.
std::vector<Verilated> PlanModels(const Parts& design, const BuildOptions& options, const Toolchain& tools) {
  rtlgen::Sources root = options.channels > 1 ? SharingCode(design.root) : design.root;
  std::string& taps = root.files["taps.vlt"] = "`verilator_config\n";
  for (const std::string& net : options.tapped)
    taps += fmt::format("public_flat_rd -module \"{}\" -var \"{}\"\n", root.top, net);
  std::vector<Verilated> models{
      {root, HarnessVerilog(design, options.channels, options.has_port_clock), "adapter.cpp", tools}};
  for (const Part& part : design.parts)
    models.emplace_back(SharingCode(part.sources), HarnessVerilog(part), "part_adapter.cpp", tools);
  return models;
}

// Defines the list that model/design.h declares.
std::string ListOfParts(std::span<const Verilated> parts) {
  std::string declarations, list;
  for (const Verilated& part : parts) {
    declarations += fmt::format("Model Open{}(const char*);\n", part.Class());
    list += fmt::format("Open{}, ", part.Class());
  }
  return fmt::format(
      "#include \"sim/board/model/design.h\"\nnamespace edgemill::sim::model {{\n{}const OpenPart kParts[] = "
      "{{{}nullptr}};\n}}\n",
      declarations, list);
}

void Build(const std::vector<Verilated>& models, Toolchain& tools, const fs::path& entry) {
  Progress progress("Building the simulator");
  tools.Prepare();
  std::atomic<int> unfinished = 0;
  std::map<std::string, std::future<fs::path>> folders;
  for (const Verilated& model : models) {
    if (folders.contains(model.key)) continue;
    folders[model.key] = std::async(std::launch::async, [&] {
      return BuildCached("simulator-parts", model.key, [&](const fs::path& folder) {
        progress.SetDetail(fmt::format("{} parts to go", ++unfinished));
        tools.BuildModel(model.sources, model.Class(), model.adapter, folder);
        progress.SetDetail(fmt::format("{} parts to go", --unfinished));
      });
    });
  }
  const fs::path list = entry / "parts.cpp";
  WriteFile(list, ListOfParts(std::span(models).subspan(1)));
  Words inputs{list};
  for (auto& [key, folder] : folders) {
    for (const fs::path& file : fs::directory_iterator(folder.get())) {
      if (file.extension() == ".o") inputs.push_back(file);
    }
  }
  tools.Link(inputs, entry / kExecutable);
  fs::remove(list);
}

}  // namespace

TraceFormat TraceFormatOf(const fs::path& file) {
  if (file.empty()) return TraceFormat::kNone;
  return file.extension() == ".vcd" ? TraceFormat::kVcd : TraceFormat::kFst;
}

fs::path BuildSimulator(const Parts& design, const BuildOptions& options) {
  if (options.channels == 0) throw InternalError("a design needs at least one memory channel");
  Toolchain tools(options);
  const std::vector<Verilated> models = PlanModels(design, options, tools);
  Sha256 key;
  for (const Verilated& model : models) key.AddField(model.key);
  key.AddField(ReadFile(Toolchain::BoardLibrary()));
  return BuildCached("simulators", key.Finish(), [&](const fs::path& entry) { Build(models, tools, entry); }) /
         kExecutable;
}

}  // namespace edgemill::sim
