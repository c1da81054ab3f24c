#include "dsl/recording/names.h"

#include <algorithm>
#include <cctype>

namespace edgemill::dsl {

void RequirePlainName(const Recorder& recorder, std::string_view name) {
  if (name.empty()) recorder.Fail("a name cannot be empty; give one");
  const auto is_plain = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-'); };
  if (!std::ranges::all_of(name, is_plain)) {
    recorder.Fail(fmt::format("\"{}\" cannot be a name; use only ASCII letters, digits, _ and -", name));
  }
}

void RequireFieldNames(const Recorder& recorder, const Fields& fields) {
  std::set<std::string> seen;
  for (const Field& field : fields) {
    for (size_t dot = 0; dot < field.suffix.size();) {
      const size_t next = field.suffix.find('.', dot + 1);
      RequirePlainName(recorder, std::string_view(field.suffix).substr(dot + 1, next - dot - 1));
      dot = next;
    }
    if (!seen.insert(field.suffix).second) {
      recorder.Fail(fmt::format("this record has two fields named \"{}\"; rename one", field.suffix.substr(1)));
    }
  }
}

void RequireNewPropertyName(const Recorder& recorder, const std::string& name) {
  const ir::Program& program = recorder.draft.program;
  RequireNewName<ir::Property>(recorder, "a property", name, program.properties,
                               [](const auto& property) { return !IsDegree(property); });
  RequireNewName<ir::Matrix>(recorder, "a Matrix", name, program.matrices, [](const auto&) { return true; });
}

}  // namespace edgemill::dsl
