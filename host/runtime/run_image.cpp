#include "host/runtime/run_image.h"

#include <bit>
#include <concepts>
#include <cstring>
#include <stdexcept>

namespace edgemill::host {
namespace {

static_assert(std::endian::native == std::endian::little, "images and device buffers are little-endian");

// A file is this line, a 32-bit version, the fields below in order, and a checksum of all that.
constexpr std::string_view kMagic = "edgemill-image\n";
constexpr uint32_t kImageVersion = 2;

template <typename Part, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Part>, Wanted>;

template <typename Part>
concept Plain = std::is_arithmetic_v<Part> || std::is_enum_v<Part>;

// Each part's fields are listed once, for both reading and writing.
void ListFields(auto& list, Is<XrtTarget> auto& it) { list(it.kernel, it.compute_unit, it.argument_of_channel); }
void ListFields(auto& list, Is<Job::Register> auto& it) { list(it.name, it.offset, it.words); }
void ListFields(auto& list, Is<Job::Argument> auto& it) { list(it.place, it.kind, it.number, it.channel, it.buffer); }
void ListFields(auto& list, Is<Job::Readout> auto& it) { list(it.place, it.use, it.module); }
void ListFields(auto& list, Is<ir::Type> auto& it) { list(it.kind, it.bits, it.fraction); }
void ListFields(auto& list, Is<EdgeEnds> auto& it) { list(it.source, it.target); }
void ListFields(auto& list, Is<Check> auto& it) { list(it.low_word, it.high_word, it.expected, it.below, it.above); }
void ListFields(auto& list, Is<Output> auto& it) { list(it.name, it.type, it.is_distance, it.checks); }
void ListFields(auto& list, Is<RunImage> auto& it) {
  list(it.target, it.memory, it.job.arguments, it.job.readouts, it.vertices, it.scalars, it.properties);
  if (list.version >= 2) list(it.edges, it.edge_properties);
}

// FNV-1a.
uint64_t Checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

void Expect(bool is_sound) {
  if (!is_sound) throw std::runtime_error("the image is cut short or damaged; copy or write it again");
}

struct Writer {
  static constexpr uint32_t version = kImageVersion;
  const RunImage& image;
  std::string bytes;

  void operator()(const auto&... parts) { (Write(parts), ...); }

  template <typename Part>
  void Write(const Part& part) {
    if constexpr (Plain<Part>) {
      bytes.append(reinterpret_cast<const char*>(&part), sizeof part);
    } else if constexpr (std::same_as<Part, std::span<uint32_t>>) {
      (*this)(static_cast<uint64_t>(part.data() ? part.data() - image.memory.data() : 0), uint64_t{part.size()});
    } else if constexpr (requires { part.size(); }) {
      Write(uint64_t{part.size()});
      for (const auto& element : part) Write(element);
    } else {
      ListFields(*this, part);
    }
  }
};

struct Reader {
  RunImage& image;
  std::string_view bytes;
  uint32_t version = 0;

  void operator()(auto&... parts) { (Read(parts), ...); }

  uint64_t Count(uint64_t most) {
    uint64_t count = 0;
    Read(count);
    Expect(count <= most);
    return count;
  }

  // Version 1 counted the neighbouring floats in 32 bits.
  void Read(Check& check) {
    if (version >= 2) return ListFields(*this, check);
    uint32_t below = 0, above = 0;
    (*this)(check.low_word, check.high_word, check.expected, below, above);
    check.below = below;
    check.above = above;
  }

  template <typename Part>
  void Read(Part& part) {
    if constexpr (Plain<Part>) {
      Expect(bytes.size() >= sizeof part);
      std::memcpy(&part, bytes.data(), sizeof part);
      bytes.remove_prefix(sizeof part);
    } else if constexpr (std::same_as<Part, std::span<uint32_t>>) {
      part = std::span(image.memory).subspan(Count(image.memory.size()));
      part = part.first(Count(part.size()));
    } else if constexpr (requires { part.size(); }) {
      part.resize(Count(bytes.size()));
      for (auto& element : part) Read(element);
    } else {
      ListFields(*this, part);
    }
  }
};

}  // namespace

std::string RunImage::DescribeVertexValue(const Output& property, size_t vertex) const {
  return property.name + " of vertex " + vertices.at(vertex);
}

std::string RunImage::DescribeEdgeValue(const Output& property, size_t edge) const {
  return property.name + " of the edge from " + vertices.at(edges.at(edge).source) + " to " +
         vertices.at(edges[edge].target);
}

bool Passes(const Check& check, ir::Type type, ir::Bits actual) {
  if (check.below == 0 && check.above == 0) return actual == check.expected;
  const ir::Bits order = ir::OrderOf(type, actual), wanted = ir::OrderOf(type, check.expected);
  return order < wanted ? wanted - order <= check.below : order - wanted <= check.above;
}

std::string EncodeRunImage(const RunImage& image) {
  Writer writer{image, std::string(kMagic)};
  writer(kImageVersion, image);
  writer(Checksum(writer.bytes));
  return std::move(writer.bytes);
}

RunImage DecodeRunImage(std::string_view bytes) {
  if (!bytes.starts_with(kMagic))
    throw std::runtime_error("this is not an image; 'edgemill compile --image' writes one");
  RunImage image;
  Reader reader{image, bytes.substr(kMagic.size())};
  reader(reader.version);
  if (reader.version > kImageVersion)
    throw std::runtime_error("the image is from a newer Edgemill; build the host program that was written with it");
  uint64_t checksum = 0;
  const size_t checked = bytes.size() - sizeof checksum;
  Reader{image, bytes.substr(checked)}(checksum);
  Expect(checksum == Checksum(bytes.substr(0, checked)));
  reader(image);
  return image;
}

}  // namespace edgemill::host
