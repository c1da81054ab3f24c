#pragma once

#include <functional>
#include <optional>

namespace edgemill::python {

// Does the work in another thread, so that Python's other threads go on, and shows its progress on sys.stderr. If a
// signal's handler raises meanwhile, as Ctrl-C's does, the work is ended before that exception goes on. The work must
// touch no Python object.
void Await(const std::function<void()>& work);

// As Python exits, which a daemon thread's work must not outlast.
void EndAllWork();
// In the child of a fork, which has none of its parent's other threads.
void ForgetAllWork();

template <typename Work>
auto Awaited(const Work& work) {
  std::optional<decltype(work())> result;
  Await([&] { result.emplace(work()); });
  return std::move(result).value();
}

}  // namespace edgemill::python
