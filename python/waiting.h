#pragma once

#include <functional>
#include <optional>

namespace edgemill::python {

// Does the work in another thread, so that Python's other threads go on, and shows its progress on sys.stderr. If a
// signal's handler raises meanwhile, as Ctrl-C's does, the work is ended before that exception goes on. The work must
// touch no Python object.
void Await(const std::function<void()>& work);

template <typename Work>
auto Awaited(const Work& work) {
  std::optional<decltype(work())> result;
  Await([&] { result.emplace(work()); });
  return std::move(result).value();
}

}  // namespace edgemill::python
