#include "support/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>

#include "support/interrupt.h"

namespace edgemill {
namespace {

std::atomic<bool> progress_shown = false;

void ToStandardError(const std::string& text) { fmt::print(stderr, "{}", text); }
std::atomic<ProgressSink> progress_sink = ToStandardError;

}  // namespace

void ShowProgress(bool shown) { progress_shown = shown; }

void SendProgressTo(ProgressSink sink) { progress_sink = sink; }

void Announce(const std::string& line) {
  if (progress_shown) progress_sink.load()(line + "\n");
}

Progress::Progress(std::string activity) : activity_(std::move(activity)) {
  ThrowIfInterrupted();
  if (progress_shown) reporter_ = std::jthread([this](const std::stop_token& stop) { Report(stop); });
}

void Progress::SetDetail(std::string detail) {
  ThrowIfInterrupted();
  const std::lock_guard lock(mutex_);
  detail_ = std::move(detail);
}

double Progress::Seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::Report(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  constexpr const char* kEraseLine = "\r\033[K";
  const bool terminal = isatty(STDERR_FILENO) != 0;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  auto pause = 1s;
  while (!stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
    progress_sink.load()(fmt::format("{}{}: {:.0f} s{}{}{}", terminal ? kEraseLine : "", activity_, Seconds(),
                                     detail_.empty() ? "" : ", ", detail_, terminal ? "" : "\n"));
    pause = terminal ? 1s : 20s;
  }
  if (terminal) progress_sink.load()(kEraseLine);
}

}  // namespace edgemill
