#pragma once

#include <array>
#include <span>
#include <vector>

#include "host/scheduled/phases.h"

namespace edgemill::host {

// Chooses, line after line, routes that can travel together. In a line, each bank of sources gives one row, each link
// of the butterfly carries one value, and each bank of destinations takes one term. Routes from one source may share
// its read and its links. One accumulator's terms stay `hazard` lines apart.
class LinePacker {
 public:
  LinePacker(const ir::Geometry& geometry, uint32_t hazard, uint32_t tile_rows);

  // Notes all the routes that the coming blocks will bring.
  void Expect(std::span<const Route> routes);
  // Takes the routes of one block. None may be waiting.
  void Open(std::span<const Route> routes);
  bool IsEmpty() const { return waiting_count_ == 0; }
  // Proposes the next line, and says what share of a later line it saves. That is its share of the lanes or, if some
  // banks of sources have so many routes that they alone decide how many lines are left, its share of those.
  double Choose();
  // Accepts that line.
  std::span<const Route> Take();
  // Gives up those that still wait.
  void Close(std::vector<Route>& left_over);

  // The positions that a route passes after the butterfly's first and second stages.
  uint32_t FirstLink(uint32_t source, uint32_t destination) const {
    return first_base_[destination] + first_rest_[source];
  }
  uint32_t SecondLink(uint32_t source, uint32_t destination) const {
    return second_base_[destination] + second_rest_[source];
  }

 private:
  static constexpr uint32_t kBanks = Cell::kBanks;
  template <typename T>
  using ByBank = std::array<T, kBanks>;

  // The routes that wait between two banks.
  struct List {
    uint32_t first = 0;
    uint32_t size = 0;
  };

  struct Accumulator {
    uint32_t free_at = 0;  // The first line that may use it again.
    uint32_t terms_left = 0;
  };

  struct Pick {
    uint32_t source, destination;
    uint32_t route;
  };

  uint64_t CrowdedBanks() const;
  void Count(const Route& route, int change);
  // The best of a few of a list's routes that may go now; from `only`, unless that is null.
  uint32_t Find(const List& list, const Cell* only) const;

  const uint32_t lanes_, hazard_;
  ByBank<uint8_t> first_base_{}, first_rest_{}, second_base_{}, second_rest_{};
  ByBank<uint64_t> first_rivals_{}, second_rivals_{};  // For each bank of sources, the others that would need its link.

  std::vector<Route> routes_;
  ByBank<ByBank<List>> lists_;  // By destination, and then source.
  ByBank<uint64_t> waiting_{};  // For each bank of destinations, the banks of sources whose lists are not empty.
  ByBank<int> source_load_{}, first_load_{}, second_load_{}, destination_load_{};
  ByBank<uint8_t> busiest_first_{};  // The banks of destinations.
  size_t waiting_count_ = 0;
  ByBank<uint32_t> expected_{};            // For each bank of sources, in this block and the others.
  std::vector<Accumulator> accumulators_;  // By cell.
  uint32_t line_ = 0;
  std::vector<Pick> picks_;
  std::vector<Route> taken_;
};

}  // namespace edgemill::host
