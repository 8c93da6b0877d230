#pragma once

#include <chrono>
#include <string_view>

namespace eccvp {

/// A line on standard error that appears once work has lasted a second, and is wiped when it ends.
/// Where standard error is no terminal, it never appears.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// Whether it is time for show(). Cheap enough to ask thousands of times a second.
  bool due() const { return terminal_ && Clock::now() >= next_; }
  void show(std::string_view text);
  /// Wipes the line, to make way for other output, and holds it back for a while.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  bool terminal_;
  bool shown_ = false;
  Clock::time_point next_;
};

}  // namespace eccvp
