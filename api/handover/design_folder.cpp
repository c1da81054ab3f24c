#include "api/handover/design_folder.h"

#include <fmt/format.h>

#include "api/handover/testbench.h"
#include "api/workbench/findings_json.h"
#include "edgemill/support/error.h"
#include "ir/dataflow/dataflow_json.h"
#include "ir/dataflow/graphviz.h"
#include "ir/program_json.h"
#include "ir/schedule/schedule_json.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/json.h"

namespace edgemill::api {
namespace fs = std::filesystem;
namespace {

constexpr const char* kFormat = "edgemill-design";
constexpr uint32_t kVersion = 1;

constexpr auto kHostSources =
    std::to_array({"host/runtime/device.h", "host/runtime/job.cpp", "host/runtime/job.h", "host/runtime/run_image.cpp",
                   "host/runtime/run_image.h", "host/runtime/xrt_target.h", "host/xrt/host_main.cpp",
                   "host/xrt/xrt_calls.h", "host/xrt/card_device.cpp", "host/xrt/card_device.h"});

rtlgen::Files FolderFiles(const rtlgen::Design& design, const FolderRuns& runs) {
  rtlgen::Files files = rtlgen::PackageFiles(design.dataflow, design.board, design.verilog);
  for (const auto& [path, text] : design.verilog.files) {
    files[path] = text;
    if (path.ends_with(".v") || path.ends_with(".sv")) files["files.f"] += path + "\n";
  }
  files["program.json"] = ir::ProgramToJson(design.source);
  files["dataflow.json"] = ir::DataflowToJson(design.dataflow, design.source);
  files["dataflow.dot"] = ir::ToGraphviz(design.dataflow);
  for (const char* source : kHostSources) files[source] = ReadFile(ThisInstallation().data / source);
  files["host/edgemill/ir/type.h"] = ReadFile(ThisInstallation().include / "edgemill/ir/type.h");
  if (runs.host) files["host/graph.image"] = host::EncodeRunImage(*runs.host);
  if (runs.testbench) {
    for (auto& [name, text] : TestbenchFiles(design, *runs.testbench)) files["testbench/" + name] = std::move(text);
  }
  return files;
}

FileHashes EarlierFiles(const fs::path& manifest) {
  try {
    return fs::exists(manifest) ? ListedFiles(manifest) : FileHashes();
  } catch (const UserError& error) {
    throw UserError(fmt::format("{}; so that file is not replaced: move it, or choose another folder", error.what()));
  }
}

std::string Manifest(const rtlgen::Design& design, const rtlgen::Files& files) {
  Json listed = Json::array();
  for (const auto& [path, text] : files) listed.push_back({{"path", path}, {"sha256", HashOfFile(text)}});
  Json replaced = ReplacementsJson(design);
  for (size_t index = 0; index < design.replaced.size(); ++index) replaced[index]["path"] = design.replaced[index].path;
  return PrintJson({{"format", kFormat},
                    {"version", kVersion},
                    {"generator", fmt::format("edgemill {}", Version())},
                    {"top", design.verilog.top},
                    {"program", design.source.name},
                    {"board", design.board.name},
                    {kBoardMember, ToJson(design.board)},
                    {"replaced", replaced},
                    {"schedule", ToJson(design.dataflow.schedule)},
                    {"files", listed}});
}

}  // namespace

FileHashes ListedFiles(const fs::path& manifest) {
  const std::string text = ReadFile(manifest);
  FileHashes hashes{{kManifest, HashOfFile(text)}};
  const Json json = ParseJson(text, manifest.string());
  const JsonPlace document(json, manifest.string());
  CheckFormat(document, kFormat, kVersion);
  for (const JsonPlace& file : document.Items("files")) {
    const fs::path path = fs::path(file["path"].Text()).lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..") file.Fail("the path leaves the folder");
    hashes[path] = file["sha256"].Text();
  }
  return hashes;
}

std::vector<fs::path> WriteDesignFolder(const rtlgen::Design& design, const fs::path& folder, const FolderRuns& runs) {
  rtlgen::Files files = FolderFiles(design, runs);
  files[kManifest] = Manifest(design, files);
  try {
    return ReplaceFiles(folder, files, {kManifest, EarlierFiles});
  } catch (const fs::filesystem_error& error) {
    throw UserError(fmt::format("cannot write {}: {}", error.path1().string(), error.code().message()));
  }
}

}  // namespace edgemill::api
