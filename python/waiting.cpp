#include "python/waiting.h"

#include <pybind11/pybind11.h>

#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "support/interrupt.h"
#include "support/progress.h"

namespace edgemill::python {
namespace py = pybind11;
namespace {

std::mutex unshown_mutex;
std::string unshown;

void KeepProgress(const std::string& text) {
  const std::lock_guard lock(unshown_mutex);
  unshown += text;
}

// A notebook shows only what passes through sys.stderr.
void ShowKeptProgress() {
  std::unique_lock lock(unshown_mutex);
  const std::string text = std::exchange(unshown, "");
  lock.unlock();
  const py::object stream = py::module_::import("sys").attr("stderr");
  if (text.empty() || stream.is_none()) return;
  stream.attr("write")(py::bytes(text).attr("decode")("utf-8", "replace"));
  stream.attr("flush")();
}

// The GIL guards these.
int works_awaited = 0;
std::optional<std::thread::id> exiting_thread;

// Python lets this end a thread in silence.
void ThrowIfExiting() {
  if (!exiting_thread || *exiting_thread == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

}  // namespace

void EndAllWork() {
  exiting_thread = std::this_thread::get_id();
  const Interruption interruption;
  while (works_awaited > 0) {
    const py::gil_scoped_release others_run;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void ForgetAllWork() { works_awaited = 0; }

void Await(const std::function<void()>& work) {
  ThrowIfExiting();
  ++works_awaited;
  const std::unique_ptr<int, decltype([](int* count) { --*count; })> counted(&works_awaited);
  SendProgressTo(KeepProgress);
  std::future<void> done = std::async(std::launch::async, work);
  const auto has_ended = [&] {
    const py::gil_scoped_release others_run;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  try {
    // A terminal's Ctrl-C kills the tools too, so signals come before whatever the work then threw.
    for (bool is_done = false; !is_done; ShowKeptProgress()) {
      is_done = has_ended();
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
  } catch (const py::error_already_set&) {
    const Interruption interruption;
    while (!has_ended()) continue;
    ShowKeptProgress();
    throw;
  }
  ThrowIfExiting();
  done.get();
}

}  // namespace edgemill::python
