#include "eccvp/platforms/report/progress_line.hpp"

#include <iostream>

#include <unistd.h>

namespace eccvp {

using namespace std::chrono_literals;

ProgressLine::ProgressLine() : terminal_(isatty(STDERR_FILENO) != 0), next_(Clock::now() + 1s) {}

ProgressLine::~ProgressLine() { hide(); }

void ProgressLine::hide() {
  if (shown_) show("");
  shown_ = false;
  next_ = Clock::now() + 1s;
}

void ProgressLine::show(std::string_view text) {
  std::cerr << '\r' << text << "\x1b[K" << std::flush;
  shown_ = true;
  next_ = Clock::now() + 200ms;
}

}  // namespace eccvp
