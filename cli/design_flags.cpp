#include "cli/design_flags.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "edgemill/support/error.h"
#include "ir/schedule/schedule_json.h"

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
  command
      .add_option("--no-pass", flags.options.disabled_passes,
                  fmt::format("Switch off one of: {}", fmt::join(rtlgen::PassNames(), ", ")))
      ->allow_extra_args(false)
      ->group(group);
}

void AddValueFlags(CLI::App& command, ValueFlags& flags) {
  command.add_option("--set", flags.parameters, "NAME=VALUE: a program's parameter")->allow_extra_args(false);
  command.add_option("--input", flags.inputs, "NAME=FILE: first values of a property, as CSV")->allow_extra_args(false);
}

void ValueFlags::ApplyTo(api::Settings& settings, uint64_t seed) const {
  settings.seed = seed;
  settings.parameters = Assignments("--set", parameters);
  settings.input_files = Assignments("--input", inputs, "FILE");
}

rtlgen::DesignOptions DesignFlags::Options() const {
  rtlgen::DesignOptions chosen = options;
  if (!schedule_file.empty()) chosen.schedule = ir::LoadSchedule(schedule_file);
  if (!preset.empty()) {
    const ir::Preset saved = std::exchange(chosen.schedule.preset, ir::ParsePreset(preset));
    if (saved != chosen.schedule.preset && chosen.schedule.tunings.size() == ir::Knobs().size())
      throw UserError(
          fmt::format("{} makes every choice, so --preset {} would only mislabel the design; give one of them",
                      schedule_file, preset));
  }
  for (const auto& [name, text] : Assignments("--tune", tunings)) {
    chosen.schedule.tunings.push_back(ir::ParseTuning(name, text, "--tune"));
  }
  return chosen;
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
