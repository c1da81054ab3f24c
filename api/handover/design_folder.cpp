#include "edgemill/sim/design_folder.h"

#include <fmt/format.h>

#include "edgemill/ir/dataflow/dataflow_json.h"
#include "edgemill/ir/dataflow/graphviz.h"
#include "edgemill/ir/json_forms.h"
#include "edgemill/ir/program_json.h"
#include "edgemill/ir/schedule/schedule_json.h"
#include "edgemill/sim/handover/replace_files.h"
#include "edgemill/sim/handover/testbench.h"
#include "edgemill/support/error.h"
#include "edgemill/support/files.h"
#include "edgemill/support/installation.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

constexpr const char* kManifest = "design.json";
constexpr const char* kFormat = "edgemill-design";
constexpr uint32_t kVersion = 1;

constexpr auto kHostSources =
    std::to_array({"ir/type.h", "sim/device.h", "sim/runtime/job.cpp", "sim/runtime/job.h", "sim/runtime/run_image.cpp",
                   "sim/runtime/run_image.h", "sim/runtime/xrt_target.h", "sim/xrt/host_main.cpp",
                   "sim/xrt/xrt_device.cpp", "sim/xrt/xrt_device.h"});

rtlgen::Files FolderFiles(const Design& design, const FolderRuns& runs) {
  rtlgen::Files files = rtlgen::PackageFiles(design.dataflow, design.board, design.verilog);
  for (const auto& [path, text] : design.verilog.files) {
    files[path] = text;
    if (path.ends_with(".v")) files["files.f"] += path + "\n";
  }
  files["program.json"] = ir::ProgramToJson(design.source);
  files["dataflow.json"] = ir::DataflowToJson(design.dataflow, design.source);
  files["dataflow.dot"] = ir::ToGraphviz(design.dataflow);
  for (const std::string source : kHostSources)
    files["host/edgemill/" + source] = ReadFile(ThisInstallation().include / "edgemill" / source);
  if (runs.host) files["host/graph.image"] = EncodeRunImage(*runs.host);
  if (runs.testbench) {
    for (auto& [name, text] : TestbenchFiles(design, *runs.testbench)) files["testbench/" + name] = std::move(text);
  }
  return files;
}

FileHashes EarlierFiles(const fs::path& manifest) {
  FileHashes hashes;
  if (!fs::exists(manifest)) return hashes;
  try {
    const std::string text = ReadFile(manifest);
    hashes[kManifest] = HashOfFile(text);
    const ir::Json json = ir::ParseJson(text, manifest.string());
    const ir::JsonPlace document(json, manifest.string());
    ir::CheckFormat(document, kFormat, kVersion);
    for (const ir::JsonPlace& file : document.Items("files")) {
      const fs::path path = fs::path(file["path"].Text()).lexically_normal();
      if (path.empty() || path.is_absolute() || *path.begin() == "..") file.Fail("the path leaves the folder");
      hashes[path] = file["sha256"].Text();
    }
  } catch (const UserError& error) {
    throw UserError(fmt::format("{}; so that file is not replaced: move it, or choose another folder", error.what()));
  }
  return hashes;
}

std::string Manifest(const Design& design, const rtlgen::Files& files) {
  ir::Json listed = ir::Json::array();
  for (const auto& [path, text] : files) listed.push_back({{"path", path}, {"sha256", HashOfFile(text)}});
  return ir::PrintJson({{"format", kFormat},
                        {"version", kVersion},
                        {"generator", fmt::format("edgemill {}", Version())},
                        {"top", design.verilog.top},
                        {"program", design.source.name},
                        {"board", design.board.name},
                        {"schedule", ir::ToJson(design.dataflow.schedule)},
                        {"files", listed}});
}

}  // namespace

std::vector<fs::path> WriteDesignFolder(const Design& design, const fs::path& folder, const FolderRuns& runs) {
  rtlgen::Files files = FolderFiles(design, runs);
  files[kManifest] = Manifest(design, files);
  try {
    return ReplaceFiles(folder, files, {kManifest, EarlierFiles});
  } catch (const fs::filesystem_error& error) {
    throw UserError(fmt::format("cannot write {}: {}", error.path1().string(), error.code().message()));
  }
}

}  // namespace edgemill::sim
