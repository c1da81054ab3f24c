#include "graphs/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <utility>

#include "edgemill/support/error.h"
#include "graphs/text/words.h"
#include "support/file_guard.h"
#include "support/interrupt.h"
#include "support/refuse.h"

namespace edgemill::graphs {
namespace {
namespace fs = std::filesystem;

constexpr size_t kChunkBytes = size_t{1} << 16;

// What KONECT, Network Repository and desktop archivers put beside a graph.
bool IsDocumentation(const fs::path& member) {
  const std::string name = Lowercase(member.filename().string());
  constexpr std::array kPrefixes{".", "readme", "license", "meta.", "ent.", "rel."};
  return name.ends_with(".html") || std::ranges::any_of(kPrefixes, [&](auto text) { return name.starts_with(text); });
}

// libarchive does not check gzip's CRC, so it reads through zlib, which does and which passes other bytes unchanged.
class Archive {
 public:
  Archive(std::string name, int descriptor, std::string wanted)
      : name_(std::move(name)), wanted_(std::move(wanted)), file_(gzdopen(descriptor, "rb"), gzclose) {
    if (!file_ || !archive_) throw std::bad_alloc();
    gzbuffer(file_.get(), kChunkBytes / 2);
    for (const auto enable :
         {archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          archive_read_support_filter_lz4, archive_read_support_filter_compress, archive_read_support_format_tar,
          archive_read_support_format_zip_streamable, archive_read_support_format_raw,
          archive_read_support_format_empty}) {
      enable(archive_.get());
    }
    if (archive_read_open(archive_.get(), this, nullptr, Supply, nullptr) != ARCHIVE_OK) Fail();
    found_ = NextMember();
    if (!found_ && IsContainer()) {
      RefuseAt(name_, "the archive holds no {}; choose a file with --member",
               wanted_.empty() ? "graph" : Quote(wanted_));
    }
  }

  const std::string& Name() const { return name_; }
  // Empty unless the file is an archive.
  const std::string& Member() const { return member_; }

  size_t ReadSome(std::span<char> buffer) {
    const la_ssize_t count = found_ ? archive_read_data(archive_.get(), buffer.data(), buffer.size()) : 0;
    if (count < 0) Fail();
    return count;
  }

  // Moves to the next file that is wanted; false at the end.
  bool Advance() { return found_ = found_ && IsContainer() && NextMember(); }

  // Reads on to the checksum of the compression.
  void CheckTheRest() {
    const void* unused = nullptr;
    while (problem_ == nullptr && Supply(archive_.get(), this, &unused) > 0) {
    }
    if (problem_ != nullptr) Fail();
  }

 private:
  static la_ssize_t Supply(archive* reader, void* context, const void** chunk) {
    auto& self = *static_cast<Archive*>(context);
    *chunk = self.chunk_.data();
    const int count = gzread(self.file_.get(), self.chunk_.data(), kChunkBytes);
    int status = Z_OK;
    gzerror(self.file_.get(), &status);
    if (status == Z_OK) return count;
    self.problem_ = status == Z_ERRNO       ? std::strerror(errno)
                    : status == Z_BUF_ERROR ? "truncated gzip data"
                                            : "corrupt gzip data";
    archive_set_error(reader, EIO, "%s", self.problem_);
    return ARCHIVE_FATAL;
  }

  bool IsContainer() const {
    const int format = archive_format(archive_.get());
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
  }

  bool NextMember() {
    while (true) {
      archive_entry* entry = nullptr;
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status < ARCHIVE_WARN) Fail();
      if (!IsContainer()) return true;
      if (archive_entry_filetype(entry) != AE_IFREG) continue;
      const char* const spelling = archive_entry_pathname(entry);
      const fs::path path = spelling != nullptr ? spelling : "unnamed";
      if (wanted_.empty() ? IsDocumentation(path) : path != wanted_ && path.filename() != wanted_) continue;
      member_ = path;
      return true;
    }
  }

  [[noreturn]] void Fail() const {
    const char* const cause = problem_ != nullptr ? problem_ : archive_error_string(archive_.get());
    RefuseAt(name_, "the file is truncated or damaged ({}); fetch or copy it again",
             cause != nullptr ? cause : "unreadable archive");
  }

  std::string name_;
  std::string wanted_;
  std::string member_;
  bool found_ = false;
  const char* problem_ = nullptr;
  std::array<char, kChunkBytes> chunk_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

std::shared_ptr<Archive> OpenArchive(const std::string& path, const std::string& member) {
  const bool standard = path == "-";
  if (!standard && fs::is_directory(path)) throw UserError(fmt::format("cannot read {}: it is a folder", path));
  NoteInput(standard ? "/dev/stdin" : path);
  const int descriptor = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw UserError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  return std::make_shared<Archive>(standard ? "standard input" : path, descriptor, member);
}

// The archive's current file. If it must be the only one, its end is the archive's.
class MemberSource : public Input::Source {
 public:
  MemberSource(std::shared_ptr<Archive> archive, bool only) : archive_(std::move(archive)), only_(only) {}

