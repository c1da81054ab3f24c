#include "cli/design_flags.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/flags.h"
#include "edgemill/support/error.h"

namespace edgemill::cli {

void AddProgramArgument(CLI::App& command, std::string& program) {
  command.add_option("PROGRAM", program, "A shipped algorithm such as bfs, a .cpp file, or saved IR (.json)")
      ->required();
}

void AddDesignFlags(CLI::App& command, DesignFlags& flags) {
  const char* group = "Hardware";
  std::vector<std::string_view> knobs;
  for (const ir::Knob& knob : ir::Knobs()) knobs.push_back(knob.name);
  command.add_option("--preset", flags.preset, "paper (the default), narrow or fast")->group(group);
  command.add_option("--schedule", flags.schedule_file, "A JSON file of hardware choices, over the preset")
      ->group(group);
  command.add_option("--tune", flags.tunings, fmt::format("NAME=VALUE, over both: {}", fmt::join(knobs, ", ")))
      ->allow_extra_args(false)
      ->group(group);
  command.add_option("--board", flags.options.board, "A shipped board's name, or a JSON file")
      ->capture_default_str()
      ->group(group);
  command.add_option("--replace", flags.replacements, "NAME=FILE: your own Verilog in place of a module")
      ->allow_extra_args(false)
      ->group(group);
  command.add_option("--name", flags.options.name, "Name the modules after this, not the program")->group(group);
  command
      .add_option("--no-pass", flags.options.disabled_passes,
                  fmt::format("Switch off one of: {}", fmt::join(rtlgen::PassNames(), ", ")))
      ->allow_extra_args(false)
      ->group(group);
}

void AddValueFlags(CLI::App& command, api::Settings& settings) {
  const auto add = [&](const char* flag, const char* value, auto& pairs, const char* help) {
    const auto split = [=, &pairs](const std::vector<std::string>& texts) { pairs = Assignments(flag, texts, value); };
    command.add_option_function<std::vector<std::string>>(flag, split, help)->allow_extra_args(false);
  };
  add("--set", "VALUE", settings.parameters, "NAME=VALUE: a program's parameter");
  add("--input", "FILE", settings.input_files, "NAME=FILE: first values of a property, as CSV");
  AddChoice(
      command, "--input-decimal", settings.input_decimal,
      std::map<std::string, api::DecimalMark>{{"point", api::DecimalMark::kPoint}, {"comma", api::DecimalMark::kComma}},
      "The decimal mark of --input files; the other mark groups thousands");
}

CLI::Option* AddIterationLimit(CLI::App& command, api::Settings& settings, const std::string& by_default) {
  const std::string help = "The limit of a loop with no count" + by_default;
  return command.add_option("--max-iterations", settings.max_iterations, help)->check(CLI::Range(1U, UINT32_MAX));
}

api::HardwareChoices DesignFlags::Choices() const {
  rtlgen::DesignOptions chosen = options;
  for (const auto& [name, text] : Assignments("--tune", tunings)) {
    chosen.schedule.tunings.push_back(ir::ParseTuning(name, text, "--tune"));
  }
  return {schedule_file, preset.empty() ? std::nullopt : std::optional(ir::ParsePreset(preset)), chosen,
          Assignments("--replace", replacements, "FILE")};
}

std::vector<std::pair<std::string, std::string>> Assignments(std::string_view flag,
                                                             const std::vector<std::string>& texts,
                                                             std::string_view value) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& text : texts) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) throw UserError(fmt::format("{} {}: write NAME={}", flag, text, value));
    pairs.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return pairs;
}

}  // namespace edgemill::cli
