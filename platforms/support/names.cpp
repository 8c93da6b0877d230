#include "eccvp/platforms/support/names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace eccvp {
namespace {

constexpr std::size_t longest_quoted_text = 80;
constexpr std::size_t longest_name_list = 40;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  auto above = row;
  auto two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (text.size() < length) return 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  const bool control = lead == 0xC2 && byte(1) < 0xA0;
  return control ? 0 : length;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    result += length > 0 ? std::string(text.substr(0, length))
                         : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("'{}{}'", printable(text.substr(0, longest_quoted_text)),
                     text.size() > longest_quoted_text ? "..." : "");
}

std::string abridged(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::size_t longest_run = 1024, kept = 24;  // the first is twice an RSA-2048 number
  std::string result;
  while (!text.empty()) {
    const std::string_view run = text.substr(0, std::max<std::size_t>(text.find_first_not_of(digits), 1));
    text.remove_prefix(run.size());
    if (run.size() <= longest_run) {
      result += run;
    } else {
      result += fmt::format("{}...{} ({} bytes)", run.substr(0, kept), run.substr(run.size() - kept), run.size() / 2);
    }
  }
  return result;
}

std::string joined(const Names& names) { return fmt::format("{}", fmt::join(names, ", ")); }

std::optional<std::string> nearest_name(std::string_view name, const Names& known) {
  const std::string wanted = lower_case(name.substr(0, longest_quoted_text));
  std::optional<std::string> nearest;
  std::size_t least = std::max<std::size_t>(1, wanted.size() / 3) + 1;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(wanted, lower_case(candidate));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, const Names& known) {
  const std::string complaint = fmt::format("unknown {} {}", what, in_quotes(name));
  if (const auto nearest = nearest_name(name, known)) {
    return fmt::format("{}; did you mean {}?", complaint, in_quotes(*nearest));
  }
  if (known.empty()) return complaint + "; there are none";
  Names shown = known;
  if (shown.size() > longest_name_list) {
    shown.resize(longest_name_list);
    shown.emplace_back("...");
  }
  return fmt::format("{}; known: {}", complaint, printable(joined(shown)));
}

}  // namespace eccvp
