#include "target/board_json.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <set>

#include "edgemill/support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/json.h"

namespace edgemill::target {
namespace fs = std::filesystem;
namespace {

constexpr int kSchema = 3;

// A number that a file may leave out, for 0.
struct OrZero {
  double& number;
};

// Each part's fields are listed once, for both reading and writing. Numbers come with their least and greatest values.
void ListFields(auto& fields, Resources& die) {
  fields("lut", die.lut, 1, 1e9);
  fields("ff", die.ff, 1, 1e9);
  fields("bram36", die.bram36, 0, 1e9);
  fields("uram", die.uram, 0, 1e9);
  fields("dsp", die.dsp, 0, 1e9);
}

struct ControllerPart {
  Resources& cost;
};

void ListFields(auto& fields, ControllerPart& part) {
  fields("lut", part.cost.lut, 0, 1e9);
  fields("ff", part.cost.ff, 0, 1e9);
  fields("bram36", part.cost.bram36, 0, 1e9);
}

void ListFields(auto& fields, Channel& channel) {
  fields("name", channel.name);
  fields("bytes", channel.bytes, 4096, 0x1p38);
  fields("die", channel.die, 0, 255);
  fields("controller", ControllerPart{channel.controller});
}

// A file's "memory" holds both the width of the ports, which the compiler needs, and the timing, which it does not.
struct MemoryPart {
  Beat& beat;
  MemoryModel& timing;
};

void ListFields(auto& fields, MemoryPart& part) {
  fields("port_bits", part.beat);
  fields("bandwidth_gb_s", part.timing.bandwidth_gb_s, 0.01, 1e4);
  fields("read_latency_ns", part.timing.read_latency_ns, 50, 1e4);
  fields("outstanding_bursts", part.timing.outstanding_bursts, 1, 4096);
  fields("banks", part.timing.banks, 1, 4096);
  fields("row_bytes", part.timing.row_bytes, 64, 0x1p24);
  fields("row_cycle_ns", part.timing.row_cycle_ns, 0, 1e6);
  fields("refresh_ns", part.timing.refresh_ns, 0, 1e6);
  fields("refresh_interval_ns", part.timing.refresh_interval_ns, 100, 1e12);
  fields("turnaround_ns", part.timing.turnaround_ns, 0, 1e6);
  fields("activate_ns", OrZero{part.timing.activate_ns}, 0, 1e4);
  fields("precharge_ns", OrZero{part.timing.precharge_ns}, 0, 1e4);
  fields("least_burst_ns", OrZero{part.timing.least_burst_ns}, 0, 1e3);
}

void ListFields(auto& fields, HbmSwitch& hbm) {
  fields("segment_channels", hbm.segment_channels, 1, 4096);
  fields("lateral_links", hbm.lateral_links, 1, 64);
  fields("hop_ns", hbm.hop_ns, 0, 100);
  fields("round_trip_ns", hbm.round_trip_ns, 0, 1e3);
}

void ListFields(auto& fields, Board& board) {
  fields("name", board.name);
  fields("part", board.part);
  fields("dies", board.dies);
  fields("border_wires", OrZero{board.border_wires}, 0, 1e9);
  fields("channels", board.channels);
  fields("memory", MemoryPart{board.beat, board.memory});
  fields("hbm", board.hbm);
  fields("pcie_gb_s", board.pcie_gb_s, 0.01, 1e4);
}

struct Writer {
  Json object = Json::object();

  template <typename Part>
  static Json Write(Part& part) {
    Writer writer;
    ListFields(writer, part);
    return writer.object;
  }

  void operator()(const char* key, const std::string& text) { object[key] = text; }
  void operator()(const char* key, Beat beat) { object[key] = beat.bits; }
  void operator()(const char* key, MemoryPart memory) { object[key] = Write(memory); }
  void operator()(const char* key, ControllerPart controller) {
    if (!FitsIn(controller.cost, {})) object[key] = Write(controller);
  }
  void operator()(const char* key, std::optional<HbmSwitch>& hbm) {
    if (hbm) object[key] = Write(*hbm);
  }
  void operator()(const char* key, OrZero value, double least, double most) {
    if (value.number != 0) (*this)(key, value.number, least, most);
  }

  template <typename Part>
  void operator()(const char* key, std::vector<Part>& parts) {
    object[key] = Json::array();
    for (Part& part : parts) object[key].push_back(Write(part));
  }

  template <typename Number>
  void operator()(const char* key, Number number, double /*least*/, double /*most*/) {
    const auto whole = static_cast<int64_t>(number);
    object[key] = static_cast<Number>(whole) == number ? Json(whole) : Json(number);
  }
};

class Reader {
 public:
  // `path` is empty for the whole board.
  template <typename Part>
  static void Read(const Json& object, std::string_view origin, const std::string& path, Part& part) {
    Reader reader(object, origin, path);
    if (!object.is_object()) throw UserError(fmt::format("{}: {} must be an object", origin, path));
    ListFields(reader, part);
    for (const auto& [key, value] : object.items()) {
      if (!reader.known_.contains(key)) reader.Refuse(key, "is not a field of a board; check its spelling");
    }
  }

  void operator()(const char* key, std::string& text) {
    const Json& value = Field(key);
    if (!value.is_string() || value.get<std::string>().empty()) Refuse(key, "must be a string that is not empty");
    text = value.get<std::string>();
  }

