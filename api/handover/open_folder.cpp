#include "api/handover/open_folder.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "api/handover/design_folder.h"
#include "edgemill/support/error.h"
#include "ir/program_json.h"
#include "ir/schedule/schedule_json.h"
#include "rtlgen/generate.h"
#include "rtlgen/lower.h"
#include "rtlgen/netlist/netlist.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/verilog_text.h"
#include "sim/board/build/lint.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/json.h"

namespace edgemill::api {
namespace fs = std::filesystem;
namespace {

// The host lays a graph out for the design that it lowers, so that must be the one in the folder.
rtlgen::Design Regenerate(const fs::path& folder) {
  const std::string manifest = folder / kManifest, saved = folder / "dataflow.json";
  if (!fs::exists(manifest))
    throw UserError(fmt::format("{} is a folder, but has no {}; give one that `edgemill compile` wrote",
                                folder.string(), kManifest));
  const FileHashes listed = ListedFiles(manifest);
  const Json description = ParseJson(ReadFile(manifest), manifest);
  const std::string text = ReadFile(saved);
  const Json dataflow = ParseJson(text, saved);
  rtlgen::Design design{ir::ProgramFromJson(text, saved)};
  if (description.contains(kBoardMember) && dataflow.contains("optimised_program")) {
    design.board = target::BoardFromJson(description.at(kBoardMember).dump(), manifest);
    design.dataflow = rtlgen::Lower(ir::ProgramFromJson(dataflow.at("optimised_program").dump(), saved),
                                    ir::ReadSchedule(dataflow, saved), design.board);
    design.verilog = rtlgen::GenerateVerilog(design.dataflow);
    const std::string top = "rtl/" + design.verilog.top + ".v";
    if (listed.contains(top) && listed.at(top) == HashOfFile(design.verilog.files.at(top))) return design;
  }
  throw UserError(fmt::format(
      "{0} does not hold the design that this Edgemill makes of {1}, so it cannot be driven; write it again with "
      "`edgemill compile {1} --schedule {1} -o {0}`, which keeps edited files beside the new ones",
      folder.string(), saved));
}

// As they were written, less any that held a replacement even then.
FileHashes OwnFiles(const fs::path& manifest) {
  FileHashes files = ListedFiles(manifest);
  const Json description = ParseJson(ReadFile(manifest), manifest.string());
  for (const JsonPlace& replaced : JsonPlace(description, manifest).Items("replaced"))
    files.erase(replaced["path"].Text());
  return files;
}

// Those of files.f, and then the headers that they may include.
std::vector<fs::path> VerilogFiles(const fs::path& folder) {
  std::vector<fs::path> files;
  std::istringstream words(ReadFile(folder / "files.f"));
  for (std::string line; std::getline(words >> std::ws, line);) {
    line.erase(std::min(line.find("//"), line.size()));
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('-') || line.starts_with('+'))
      throw UserError(fmt::format("{}: '{}' is an option; list only files there", (folder / "files.f").string(), line));
    files.push_back(fs::path(line).lexically_normal());
  }
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder / "rtl"), {})) {
    if (file.extension() == ".vh" || file.extension() == ".svh") files.push_back("rtl" / file.filename());
  }
  return files;
}

}  // namespace

rtlgen::Design OpenDesignFolder(const fs::path& folder) {
  rtlgen::Design design = Regenerate(folder);
  const rtlgen::Sources generated = std::exchange(design.verilog, {design.verilog.top});
  const FileHashes own = OwnFiles(folder / kManifest);
  const std::string prefix = generated.top.substr(0, generated.top.rfind('_') + 1);
  std::set<std::string> stems;
  for (const fs::path& file : VerilogFiles(folder)) {
    const std::string saved = ReadFile(folder / file), extension = file.extension();
    std::string text = saved;
    std::erase(text, '\r');
    // The tools are given these names.
    const std::string stem = rtlgen::Claim(rtlgen::Identifier(file.stem().string()), stems);
    const std::string path =
        extension.ends_with("vh") ? file.string() : "rtl/" + stem + (extension == ".sv" ? ".sv" : ".v");
    design.verilog.files[path] = text;
    if (own.contains(path) && own.at(path) == HashOfFile(text)) continue;
    // So that a working copy may be dropped in.
    design.verilog.files[path] = rtlgen::ReplaceWords(text, [&](std::string_view word) {
      return word.starts_with(prefix) ? std::string(word) : rtlgen::OwnName(generated.top, word);
    });
    std::string_view module = stem;
    for (const std::string_view start : {std::string_view(prefix), rtlgen::kTemplateMark})
      module.remove_prefix(module.starts_with(start) ? start.size() : 0);
    design.replaced.push_back({std::string(module), folder / file, HashOfFile(saved), path});
  }
  for (const auto& [path, text] : generated.files) {
    if (design.replaced.empty() && !design.verilog.files.contains(path))
      throw UserError(fmt::format("{} does not list {}, which the design needs", (folder / "files.f").string(), path));
  }
  sim::CheckReplacements(design);
  return design;
}

}  // namespace edgemill::api
