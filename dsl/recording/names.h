#pragma once

#include <fmt/core.h>

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// Names appear in command lines, CSV headers and Verilog.
void RequirePlainName(const Recorder& recorder, std::string_view name);
void RequireFieldNames(const Recorder& recorder, const Fields& fields);
// Matrices share these names, since --input sets both.
void RequireNewPropertyName(const Recorder& recorder, const std::string& name);

// Entries that the recorder named itself are no rivals: they give way when the program is finished.
template <typename Entry>
void RequireNewName(const Recorder& recorder, std::string_view what, const std::string& name,
                    const std::vector<Entry>& entries, const std::function<bool(const Entry&)>& is_rival) {
  RequirePlainName(recorder, name);
  for (const Entry& entry : entries) {
    if (!is_rival(entry) || (entry.name != name && !entry.name.starts_with(name + "."))) continue;
    recorder.Fail(fmt::format("there is already {} named \"{}\", from {}; choose another name", what, name,
                              ToString(entry.where)));
  }
}

}  // namespace edgemill::dsl
