// The host program of a design's folder: runs an image on a card, checks the results, and saves them.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <sstream>

#include "host/runtime/run_image.h"
#include "host/xrt/card_device.h"

namespace edgemill::host {
namespace {

constexpr int kRunFailed = 1;
constexpr int kBadInput = 2;
constexpr uint64_t kMismatchesShown = 10;

constexpr const char* kUsage =
    "usage: host XCLBIN IMAGE [VALUES.csv [EDGE_VALUES.csv]]\n"
    "Runs an image from 'edgemill compile --image GRAPH' on card 0, or on card $EDGEMILL_CARD.\n";

RunImage LoadImage(const std::string& path) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) throw std::runtime_error("cannot read " + path);
  try {
    return DecodeRunImage(std::move(bytes).str());
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

uint32_t ChosenCard() {
  const char* chosen = std::getenv("EDGEMILL_CARD");
  const std::string_view text = chosen == nullptr ? "0" : chosen;
  uint32_t card = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), card);
  if (error != std::errc{} || end != text.end())
    throw std::runtime_error("set EDGEMILL_CARD to a card's index, from 0");
  return card;
}

double FloatValue(ir::Type type, ir::Bits bits) {
  const ir::Bits magnitude = bits & ~SignBit(type);
  const int fraction = FractionBits(type), steps = std::max(static_cast<int>(magnitude >> fraction) - 1, 0);
  const double finite =
      std::ldexp(magnitude - (ir::Bits(steps) << fraction), steps + 1 - ExponentBias(type) - fraction);
  const double value = magnitude < Largest(type) ? finite : magnitude == Largest(type) ? INFINITY : NAN;
  return bits == magnitude ? value : -value;
}

std::string Format(const RunImage& image, const Output& output, ir::Bits bits) {
  const ir::Type type = output.type;
  if (output.is_distance && bits == Largest(type)) return "inf";
  if (type == ir::kVertex) return bits < image.vertices.size() ? image.vertices[bits] : "";
  if (!IsFloat(type) && !IsSigned(type)) return std::to_string(bits);
  const int64_t whole = static_cast<int64_t>(bits << (64 - type.bits)) >> (64 - type.bits);
  if (type.kind == ir::Kind::kInt) return std::to_string(whole);
  std::ostringstream text;
  if (IsFloat(type)) {
    text << std::setprecision(type == ir::kFloat64 ? 17 : 9) << FloatValue(type, bits);
  } else {
    text << std::setprecision(21) << std::ldexp(static_cast<long double>(whole), -type.fraction);
  }
  return text.str();
}

ir::Bits ValueOf(const RunImage& image, const Output& property, size_t position) {
  const Check& check = property.checks.at(position);
  return image.memory.at(check.low_word) |
         (property.type.bits > 32 ? ir::Bits{image.memory.at(check.high_word)} << 32 : 0);
}

uint64_t CountMismatches(const RunImage& image, const Outcome& outcome) {
  uint64_t count = 0;
  const auto compare = [&](const Output& output, size_t index, ir::Bits actual, const std::string& subject) {
    if (Passes(output.checks.at(index), output.type, actual) || ++count > kMismatchesShown) return;
    std::cerr << subject << " is " << Format(image, output, actual) << ", but the reference has "
              << Format(image, output, output.checks[index].expected) << '\n';
  };
  for (const Output& scalar : image.scalars)
    compare(scalar, 0, outcome.readouts.at(scalar.checks.at(0).low_word), scalar.name);
  for (const Output& property : image.properties) {
    for (size_t vertex = 0; vertex < image.vertices.size(); ++vertex)
      compare(property, vertex, ValueOf(image, property, vertex), image.DescribeVertexValue(property, vertex));
  }
  for (const Output& property : image.edge_properties) {
    for (size_t edge = 0; edge < image.edges.size(); ++edge)
      compare(property, edge, ValueOf(image, property, edge), image.DescribeEdgeValue(property, edge));
  }
  return count;
}

