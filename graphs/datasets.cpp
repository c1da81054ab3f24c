#include "graphs/datasets.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>

#include "edgemill/support/error.h"
#include "graphs/formats/formats.h"
#include "graphs/text/words.h"
#include "support/cache.h"
#include "support/file_guard.h"
#include "support/interrupt.h"
#include "support/pending_file.h"
#include "support/progress.h"

namespace edgemill::graphs {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "snap:";
constexpr long kPatienceSeconds = 30;

struct Dataset {
  std::string_view name;
  std::string_view remote;    // Below the base URL. Empty: NAME.txt.gz.
  std::string_view checksum;  // Of the graph and not of the file, so that it survives recompression. Empty: unknown.
};

constexpr std::array<Dataset, 16> kKnown{{
    {"email-Eu-core", "", "c02159a69905ac946a2896071cb9d45797a04bfdc6342cc4d6f8a98298765a33"},
    {"wiki-Vote", "", "528a0135e6a0c6cb8c8f511cd2fcb01fcc5c65a176889437ca9293ec480b1bfb"},
    {"soc-Epinions1", "", "2edf5e320e09353b5610df8cad05bf95579847958b5ae84e40872d29162c5dc2"},
    {"soc-Slashdot0902", "", "c4fd4ff97d2783f481f4a17d1a818b0b7d76705faed9186cb0844ec37476fa67"},
    {"ego-Facebook", "facebook_combined.txt.gz"},
    {"ego-Gplus", "gplus_combined.txt.gz"},
    {"ego-Twitter", "twitter_combined.txt.gz"},
    {"loc-Gowalla", "loc-gowalla_edges.txt.gz"},
    {"soc-Pokec", "soc-pokec-relationships.txt.gz"},
    {"soc-sign-bitcoinotc", "soc-sign-bitcoinotc.csv.gz"},
    {"com-Amazon", "bigdata/communities/com-amazon.ungraph.txt.gz"},
    {"com-DBLP", "bigdata/communities/com-dblp.ungraph.txt.gz"},
    {"com-Friendster", "bigdata/communities/com-friendster.ungraph.txt.gz"},
    {"com-LiveJournal", "bigdata/communities/com-lj.ungraph.txt.gz"},
    {"com-Orkut", "bigdata/communities/com-orkut.ungraph.txt.gz"},
    {"com-Youtube", "bigdata/communities/com-youtube.ungraph.txt.gz"},
}};

// The name becomes part of a path and of a URL.
Dataset LookUp(std::string_view full_name) {
  const std::string_view name = full_name.substr(IsDataset(full_name) ? kPrefix.size() : full_name.size());
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
  if (name.empty() || name.starts_with('.') || !std::ranges::all_of(name, is_plain)) {
    throw UserError(fmt::format("{} is not a data set; write its name as in snap:wiki-Vote", Quote(full_name)));
  }
  const auto* const known =
      std::ranges::find(kKnown, Lowercase(name), [](const Dataset& set) { return Lowercase(set.name); });
  return known != kKnown.end() ? *known : Dataset{name};
}

struct Download {
  std::ostream& out;
  Progress progress;
  uint64_t bytes = 0;
};

size_t Receive(char* data, size_t, size_t count, void* context) try {
  auto& download = *static_cast<Download*>(context);
  download.progress.SetDetail(fmt::format("{} MiB", (download.bytes += count) >> 20));
  return download.out.write(data, static_cast<std::streamsize>(count)) ? count : 0;
} catch (const Interrupted&) {
  return 0;  // No exception may pass through libcurl.
}

void Transfer(const std::string& url, std::ostream& out) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  if (!curl) throw ToolError("libcurl did not start");
  Download download{out, Progress("Downloading " + url)};
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl.get(), CURLOPT_REDIR_PROTOCOLS_STR, url.starts_with("https:") ? "https" : "http,https");
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
  curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, Receive);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &download);
  const CURLcode status = curl_easy_perform(curl.get());
  if (status != CURLE_OK) throw UserError(detail[0] != '\0' ? detail.data() : curl_easy_strerror(status));
}

bool IsGzip(const fs::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  return bytes.get() == 0x1f && bytes.get() == 0x8b;
}

// Empty if nothing is.
std::string WhatIsWrong(const Dataset& dataset, const fs::path& file) {
  try {
    if (!dataset.checksum.empty())
      return Checksum(ReadGraphFile(file, {})) == dataset.checksum ? "" : "its graph does not have the known checksum";
    Input input = Input::Open(file);
    if (input.Peek(1).empty()) return "it is empty";
    for (std::string buffer(1 << 16, '\0'); input.Read(buffer) != 0;) {
    }
    return "";
  } catch (const UserError& error) {
    const std::string_view message = error.what();
    return std::string(message.starts_with(file.string()) ? message.substr(message.find(": ") + 2) : message);
  }
}

void DownloadTo(const fs::path& file, const Dataset& dataset, const std::string& url) {
  fs::create_directories(file.parent_path());
  PendingFile download(file, [&](std::ostream& out) { Transfer(url, out); });
  if (!IsGzip(download.Contents())) throw UserError("the server sent something other than a gzip file");
  if (const std::string problem = WhatIsWrong(dataset, download.Contents()); !problem.empty()) throw UserError(problem);
  download.Commit();
}

}  // namespace

bool IsDataset(std::string_view name) { return name.starts_with(kPrefix); }

fs::path FetchDataset(std::string_view name, const std::string& base_url) {
  const Dataset dataset = LookUp(name);
  const std::string remote =
      dataset.remote.empty() ? fmt::format("{}.txt.gz", dataset.name) : std::string(dataset.remote);
  fs::path file = DownloadFolder() / fs::path(remote).filename();
  NoteInput(file);
  const bool is_there = fs::exists(file);
  const std::string damage = is_there ? WhatIsWrong(dataset, file) : "";
  if (is_there && damage.empty()) return file;
  const std::string url = base_url + (base_url.ends_with('/') ? "" : "/") + remote;
  try {
    DownloadTo(file, dataset, url);
  } catch (const UserError& error) {
    throw UserError(
        fmt::format("cannot download {}: {}. Check the name, or get the file another way and put it at {}{}", url,
                    error.what(), file.string(), is_there ? ". The copy there is bad: " + damage : ""));
  }
  return file;
}

fs::path DownloadFolder() { return CacheRoot() / "snap"; }

// Not the whole folder: if the cache lies in a home, Ubuntu has one of the same name there.
void RemoveDownloads() {
  std::error_code missing;
  for (const fs::directory_entry& file : fs::directory_iterator(DownloadFolder(), missing)) {
    if (file.path().extension() == ".gz") fs::remove(file);
  }
}

}  // namespace edgemill::graphs
