#pragma once

#include <string>

namespace eccvp {

/// Shows the firmware's output on standard output as it comes, as text that cannot control the terminal.
class LiveConsole {
 public:
  void put(char character);

  /// Shows what has come so far, also of an unfinished line. Returns whether the terminal is now within a line.
  bool flush();

  /// Shows the rest, and sets it apart from the report that follows.
  void finish();

 private:
  void end_text();

  std::string raw_;    // of the current line
  std::string ready_;  // printable
  bool in_line_ = false;
  bool used_ = false;
};

}  // namespace eccvp