void PrintReadouts(const RunImage& image, const Outcome& outcome) {
  std::vector<std::string> texts;
  for (const uint64_t value : outcome.readouts) texts.push_back(std::to_string(value));
  for (const Output& scalar : image.scalars) {
    const uint64_t index = scalar.checks.at(0).low_word;
    if (index < texts.size()) texts[index] = Format(image, scalar, outcome.readouts[index]);
  }
  for (size_t i = 0; i < texts.size(); ++i) std::cout << image.job.readouts[i].place.name << ' ' << texts[i] << '\n';
}

// Each row begins with the cells that `key_of` gives.
void SaveTable(const RunImage& image, const std::vector<Output>& columns, const std::string& keys, size_t rows,
               const std::function<std::string(size_t)>& key_of, const std::string& path) {
  std::ofstream out(path);
  out << keys;
  for (const Output& column : columns) out << ',' << column.name;
  for (size_t row = 0; row < rows; ++row) {
    out << '\n' << key_of(row);
    for (const Output& column : columns) out << ',' << Format(image, column, ValueOf(image, column, row));
  }
  if (!(out << std::endl)) throw std::runtime_error("cannot write " + path);
}

void SaveValues(const RunImage& image, const std::vector<std::string>& arguments) {
  const auto vertex = [&](size_t rank) { return image.vertices.at(rank); };
  const auto ends = [&](size_t edge) {
    return vertex(image.edges[edge].source) + ',' + vertex(image.edges[edge].target);
  };
  if (arguments.size() > 2) SaveTable(image, image.properties, "vertex", image.vertices.size(), vertex, arguments[2]);
  if (arguments.size() > 3)
    SaveTable(image, image.edge_properties, "source,target", image.edges.size(), ends, arguments[3]);
}

void RefuseToReplace(const std::vector<std::string>& arguments) {
  namespace fs = std::filesystem;
  for (size_t output = 2; output < arguments.size(); ++output) {
    for (size_t other = 0; other < output; ++other) {
      std::error_code missing;
      if (fs::equivalent(arguments[other], arguments[output], missing) ||
          fs::weakly_canonical(fs::absolute(arguments[other])) ==
              fs::weakly_canonical(fs::absolute(arguments[output]))) {
        throw std::runtime_error("writing " + arguments[output] + " would replace " +
                                 (other < 2 ? "an input" : "the vertices' values") + "; choose another name");
      }
    }
  }
}

int Run(const std::vector<std::string>& arguments) {
  RefuseToReplace(arguments);
  const RunImage image = LoadImage(arguments[1]);
  if (arguments.size() > 3 && image.edge_properties.empty())
    throw std::runtime_error(arguments[1] + " has no values on its edges to write to " + arguments[3]);
  const std::unique_ptr<Device> device(EdgemillNewXrtDevice(arguments[0], ChosenCard(), image.target));
  const Outcome outcome = RunJob(*device, image.job);
  if (const std::optional<CardClocks> clocks = device->Clocks())
    std::cout << "ap_clk_mhz " << clocks->ap_clk << "\nap_clk_2_mhz " << clocks->ap_clk_2 << '\n';
  PrintReadouts(image, outcome);
  if (outcome.ending != Outcome::Ending::kFinished) {
    std::cout << "FAIL: " << outcome.fault << '\n';
    return kRunFailed;
  }
  SaveValues(image, arguments);
  if (const uint64_t mismatches = CountMismatches(image, outcome); mismatches != 0) {
    std::cout << "FAIL: " << mismatches << " results differ from the reference\n";
    return kRunFailed;
  }
  std::cout << "PASS: the results agree with the reference\n";
  return 0;
}

}  // namespace
}  // namespace edgemill::host

int main(int argc, char** argv) {
  try {
    if (argc >= 3 && argc <= 5) return edgemill::host::Run({argv + 1, argv + argc});
    std::cerr << edgemill::host::kUsage;
  } catch (const std::exception& error) {
    std::cerr << "host: " << error.what() << '\n';
  }
  return edgemill::host::kBadInput;
}
