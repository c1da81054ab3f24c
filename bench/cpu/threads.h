#pragma once

#include <algorithm>
#include <functional>

namespace edgemill::bench {

// On a busy machine the threads wait for each other, and all the cores can be a hundred times slower than one. So they
// are halved until that clearly costs time.
inline double LeastSecondsOverThreads(int most_threads, const std::function<double(int threads)>& seconds_on) {
  constexpr double kClearlySlower = 1.3;
  double least = seconds_on(most_threads);
  for (int threads = most_threads / 2; threads > 0; threads /= 2) {
    const double seconds = seconds_on(threads);
    if (seconds > kClearlySlower * least) break;
    least = std::min(least, seconds);
  }
  return least;
}

}  // namespace edgemill::bench
