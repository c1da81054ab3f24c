#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "edgemill/ir/mode.h"

namespace edgemill::ir {

enum class Preset : uint8_t { kPaper, kNarrow, kFast };
inline constexpr std::array<std::string_view, 3> kPresetNames{"paper", "narrow", "fast"};

std::string_view Name(Preset preset);
Preset ParsePreset(std::string_view name);

// The pipeline of 17 modules reads a graph as it is, and the scheduled engine streams lines that the host has packed.
enum class EngineKind : uint8_t { kPipeline, kScheduled, kAuto };
inline constexpr std::array<std::string_view, 3> kEngineNames{"pipeline", "scheduled", "auto"};

inline constexpr std::array<std::string_view, 3> kModeNames{"off", "on", "auto"};
// The knobs that ask for a saving which only some loops permit, and only the scheduled engine takes.
inline constexpr std::array kSavingKnobs{"in_place", "skip_blocks", "push", "skip_settled"};

// The templates' registers are placed for this clock. Only kernels are cut for the schedule's.
constexpr double kModuleClockMhz = 200;

// Those of one scheduled engine.
constexpr uint32_t kMostMasters = 4;

// Every hardware choice. None changes what a program means.
struct Schedule {
  Preset preset = Preset::kPaper;
  EngineKind engine = EngineKind::kPipeline;  // Never kAuto, once resolved.
  uint32_t channels = 1;                      // One scheduled engine each. The pipeline has one.
  uint32_t masters = 1;                       // The AXI masters of each.
  uint32_t vertex_lanes = 4;                  // Of each channel, like the edge lanes.
  uint32_t edge_lanes = 16;
  uint32_t banks = 0;  // 0 until chosen, like the next two and memory_latency_ns.
  uint32_t chip_vertices = 0;
  uint32_t tile_vertices = 0;  // The destinations that the scheduled engine's accumulators hold.
  double clock_mhz = kModuleClockMhz;
  double port_clock_mhz = kModuleClockMhz;
  double memory_latency_ns = 0;
  Mode reorder = Off;  // Whether the host renumbers vertices and orders edges. Never Auto.
  uint32_t id_bits = 32;
  uint32_t offset_bits = 32;
  uint32_t sum_bits = 64;  // Of Float32 sums across lines and vertices.
  uint32_t vertex_buffer = 4;
  uint32_t offset_buffer = 64;
  uint32_t edge_buffer = 256;
  uint32_t neighbor_buffer = 32;
  uint32_t process_buffer = 2;
  uint32_t update_buffer = 64;
  Mode in_place = Off;
  Mode skip_blocks = Off;
  Mode push = Off;
  Mode skip_settled = Off;
  uint32_t fanout_threshold = 32;  // The loads above which an invariant gets a tree; 0 for never.
  uint32_t fanout = 16;            // Of each of a tree's nodes.
  uint32_t fanout_nodes = 0;       // Of each tree; 0 for any number.

  bool operator==(const Schedule&) const = default;

  bool IsScheduled() const { return engine == EngineKind::kScheduled; }
  uint32_t AllMasters() const { return channels * masters; }
  // Else the ports run on the engine's clock.
  bool HasPortClock() const { return port_clock_mhz > std::max(clock_mhz, kModuleClockMhz); }
  double PortMhz() const { return HasPortClock() ? port_clock_mhz : clock_mhz; }
  int SlotBits() const { return static_cast<int>(std::bit_width(chip_vertices - 1)); }
  int LaneBits() const { return static_cast<int>(std::bit_width(edge_lanes - 1)); }
};

// One number of a Schedule, under the name by which users tune it.
struct Knob {
  enum class Steps : uint8_t { kAny, kWhole, kPowersOfTwo };

  std::string_view name;
  std::variant<uint32_t Schedule::*, double Schedule::*, Mode Schedule::*, EngineKind Schedule::*> member;
  double least = 0;
  double most = 0;
  Steps steps = Steps::kWhole;
  std::optional<EngineKind> only_of;  // The one engine that has it, unless both do.

  bool AppliesTo(EngineKind engine) const { return only_of.value_or(engine) == engine; }
  // The names of its values from 0 up; none if it is a plain number.
  std::span<const std::string_view> Words() const;
  // Of the values that it takes.
  double Nearest(double value) const;
  double Get(const Schedule& schedule) const;
  void Set(Schedule& schedule, double value) const;
};

// The same knobs for every engine, but with its own ranges. Those of kAuto are the widest.
std::span<const Knob> Knobs(EngineKind engine = EngineKind::kAuto);
// Throws UserError, which begins with `origin`, for an unknown name.
const Knob& FindKnob(std::string_view name, std::string_view origin, EngineKind engine = EngineKind::kAuto);

struct Tuning {
  std::string name;
  double value = 0;
  std::string origin = "--tune";  // Where the user asked for it.
};

// Reads a number, or one of the knob's words. Throws UserError for an unknown name, or for text that is neither.
Tuning ParseTuning(const std::string& name, const std::string& text, const std::string& origin);

// Throws UserError for an unknown name, or with the nearest value that the knob takes in the schedule's engine.
void Apply(const Tuning& tuning, Schedule& schedule);

// A preset, the program's directives over it, and then the tunings in order.
struct ScheduleRequest {
  Preset preset = Preset::kPaper;
  std::vector<Tuning> tunings;
  std::set<std::string> dropped;  // Knobs whose directives and tunings do not count.

  // Whether the preset is left nothing to choose.
  bool MakesEveryChoice() const;
};

}  // namespace edgemill::ir