  // Left out, it costs nothing: the shell holds it, or the die's own numbers allow for it.
  void operator()(const char* key, ControllerPart controller) {
    if (object_.contains(key)) Read(Field(key), origin_, fmt::format("{}.{}", path_, key), controller);
  }

  // These three may be left out too.
  void operator()(const char* key, std::optional<HbmSwitch>& hbm) {
    if (object_.contains(key)) Read(Field(key), origin_, key, hbm.emplace());
  }

  void operator()(const char* key, OrZero value, double least, double most) {
    if (object_.contains(key)) (*this)(key, value.number, least, most);
  }

  void operator()(const char* key, Beat& beat) {
    if (!object_.contains(key)) return;
    const Json& value = Field(key);
    if (value != 256 && value != 512) Refuse(key, fmt::format("is {}; give 256 or 512", value.dump()));
    beat.bits = value.get<int>();
  }

  void operator()(const char* key, MemoryPart memory) { Read(Field(key), origin_, key, memory); }

  template <typename Part>
  void operator()(const char* key, std::vector<Part>& parts) {
    const Json& list = Field(key);
    if (!list.is_array() || list.empty()) Refuse(key, "must be a list of at least one");
    for (const Json& item : list) {
      const std::string path = fmt::format("{}[{}]", key, parts.size());
      Read(item, origin_, path, parts.emplace_back());
    }
  }

  template <typename Number>
  void operator()(const char* key, Number& number, double least, double most) {
    constexpr bool kWhole = std::is_integral_v<Number>;
    const Json& value = Field(key);
    const double given = value.is_number() ? value.get<double>() : std::nan("");
    if (!(given >= least && given <= most) || (kWhole && given != std::floor(given))) {
      Refuse(key,
             fmt::format("is {}; give a {}number from {} to {}", value.dump(), kWhole ? "whole " : "", least, most));
    }
    number = static_cast<Number>(given);
  }

 private:
  Reader(const Json& object, std::string_view origin, std::string path)
      : object_(object), origin_(origin), path_(std::move(path)) {}

  const Json& Field(const char* key) {
    if (!object_.contains(key)) Refuse(key, "is missing; a shipped board's file shows every field");
    known_.insert(key);
    return object_.at(key);
  }

  [[noreturn]] void Refuse(std::string_view key, std::string_view complaint) const {
    throw UserError(fmt::format("{}: {}{}{} {}", origin_, path_, path_.empty() ? "" : ".", key, complaint));
  }

  const Json& object_;
  std::string_view origin_;
  std::string path_;
  std::set<std::string> known_;
};

// The linker knows a range of them as HBM[FIRST:LAST], and XRT as one range of addresses.
void CheckPseudoChannels(const std::vector<Channel>& channels, std::string_view origin) {
  for (size_t i = 0; i < channels.size(); ++i) {
    if (channels[i].name == fmt::format("HBM[{}]", i) && channels[i].bytes == channels[0].bytes &&
        channels[i].die == channels[0].die)
      continue;
    throw UserError(fmt::format(
        "{0}: with \"hbm\", channels[{1}] must be named HBM[{1}], and have the bytes and the die of the first", origin,
        i));
  }
}

void CheckConsistency(const Board& board, std::string_view origin) {
  std::set<std::string> names;
  for (const Channel& channel : board.channels) {
    if (channel.die >= board.dies.size()) {
      throw UserError(fmt::format("{}: channel {} is on die {}, but the dies are numbered 0 to {}; give one of those",
                                  origin, channel.name, channel.die, board.dies.size() - 1));
    }
    if (!names.insert(channel.name).second)
      throw UserError(fmt::format("{}: two channels are named {}; rename one", origin, channel.name));
  }
  if (board.hbm) CheckPseudoChannels(board.channels, origin);
  if (board.memory.refresh_ns >= board.memory.refresh_interval_ns) {
    throw UserError(fmt::format("{}: memory.refresh_ns must be less than memory.refresh_interval_ns", origin));
  }
}

}  // namespace

Board LoadBoard(const std::string& name_or_file) {
  std::set<fs::path> shipped;
  for (const fs::path& file : fs::directory_iterator(ThisInstallation().data / "boards")) {
    if (file.extension() == ".json") shipped.insert(file);
  }
  std::string names;
  for (const fs::path& file : shipped) {
    if (file.stem() == name_or_file) return BoardFromJson(ReadFile(file), file.string());
    names += file.stem().string() + ", ";
  }
  if (std::error_code ignored; !fs::exists(name_or_file, ignored)) {
    throw UserError(fmt::format("there is no board or file named '{}'; give {}or a JSON file", name_or_file, names));
  }
  return BoardFromJson(ReadFile(name_or_file), name_or_file);
}

Json ToJson(Board board) {
  Json document = {{"schema", kSchema}};
  document.update(Writer::Write(board));
  return document;
}

Board BoardFromJson(std::string_view text, std::string_view origin) {
  Json document = ParseJson(text, origin);
  if (!document.contains("schema") || !document["schema"].is_number_unsigned() || document["schema"] == 0) {
    throw UserError(fmt::format("{}: not a board: it needs \"schema\": {}", origin, kSchema));
  }
  if (document["schema"] > kSchema) {
    throw UserError(fmt::format("{}: the board has schema {}, but this Edgemill reads {}; use a newer release", origin,
                                document["schema"].dump(), kSchema));
  }
  document.erase("schema");
  Board board;
  Reader::Read(document, origin, "", board);
  CheckConsistency(board, origin);
  return board;
}

}  // namespace edgemill::target
