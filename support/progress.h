#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace edgemill {

// Progress lines are off until a program asks for them.
void ShowProgress(bool shown);

// They go to standard error, unless to this. Any thread may call it.
using ProgressSink = void (*)(const std::string& text);
void SendProgressTo(ProgressSink sink);

// A line that says what is starting, where progress is shown.
void Announce(const std::string& line);

// Times a piece of work and, once it has taken a second, reports it on standard error: one line that is redrawn on a
// terminal, a line now and then elsewhere. Interrupted work ends when it next makes one or gives it a detail.
class Progress {
 public:
  explicit Progress(std::string activity);

  void SetDetail(std::string detail);
  double Seconds() const;

 private:
  void Report(const std::stop_token& stop);

  const std::string activity_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::string detail_;
  std::jthread reporter_;
};

}  // namespace edgemill
