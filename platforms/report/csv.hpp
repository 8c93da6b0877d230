#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace eccvp {

/// One line of a CSV file, as RFC 4180 has it.
class CsvLine {
 public:
  /// Text that a spreadsheet would take for a formula gets an apostrophe before it.
  CsvLine& text(std::string_view cell);
  /// With all its digits; an unknown one is an empty cell.
  CsvLine& number(std::optional<double> cell);

  std::string str() const { return line_.substr(1) + "\r\n"; }

 private:
  std::string line_;  // each cell with a comma before it
};

}  // namespace eccvp
