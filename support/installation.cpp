#include "support/installation.h"

#include <dlfcn.h>

#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/hash.h"

namespace edgemill {
namespace {

std::filesystem::path LibraryFile() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&LibraryFile), &library);
  return std::filesystem::canonical(library.dli_fname);
}

Installation Locate() {
  const auto folder = LibraryFile().parent_path();
  const auto paths = nlohmann::json::parse(ReadFile(folder / "edgemill-paths.json"));
  const auto resolve = [&](const char* name) {
    return (folder / paths.at(name).get<std::string>()).lexically_normal();
  };
  return {folder, resolve("include"), resolve("data")};
}

}  // namespace

const Installation& ThisInstallation() {
  static const Installation installation = Locate();
  return installation;
}

std::string_view Version() { return EDGEMILL_VERSION; }

const std::string& CodeFingerprint() {
  static const std::string fingerprint = HashOfFile(ReadFile(LibraryFile()));
  return fingerprint;
}

}  // namespace edgemill
