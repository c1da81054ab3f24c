#include "support/installation.h"

#include <dlfcn.h>

#include <nlohmann/json.hpp>

#include "support/files.h"

namespace edgemill {
namespace {

Installation Locate() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&Locate), &library);
  const auto folder = std::filesystem::canonical(library.dli_fname).parent_path();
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

}  // namespace edgemill
