#include "sim/board/build/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/verilog_text.h"
#include "rtlgen/replace/instances.h"
#include "sim/board/build/parts.h"
#include "sim/source_files.h"
#include "support/files.h"
#include "support/process.h"

namespace edgemill::sim {
namespace {

constexpr size_t kMostMessages = 8;

struct Message {
  bool is_error = false;
  std::string file;
  std::string line;
  std::string text;
};

// Of the top module's instances, only one of each kind that holds something of the user's.
rtlgen::Sources Affected(const rtlgen::Design& design) {
  const rtlgen::Instances instances(design);
  if (!instances.IsAsGenerated()) return design.verilog;
  rtlgen::Module top = instances.Top();
  std::set<std::string> kinds;
  std::erase_if(top.instances, [&](const rtlgen::Instance& instance) {
    return instances.ReplacedIn(instance).empty() || !kinds.insert(KindOf(instance)).second;
  });
  return instances.With(top);
}

std::vector<Message> Lint(const rtlgen::Sources& sources) {
  const TemporaryDirectory folder;
  Command lint{{"verilator", "--lint-only", "--no-timing", "--timescale", "1ns/1ps", "-Wno-fatal", "-Wwarn-UNDRIVEN",
                "-Werror-PINMISSING", "-Irtl", "--top-module", sources.top},
               folder.Path(),
               "verilator"};
  for (const std::string& file : WriteSources(sources, folder.Path())) lint.arguments.push_back(file);
  const Completion done = RunCommand(lint);
  const std::regex form(R"(%(Error|Warning)(?:-\w+)?: ([^:]+):(\d+):(?:\d+:)? (.*))");
  std::vector<Message> messages;
  std::istringstream lines(done.errors);
  for (std::string line; std::getline(lines, line);) {
    line.resize(std::min<size_t>(line.size(), 1000));
    if (std::smatch part; std::regex_match(line, part, form))
      messages.push_back({part[1] == "Error", part[2], part[3], part[4]});
  }
  for (Message& message : messages) {
    if (message.text.starts_with("Cannot find file containing module"))
      message.text += "; a replacement must define it, or a compiled folder list its file in files.f";
  }
  if (done.status != 0 && std::ranges::none_of(messages, &Message::is_error))
    messages.push_back({.is_error = true, .text = done.errors});
  return messages;
}

class Review {
 public:
  Review(rtlgen::Replacement& replacement, const std::string& verilog)
      : replacement_(replacement), verilog_(verilog), modules_(rtlgen::ModulesIn(verilog)) {}

  // Returns the error that the message amounts to, if it is one.
  std::optional<std::string> Read(const Message& message) {
    static const std::regex kWidth(R"(port connection '(\w+)' expects (\d+) bits .* generates (\d+) bits)");
    static const std::regex kUndriven(R"(^Signal is not driven\D*'(\w+)')");
    const bool is_inside = message.file == MarkedName(replacement_);
    std::smatch part;
    if (!is_inside && std::regex_search(message.text, part, kWidth) && PinNamed(part[1]) != nullptr) {
      return fmt::format("{}: {} has {} bits, but in this design it must have {}", At(*PinNamed(part[1])), part.str(1),
                         part.str(2), part.str(3));
    }
    if (!is_inside) return std::nullopt;
    const std::string text = fmt::format("{}:{}: {}", replacement_.file, message.line, message.text);
    if (message.is_error) return text;
    if (std::regex_search(message.text, part, kUndriven) && PinNamed(part[1]) != nullptr)
      return fmt::format("{}: nothing drives the output {}", At(*PinNamed(part[1])), part.str(1));
    std::vector<std::string>& warnings = replacement_.warnings;
    if (warnings.size() < kMostMessages && std::ranges::count(warnings, text) == 0) warnings.push_back(text);
    return std::nullopt;
  }

 private:
  // Of the module that the file is named after.
  const rtlgen::ModuleText::Pin* PinNamed(const std::string& name) const {
    const auto module = std::ranges::find(modules_, std::filesystem::path(replacement_.path).stem().string(),
                                          &rtlgen::ModuleText::name);
    if (module == modules_.end()) return nullptr;
    const auto pin = std::ranges::find(module->pins, name, &rtlgen::ModuleText::Pin::name);
    return pin == module->pins.end() ? nullptr : &*pin;
  }

  std::string At(const rtlgen::ModuleText::Pin& pin) const {
    return fmt::format("{}:{}", replacement_.file, rtlgen::LineOf(verilog_, pin.name));
  }

  rtlgen::Replacement& replacement_;
  const std::string& verilog_;
  const std::vector<rtlgen::ModuleText> modules_;
};

}  // namespace

void CheckReplacements(rtlgen::Design& design) {
  if (design.replaced.empty()) return;
  std::vector<Review> reviews;
  for (rtlgen::Replacement& replacement : design.replaced)
    reviews.emplace_back(replacement, design.verilog.files.at(replacement.path));
  std::vector<std::string> errors;
  for (const Message& message : Lint(WithLineMarks(Affected(design), design.replaced))) {
    std::optional<std::string> error;
    for (auto review = reviews.begin(); review != reviews.end() && !error; ++review) error = review->Read(message);
    if (!error && message.is_error) {
      const std::string place = message.file.empty() ? "" : fmt::format("{}:{}: ", message.file, message.line);
      error = fmt::format("{}{}, where {}", place, message.text, DescribeReplacements(design));
    }
    if (error && errors.size() < kMostMessages && std::ranges::count(errors, *error) == 0) errors.push_back(*error);
  }
  if (!errors.empty()) throw UserError(fmt::to_string(fmt::join(errors, "\n")));
}

}  // namespace edgemill::sim
