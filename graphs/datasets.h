#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace edgemill::graphs {

// Whether it has the form snap:NAME.
bool IsDataset(std::string_view name);

// The data set's file in the cache, downloaded from `base_url` unless it is there. A download is kept only if it is
// complete. Where the graph's checksum is known, it is verified on every call.
std::filesystem::path FetchDataset(std::string_view name, const std::string& base_url);

std::filesystem::path DownloadFolder();
void RemoveDownloads();

}  // namespace edgemill::graphs
