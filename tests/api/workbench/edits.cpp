#include "tests/api/workbench/edits.h"

#include <doctest/doctest.h>

#include "api/workbench/replacing.h"
#include "dsl/load_program.h"
#include "rtlgen/replace/working_copy.h"
#include "support/files.h"

namespace edgemill::test {

std::string Edited(std::string text, const Edits& edits) {
  for (const auto& [right, wrong] : edits) {
    const size_t place = text.find(right);
    REQUIRE_MESSAGE(place != std::string::npos, right);
    REQUIRE_MESSAGE(place == text.rfind(right), right);
    text.replace(place, right.size(), wrong);
  }
  return text;
}

rtlgen::Design WithEdited(const std::string& algorithm, const Hardware& hardware, const std::string& module,
                          const Edits& edits) {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "mine.v", Edited(rtlgen::WorkingCopy(module), edits));
  rtlgen::UserModule mine = rtlgen::LoadUserModule(module, folder.Path() / "mine.v");
  mine.replacement.file = "mine.v";
  return api::CompileChecked(dsl::LoadProgram(algorithm), {.schedule = hardware.schedule, .replacements = {mine}});
}

api::Run RunQuick(const rtlgen::Design& design, const graphs::Graph& graph, const api::Settings& settings) {
  return api::SimulateDesign(design, graph, {.settings = settings, .quick_build = true});
}

}  // namespace edgemill::test
