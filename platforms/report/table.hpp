#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace eccvp {

/// Emphasis for text on its way to a terminal. Anywhere else it adds nothing.
class Style {
 public:
  Style() = default;
  /// Colour if the descriptor is a terminal, unless NO_COLOR is set or TERM is "dumb".
  static Style of_descriptor(int descriptor);

  std::string bold(std::string_view text) const { return painted("1", text); }
  std::string faint(std::string_view text) const { return painted("2", text); }
  std::string good(std::string_view text) const { return painted("1;32", text); }
  std::string bad(std::string_view text) const { return painted("1;31", text); }

 private:
  std::string painted(std::string_view code, std::string_view text) const;

  bool colour_ = false;
};

/// Aligned columns. Cells may hold users' text: it is made printable.
class Table {
 public:
  using Row = std::vector<std::string>;

  /// `alignment` has an 'l' or an 'r' for each column. The headings may be left out.
  explicit Table(std::string alignment, Row headings = {});

  /// A row may stop short of the last columns.
  void add(Row row);
  std::string text(const Style& style = {}, std::string_view indent = "") const;

 private:
  std::string alignment_;
  bool has_headings_;
  std::vector<Row> rows_;
};

}  // namespace eccvp
