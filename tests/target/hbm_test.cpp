// The model of HBM against published measurements, which docs/board.md cites.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <deque>
#include <functional>
#include <random>

#include "target/board_json.h"
#include "target/memory_timing.h"

namespace edgemill::test {
namespace {

const target::MemorySystem& U280() {
  static const auto system = target::MemorySystem::Of(target::LoadBoard("u280"));
  return system;
}

// In GB/s, of all the masters together. Each keeps as many bursts under way as it may.
double Rate(const std::vector<target::Reach>& masters, uint32_t bytes,
            const std::function<uint64_t(uint32_t master, uint64_t burst)>& offset, bool is_write = false) {
  constexpr uint64_t kBursts = 20'000;
  target::MemoryTiming timing(U280(), masters);
  std::vector answers(masters.size(), std::deque<double>(U280().channel.outstanding_bursts));
  double end_ns = 0;
  for (uint64_t burst = 0; burst < kBursts; ++burst) {
    for (uint32_t master = 0; std::deque<double> & answered : answers) {
      const double due_ns = timing.Schedule(master, answered.front(), offset(master, burst), bytes, is_write);
      answered.push_back(std::max(answered.back(), due_ns));
      answered.pop_front();
      end_ns = std::max(end_ns, due_ns);
      ++master;
    }
  }
  return static_cast<double>(masters.size() * kBursts * bytes) / end_ns;
}

uint64_t InOrder(uint32_t /*master*/, uint64_t burst) { return 1024 * burst; }

TEST_CASE("sequential reads have the published rates, from one port and from all") {
  CHECK(Rate({{0, 1}}, 1024, InOrder) == doctest::Approx(13.1).epsilon(0.01));
  const auto over_four = [](uint32_t, uint64_t burst) {
    return burst / 5000 * U280().channel_bytes + burst % 5000 * 1024;
  };
  CHECK(Rate({{0, 4}}, 1024, over_four) == doctest::Approx(13.1).epsilon(0.01));
  CHECK(Rate(target::ShareOut(32, 32), 1024, InOrder) == doctest::Approx(425).epsilon(0.02));
}

TEST_CASE("random reads have the published rates, by the burst's length and the channels that they range over") {
  using Rates = std::array<double, 5>;
  for (const auto& [channels, published] : {std::pair<uint32_t, Rates>{1, {4.8, 9.6, 12.6, 13.1, 13.2}},
                                            {2, {0.8, 1.5, 2.7, 4.5, 6.5}},
                                            {4, {0.6, 1.1, 2.0, 3.5, 5.5}}}) {
    std::string row;
    for (uint32_t bytes = 64; const double expected : published) {
      std::mt19937_64 random(bytes);
      const uint64_t places = channels * U280().channel_bytes / bytes;
      const double rate = Rate({{0, channels}}, bytes, [&](uint32_t, uint64_t) { return random() % places * bytes; });
      row += fmt::format(" {:.2f}", rate);
      CHECK(std::abs(rate / expected - 1) < 0.07);
      bytes *= 2;
    }
    MESSAGE(channels, " channels:", row);
  }
}

TEST_CASE("a lone read waits for its row, and for each border between segments") {
  target::MemoryTiming timing(U280(), {{0, 32}});
  double now_ns = 0;
  const auto latency = [&](uint64_t offset) {
    now_ns += 400;
    return timing.Schedule(0, now_ns, offset, 64, false) - now_ns;
  };
  const double closed = latency(0), open = latency(64);
  const double conflicting = latency(uint64_t{U280().channel.banks} * U280().channel.row_bytes);
  CHECK(open == doctest::Approx(250));
  CHECK(closed - open == doctest::Approx(122 - 107));
  CHECK(conflicting - open == doctest::Approx(138 - 107));
  CHECK(latency(3 * U280().channel_bytes) == doctest::Approx(closed));
  CHECK(latency(31 * U280().channel_bytes) == doctest::Approx(closed + 7 * U280().hbm.hop_ns));
}

TEST_CASE("a segment's four ports share two lateral links") {
  const std::vector<target::Reach> masters{{0, 8}, {1, 7}, {2, 6}, {3, 5}};
  const auto next_segment = [](uint32_t, uint64_t burst) { return 4 * U280().channel_bytes + 1024 * burst; };
  for (const bool is_write : {false, true}) {
    CHECK(Rate(masters, 1024, InOrder, is_write) == doctest::Approx(4 * 13.1).epsilon(0.01));
    CHECK(Rate(masters, 1024, next_segment, is_write) == doctest::Approx(2 * 14.375).epsilon(0.02));
  }
}

}  // namespace
}  // namespace edgemill::test
