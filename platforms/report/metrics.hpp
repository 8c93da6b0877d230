#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace eccvp {

/// A number by which designs are compared. Less is better for all of them.
struct Metric {
  /// What its accuracy rests on: nothing but execution, or one of the technology's two kinds of price.
  enum class Basis : std::uint8_t { counted, area, energy };

  std::string name;  ///< in CSV headings and on the command line
  std::string title;
  std::string unit;  ///< SI units are shown with prefixes
  Basis basis;
  std::optional<double> (*read)(const nlohmann::ordered_json& result);

  /// "1.23 mJ", "5,301,200"
  std::string show(std::optional<double> value) const;
};

const std::vector<Metric>& metrics();

/// Throws InputError, with the nearest name.
const Metric& find_metric(std::string_view name);

/// The number at a JSON pointer such as "/measured/cycles", if there is one.
std::optional<double> number_at(const nlohmann::ordered_json& json, const std::string& pointer);

}  // namespace eccvp
