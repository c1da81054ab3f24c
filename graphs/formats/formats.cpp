#include "graphs/formats/formats.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "edgemill/support/error.h"
#include "graphs/formats/binary_csr.h"
#include "graphs/formats/fields.h"
#include "graphs/formats/readers.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {
namespace fs = std::filesystem;

constexpr std::array<std::pair<std::string_view, Format>, 7> kExtensions{{
    {".mtx", Format::kMatrixMarket},
    {".gr", Format::kDimacs},
    {".graph", Format::kMetis},
    {".mgraph", Format::kMetis},
    {".metis", Format::kMetis},
    {".adj", Format::kAdjacency},
    {".adjlist", Format::kAdjacency},
}};

// How formats open that are not read, and that could pass for a list of names.
constexpr std::array<std::pair<std::string_view, std::string_view>, 13> kForeignOpenings{{
    {"<?xml", "XML"},
    {"<graphml", "GraphML"},
    {"<!doctype", "HTML"},
    {"<html", "HTML"},
    {"{\"", "JSON"},
    {"[{", "JSON"},
    {"[[", "JSON"},
    {"*vertices", "Pajek"},
    {"graph [", "GML"},
    {"digraph ", "DOT"},
    {"adjacencygraph", "Ligra's format"},
    {"weightedadjacencygraph", "Ligra's format"},
    {"version https://git-lfs", "a Git LFS pointer"},
}};

// Formats that are not read either, and whose contents would get a misleading message, or none.
constexpr std::array<std::string_view, 7> kForeignExtensions{".xlsx", ".xls", ".ods", ".parquet",
                                                             ".npy",  ".npz", ".lgl"};

void RefuseForeign(LineReader preview) {
  if (!NextContent(preview, "#")) return;
  const std::string line = Lowercase(Trim(preview.Line()));
  const auto refuse = [&](std::string_view name) {
    preview.Fail("this looks like {}, which is not read; export an edge list, or pass --format", name);
  };
  for (const auto& [opening, name] : kForeignOpenings) {
    if (line.starts_with(opening)) refuse(name);
  }
  if (line.ends_with('{') || line == "[" || line.starts_with("creator \"")) refuse("JSON, DOT or GML");
}

bool HasDimacsProblemLine(LineReader preview) {
  if (!NextContent(preview, "c")) return false;
  const std::vector<std::string_view> words = Words(preview.Line());
  return words.size() == 4 && words[0] == "p" && words[1].size() > 1 && IsInteger(words[2]) && IsInteger(words[3]);
}

// By what the file says of itself, and then by its name.
Format GuessTextFormat(LineReader& lines) {
  if (LineReader preview = lines.Preview(); NextContent(preview, "") && IsMatrixMarketBanner(preview.Line()))
    return Format::kMatrixMarket;
  if (HasDimacsProblemLine(lines.Preview())) return Format::kDimacs;
  RefuseForeign(lines.Preview());
  const std::string name = Lowercase(lines.Source().PlainName());
  for (const auto& [extension, format] : kExtensions) {
    if (name.ends_with(extension)) return format;
  }
  return Format::kEdges;
}

Graph ReadOneFile(Input input, const ReadOptions& options) {
  if (options.format == Format::kCsr || (options.format == Format::kAuto && IsBinaryCsr(input)))
    return ReadBinaryCsr(std::move(input), options);
  LineReader lines(Input::Decode(std::move(input), options.encoding));
  if (!lines.Preview().Next()) return {};
  switch (options.format == Format::kAuto ? GuessTextFormat(lines) : options.format) {
    case Format::kEdges: return ReadEdgeList(std::move(lines), options);
    case Format::kAdjacency: return ReadAdjacencyList(std::move(lines), options);
    case Format::kMatrixMarket: return ReadMatrixMarket(std::move(lines), options);
    case Format::kDimacs: return ReadDimacs(std::move(lines), options);
    case Format::kMetis: return ReadMetis(std::move(lines), options);
    default: throw InternalError("a format of several files was read as one");
  }
}

Graph NotEmpty(Graph graph, const std::string& name) {
  if (graph.out_edges.VertexCount() != 0) return graph;
  RefuseAt(name, "the graph is empty: the file holds no edge and declares no vertex; give it an edge");
}

// The files that share a name but for the extension, each perhaps compressed like the one that was given.
class FileFamily {
 public:
  FileFamily(const fs::path& given, const ReadOptions& options) : options_(options) {
    const fs::path plain = given.parent_path() / WithoutCompressionSuffix(given);
    extension_ = plain.extension();
    stem_ = fs::path(plain).replace_extension();
    if (plain.filename() != given.filename()) compression_ = given.extension();
  }

  const std::string& Extension() const { return extension_; }
  bool Has(const std::string& extension) const { return fs::exists(Path(extension)); }
  Input Open(const std::string& extension) const { return OpenText(Path(extension)); }
  Input OpenText(const std::string& path) const { return Input::Decode(Input::Open(path), options_.encoding); }

 private:
  std::string Path(const std::string& extension) const {
    const std::string plain = stem_ + extension;
    return fs::exists(plain + compression_) ? plain + compression_ : plain;
  }

  const ReadOptions& options_;
  std::string stem_;
  std::string extension_;
  std::string compression_;
};

Format GuessFamilyFormat(const FileFamily& family, const ReadOptions& options) {
  const std::string& extension = family.Extension();
  if (extension == ".v" || extension == ".properties" ||
      (extension == ".e" && (family.Has(".v") || family.Has(".properties")))) {
    return Format::kGraphalytics;
  }
  if (extension == ".offsets" || !options.edge_file.empty() || (extension == ".edges" && family.Has(".offsets")))
    return Format::kOffsets;
  return Format::kAuto;
}

Graph ReadGraphalyticsFamily(const FileFamily& family, const ReadOptions& options) {
  GraphalyticsFiles files{LineReader(family.Open(".v")), LineReader(family.Open(".e"))};
  if (family.Has(".properties")) files.properties.emplace(family.Open(".properties"));
  return ReadGraphalytics(std::move(files), options);
}

Graph ReadOffsetFamily(const std::string& path, const FileFamily& family, const ReadOptions& options) {
  OffsetFiles files{LineReader(family.Extension() == ".edges" ? family.Open(".offsets") : family.OpenText(path)),
                    LineReader(options.edge_file.empty() ? family.Open(".edges") : family.OpenText(options.edge_file))};
  if (family.Has(".weights")) files.weights.emplace(family.Open(".weights"));
  if (family.Has(".ids")) files.ids = family.Open(".ids");
  return ReadOffsetFiles(std::move(files), options);
}

}  // namespace

Graph ReadGraphInput(Input input, const ReadOptions& options) {
  const std::string name = input.Name();
  return NotEmpty(ReadOneFile(std::move(input), options), name);
}

Graph ReadGraphFile(const std::string& path, const ReadOptions& options) {
  const FileFamily family(path, options);
  if (options.format == Format::kAuto && std::ranges::count(kForeignExtensions, Lowercase(family.Extension())) != 0)
    RefuseAt(path, "{} files are not read; save the edges as CSV", family.Extension());
  switch (options.format == Format::kAuto ? GuessFamilyFormat(family, options) : options.format) {
    case Format::kGraphalytics: return NotEmpty(ReadGraphalyticsFamily(family, options), path);
    case Format::kOffsets: return NotEmpty(ReadOffsetFamily(path, family, options), path);
    default: return ReadGraphInput(Input::Open(path, options.member), options);
  }
}

}  // namespace edgemill::graphs
