#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "graphs/datasets.h"
#include "support/cache.h"

namespace edgemill::cli {

Action DeclareCache(CLI::App& command) {
  command.require_subcommand(1)->footer("EDGEMILL_CACHE names the folder, and EDGEMILL_CACHE_GB its limit.");
  command.add_subcommand("info", "Print the cache's folder, size and limit");
  CLI::App* clear =
      command.add_subcommand("clear", "Remove the programs, simulators and syntheses that are not in use");
  const auto downloads = std::make_shared<bool>();
  clear->add_flag("--downloads", *downloads, "Remove the downloaded graphs too");
  return [clear, downloads] {
    if (clear->parsed()) ClearCache();
    if (*downloads) graphs::RemoveDownloads();
    const auto megabytes = [](uint64_t bytes) { return static_cast<double>(bytes) / 1e6; };
    fmt::print("folder     {}\nbuilt      {:.1f} MB, of at most {:.1f}\ndownloads  {}\n", CacheRoot().string(),
               megabytes(CacheBytes()), megabytes(CacheLimit()), graphs::DownloadFolder().string());
    return ExitStatus::kSuccess;
  };
}

}  // namespace edgemill::cli