  size_t ReadSome(std::span<char> buffer) override {
    const size_t count = archive_->ReadSome(buffer);
    if (count != 0 || !only_) return count;
    if (const std::string first = archive_->Member(); archive_->Advance()) {
      if (first.ends_with(".npy")) RefuseAt(archive_->Name(), "this looks like NumPy's archive; pass --format npz");
      RefuseAt(archive_->Name(), "the archive holds both {} and {}; choose with --member, or unpack it", Quote(first),
               Quote(archive_->Member()));
    }
    archive_->CheckTheRest();
    return 0;
  }

 private:
  std::shared_ptr<Archive> archive_;
  bool only_;
};

class DecodingSource : public Input::Source {
 public:
  DecodingSource(Input input, std::string encoding)
      : input_(std::move(input)), encoding_(std::move(encoding)), converter_(iconv_open("UTF-8", encoding_.c_str())) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) {
      throw UserError(
          fmt::format("--encoding: {} is not a known encoding; `iconv --list` names them", Quote(encoding_)));
    }
  }
  ~DecodingSource() override { iconv_close(converter_); }

  size_t ReadSome(std::span<char> buffer) override {
    while (decoded_.empty() && !input_.Peek(1).empty()) DecodeChunk();
    const size_t count = decoded_.copy(buffer.data(), buffer.size());
    decoded_.erase(0, count);
    return count;
  }

 private:
  void DecodeChunk() {
    std::string taken(Convert(converter_, input_.Peek(kChunkBytes), decoded_), '\0');
    if (taken.empty()) RefuseAt(input_.Name(), "byte {} is not {} text; check --encoding", offset_, encoding_);
    offset_ += input_.Read(taken);
  }

  Input input_;
  std::string encoding_;
  iconv_t converter_;
  std::string decoded_;
  uint64_t offset_ = 0;
};

}  // namespace

std::string WithoutCompressionSuffix(const fs::path& path) {
  constexpr std::array<std::string_view, 6> kSuffixes{".gz", ".bz2", ".xz", ".zst", ".lz4", ".z"};
  return std::ranges::count(kSuffixes, Lowercase(path.extension().string())) != 0 ? path.stem() : path.filename();
}

Input::Input(std::string name, std::string plain_name, std::unique_ptr<Source> source)
    : name_(std::move(name)), plain_name_(std::move(plain_name)), source_(std::move(source)) {}

Input Input::Open(const std::string& path, const std::string& member) {
  const std::shared_ptr<Archive> archive = OpenArchive(path, member);
  const std::string& name = archive->Name();
  const std::string& found = archive->Member();
  auto source = std::make_unique<MemberSource>(archive, /*only=*/true);
  if (found.empty()) return {name, WithoutCompressionSuffix(path), std::move(source)};
  if (WithoutCompressionSuffix(found) != fs::path(found).filename())
    RefuseAt(name, "{} is compressed within the archive; unpack the archive first", Quote(found));
  return {fmt::format("{}({})", name, Printable(found)), fs::path(found).filename(), std::move(source)};
}

void Input::ForEachMember(const std::string& path, const std::function<void(Input)>& read) {
  const std::shared_ptr<Archive> archive = OpenArchive(path, {});
  for (bool more = !archive->Member().empty(); more; more = archive->Advance()) {
    read({fmt::format("{}({})", archive->Name(), Printable(archive->Member())), fs::path(archive->Member()).filename(),
          std::make_unique<MemberSource>(archive, /*only=*/false)});
  }
  archive->CheckTheRest();
}

Input Input::FromBytes(std::string name, std::string bytes) {
  Input input(name, name, nullptr);
  input.peeked_ = std::move(bytes);
  return input;
}

Input Input::Decode(Input input, const std::string& encoding) {
  if (encoding.empty()) return input;
  Input decoded(input.name_, input.plain_name_, nullptr);
  decoded.source_ = std::make_unique<DecodingSource>(std::move(input), encoding);
  return decoded;
}

std::string_view Input::Peek(size_t count) {
  if (source_ && peeked_.size() - peeked_read_ < count) {
    peeked_.erase(0, std::exchange(peeked_read_, 0));
    const size_t held = peeked_.size();
    peeked_.resize(count);
    peeked_.resize(held + ReadSource(std::span(peeked_).subspan(held)));
  }
  return std::string_view(peeked_).substr(peeked_read_, count);
}

size_t Input::Read(std::span<char> buffer) {
  const size_t held = peeked_.copy(buffer.data(), buffer.size(), peeked_read_);
  peeked_read_ += held;
  return held + ReadSource(buffer.subspan(held));
}

size_t Input::ReadSource(std::span<char> buffer) {
  ThrowIfInterrupted();
  size_t filled = 0;
  while (source_ && filled < buffer.size()) {
    const size_t count = source_->ReadSome(buffer.subspan(filled));
    if (count == 0) source_.reset();
    filled += count;
  }
  return filled;
}

}  // namespace edgemill::graphs
