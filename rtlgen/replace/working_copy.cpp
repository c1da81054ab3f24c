#include "rtlgen/replace/working_copy.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <sstream>
#include <utility>

#include "ir/dataflow/modules.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/verilog_text.h"
#include "rtlgen/replace/contracts.h"
#include "rtlgen/replace/user_module.h"
#include "support/files.h"

namespace edgemill::rtlgen {
namespace {

// The first sentence of the template's opening comment, less its number.
std::string Summary(const std::string& verilog) {
  std::string comment;
  std::istringstream lines(verilog);
  for (std::string line; std::getline(lines, line) && line.starts_with("// ");) comment += line.substr(3) + " ";
  comment = std::regex_replace(comment, std::regex(R"(^Module \d+\. )"), "");
  return comment.substr(0, comment.find(". ") + 1);
}

std::string CommentLines(const std::string& paragraph, std::string_view bullet = "") {
  constexpr size_t kColumns = 120;
  std::string text, line = fmt::format("//{}", bullet);
  std::istringstream words(paragraph);
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + 1 + word.size() > kColumns)
      text += std::exchange(line, "//" + std::string(bullet.size(), ' ')) + "\n";
  }
  return text + line + "\n";
}

std::vector<std::string> Promises(const std::string& name, const ModuleText& module) {
  std::vector<std::string> promises = DescribeContract(name);
  for (const ModuleText::Pin& pin : module.pins) {
    constexpr std::string_view kReady = "_ready_i";
    const std::string_view stream = pin.name.substr(0, pin.name.size() - kReady.size());
    if (pin.name.ends_with(kReady) && !MayWithdraw(name))
      promises.push_back(fmt::format("An item on `{0}` stays valid and unchanged until {0}_ready_i takes it.", stream));
  }
  return promises;
}

}  // namespace

std::vector<ModuleGroup> ListModules() {
  struct Folder {
    const char* name;
    const char* title;
    std::span<const std::string_view> numbered;
  };
  const auto templates = TemplateFiles();
  std::vector<ModuleGroup> groups;
  for (const auto& [folder, title, numbered] : std::initializer_list<Folder>{
           {"engine", "The pipeline, of the presets paper and narrow", NumberedModules(ir::EngineKind::kPipeline)},
           {"errands", "The pipeline's units, for programs with errands or values on edges"},
           {"scheduled", "The scheduled engine, of the preset fast", NumberedModules(ir::EngineKind::kScheduled)},
           {"frontier", "The scheduled engine's frontiers, for traversals"},
           {"stream", "Buffers, RAMs and other cells, in both engines"},
           {"arithmetic", "Arithmetic, inside the kernels"},
           {"host", "The host's port"},
           {"clocks", "Crossings, for designs with two clocks"}}) {
    ModuleGroup& group = groups.emplace_back(title);
    for (const auto& [module, file] : templates) {
      const std::string name = module.substr(kTemplateMark.size());
      const auto place = std::ranges::find(numbered, name);
      const int number = place == numbered.end() ? 0 : static_cast<int>(place - numbered.begin()) + 1;
      if (number != 0 || file.parent_path().filename() == folder)
        group.modules.push_back({number, name, Summary(ReadFile(file))});
    }
    std::ranges::stable_sort(group.modules, {},
                             [](const ModuleGroup::Entry& it) { return std::pair(it.number == 0, it.number); });
  }
  return groups;
}

std::string WorkingCopy(const std::string& module) {
  const std::filesystem::path file = FindTemplate(module);
  const std::string name = file.stem().string().substr(kTemplateMark.size()), verilog = ReadFile(file);
  const ModuleText text = ModulesIn(verilog).front();
  std::string preamble = CommentLines(fmt::format(
      "A working copy of Edgemill's {0}. Give it to a command with --replace {0}=FILE. Keep its parameters and ports; "
      "the body is yours, but other modules count on what its comments say of capacity and timing. It may use any of "
      "Edgemill's em_* modules, and any that you add to this file. Each design "
      "sets "
      "the parameters, so their values here are only examples.",
      name));
  if (std::ranges::any_of(text.pins, [](const ModuleText::Pin& pin) {
        return pin.name.ends_with("_valid_i") || pin.name.ends_with("_valid_o");
      })) {
    preamble +=
        "//\n" + CommentLines(
                     "Ports that share their first word form a stream. An item moves at a rising edge of the clock "
                     "if the stream's valid is high, and its ready too if it has one; a stream with no ready cannot "
                     "wait. A field with a part for each lane has lane 0 in its lowest bits. Registers start at "
                     "random, so reset those that say what is valid.");
  }
  if (std::ranges::any_of(text.instantiated, [](std::string_view it) { return it.starts_with("edgemill_"); })) {
    preamble +=
        "//\n" + CommentLines(
                     "The edgemill_* modules are kernels, which hold the program's arithmetic. A kernel takes its "
                     "inputs at each clock edge at which enable_i is high, and gives their results a fixed number "
                     "of such edges later. A parameter below gives that latency.");
  }
  if (const std::vector<std::string> promises = Promises(name, text); !promises.empty()) {
    preamble += "//\n// The simulator checks these promises:\n";
    for (const std::string& promise : promises) preamble += CommentLines(promise, " -");
  }
  return preamble + "\n" + verilog;
}

}  // namespace edgemill::rtlgen
