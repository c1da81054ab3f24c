#include "rtlgen/replace/user_module.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/verilog_text.h"
#include "support/files.h"
#include "support/hash.h"

namespace edgemill::rtlgen {
namespace {

class UserFile {
 public:
  UserFile(const std::filesystem::path& file, std::string_view text, std::string template_name)
      : file_(file), text_(text), template_(std::move(template_name)) {}

  std::string Name() const { return template_.substr(kTemplateMark.size()); }

  // The one of the template's name, or else the only one that no other instantiates.
  const ModuleText& Main() const {
    std::vector<const ModuleText*> outermost;
    for (const ModuleText& module : modules_) {
      if (module.name == template_ || module.name == Name()) return module;
      const auto uses = [&](const ModuleText& other) {
        return std::ranges::count(other.instantiated, module.name) > 0;
      };
      if (std::ranges::none_of(modules_, uses)) outermost.push_back(&module);
    }
    if (outermost.size() == 1) return *outermost.front();
    if (text_.find('\0') != std::string_view::npos)
      throw UserError(file_ + " is not text in ASCII or UTF-8; save it as such");
    if (modules_.empty()) throw UserError(fmt::format("{} defines no module; {}", file_, Remedy()));
    throw UserError(
        fmt::format("{} defines several modules; name the one that replaces {} {}", file_, Name(), template_));
  }

  // The design holds this one file, so nothing else may decide what it means.
  void CheckWhole(const ModuleText& main) const {
    const std::vector<std::string_view> tokens = Tokens(text_);
    for (size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i - 1] == "`" && tokens[i] == "include")
        throw UserError(At(tokens[i]) + ": a replacement cannot include another file; put that text in this one");
    }
    const auto templates = TemplateFiles();
    for (const ModuleText& module : modules_) {
      if (!templates.contains(std::string(module.name)) || module.name == template_) continue;
      const std::string_view other = module.name.substr(kTemplateMark.size());
      throw UserError(
          &module == &main
              ? fmt::format("{}: this module is {}, and not {}; write --replace {}={}", At(module.name), other, Name(),
                            other, file_)
              : fmt::format("{}: Edgemill has a module {} of its own; rename yours, or give it a --replace of its own",
                            At(module.name), module.name));
    }
  }

  void CheckHeader(const ModuleText& theirs, const ModuleText& ours) const {
    if (theirs.has_macro_in_header) return;
    std::vector<std::string> problems;
    const auto note = [&](std::string_view token, const std::string& problem) {
      problems.push_back(At(token) + ": " + problem);
    };
    const auto lacks = [&](std::string_view what, const std::vector<std::string_view>& names) {
      if (names.empty()) return;
      note(theirs.name,
           fmt::format("the module lacks the {}{} {}", what, names.size() > 1 ? "s" : "", fmt::join(names, ", ")));
    };
    std::vector<std::string_view> parameters = ours.parameters, pins;
    std::erase_if(parameters, [&](std::string_view name) { return std::ranges::count(theirs.parameters, name) > 0; });
    lacks("parameter", parameters);
    for (const ModuleText::Pin& pin : ours.pins) {
      if (std::ranges::count(theirs.pins, pin.name, &ModuleText::Pin::name) == 0) pins.push_back(pin.name);
    }
    lacks("port", pins);
    for (const ModuleText::Pin& pin : theirs.pins) {
      const auto wanted = std::ranges::find(ours.pins, pin.name, &ModuleText::Pin::name);
      if (wanted == ours.pins.end()) {
        note(pin.name, fmt::format("{} has no port {}, so nothing would be joined to it", Name(), pin.name));
      } else if (wanted->direction != pin.direction) {
        note(pin.name, fmt::format("{} must be an {}", pin.name, wanted->direction));
      }
    }
    if (!problems.empty()) throw UserError(fmt::format("{}; {}", fmt::join(problems, "\n"), Remedy()));
  }

 private:
  std::string At(std::string_view token) const { return fmt::format("{}:{}", file_, LineOf(text_, token)); }
  std::string Remedy() const { return fmt::format("`edgemill module {}` writes one to start from", Name()); }

  const std::string file_;
  const std::string_view text_;
  const std::string template_;
  const std::vector<ModuleText> modules_ = ModulesIn(text_);
};

}  // namespace

std::filesystem::path FindTemplate(const std::string& module) {
  const auto templates = TemplateFiles();
  const auto found = templates.find(module.starts_with(kTemplateMark) ? module : std::string(kTemplateMark) + module);
  if (found == templates.end() || found->second.parent_path().filename() == "testbench")
    throw UserError(fmt::format("there is no module '{}'; `edgemill module` lists them", module));
  return found->second;
}

UserModule LoadUserModule(const std::string& module, const std::filesystem::path& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::filesystem::path own = FindTemplate(module);
  const std::string name = own.stem(), ours = ReadFile(own), saved = ReadFile(file);
  const std::string_view text = std::string_view(saved).substr(saved.starts_with(kByteOrderMark) ? 3 : 0);
  const UserFile theirs(file, text, name);
  const ModuleText& main = theirs.Main();
  theirs.CheckWhole(main);
  ModuleText wanted = ModulesIn(ours).front();
  const size_t derived = ours.find("These follow from the others");
  std::erase_if(wanted.parameters,
                [&](std::string_view it) { return static_cast<size_t>(it.data() - ours.data()) > derived; });
  theirs.CheckHeader(main, wanted);
  // Vendors' tools choose the language by the extension.
  const std::string path = "rtl/" + name + (file.extension() == ".sv" ? ".sv" : ".v");
  return {{theirs.Name(), file, HashOfFile(saved), path},
          ReplaceWords(text, [&](std::string_view word) { return std::string(word == main.name ? name : word); })};
}

}  // namespace edgemill::rtlgen
