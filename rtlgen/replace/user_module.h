#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace edgemill::rtlgen {

// Verilog of a user's that stands in a design where Edgemill's own would.
struct Replacement {
  std::string module;  // As `edgemill module` lists it. In an edited folder, it may be `top` or a kernel too.
  std::string file;
  std::string sha256;  // Of that file.
  std::string path;    // Among the design's sources.
  std::vector<std::string> warnings;
};

struct UserModule {
  Replacement replacement;  // Its path is as yet under the template's name.
  std::string verilog;      // With the module under that name too.
};

// The template's file. Takes its name with or without em_, and throws UserError if no design could hold it.
std::filesystem::path FindTemplate(const std::string& module);

// Throws UserError, with the line, unless the file has a module with the template's parameters and pins. Their widths
// are not checked, since they depend on the design.
UserModule LoadUserModule(const std::string& module, const std::filesystem::path& file);

}  // namespace edgemill::rtlgen
