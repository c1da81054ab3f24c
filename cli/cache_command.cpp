#include "cli/cache_command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "graphs/datasets.h"
#include "support/cache.h"

namespace edgemill::cli {
namespace {

ExitStatus DescribeCache() {
  const auto megabytes = [](uint64_t bytes) { return static_cast<double>(bytes) / 1e6; };
  fmt::print("folder     {}\nbuilt      {:.1f} MB, of at most {:.1f}\ndownloads  {}\n", CacheRoot().string(),
             megabytes(CacheBytes()), megabytes(CacheLimit()), graphs::DownloadFolder().string());
  return ExitStatus::kSuccess;
}

}  // namespace

void AddCacheCommand(CLI::App& app, Action& action) {
  CLI::App& parent = *app.add_subcommand("cache", "Show or clear what earlier runs have built")->require_subcommand(1);
  parent.footer("EDGEMILL_CACHE names the folder, and EDGEMILL_CACHE_GB its limit.");
  parent.add_subcommand("info", "Print the cache's folder, size and limit")->callback([&action] {
    action = DescribeCache;
  });
  CLI::App& clear =
      *parent.add_subcommand("clear", "Remove the programs, simulators and syntheses that are not in use");
  const auto downloads = std::make_shared<bool>();
  clear.add_flag("--downloads", *downloads, "Remove the downloaded graphs too");
  clear.callback([downloads, &action] {
    action = [downloads] {
      ClearCache();
      if (*downloads) graphs::RemoveDownloads();
      return DescribeCache();
    };
  });
}

}  // namespace edgemill::cli
