#include "eccvp/models/common/parameters.hpp"

#include <algorithm>
#include <utility>

namespace eccvp {

Parameter Parameter::number(std::string name, std::string summary, std::optional<std::uint64_t> fallback,
                            std::uint64_t least, std::uint64_t most) {
  return {std::move(name), std::move(summary), Kind::number, fallback, least, most, {}};
}

Parameter Parameter::one_of(std::string name, std::string summary, std::uint64_t fallback,
                            const std::vector<std::uint64_t>& allowed) {
  const auto [least, most] = std::minmax_element(allowed.begin(), allowed.end());
  Parameter parameter = number(std::move(name), std::move(summary), fallback, *least, *most);
  parameter.choices.assign(allowed.begin(), allowed.end());
  return parameter;
}

Parameter Parameter::size(std::string name, std::string summary, std::uint64_t most) {
  return {std::move(name), std::move(summary), Kind::size, std::nullopt, 1, most, {}};
}

Parameter Parameter::flag(std::string name, std::string summary, bool fallback) {
  return {std::move(name), std::move(summary), Kind::flag, fallback, 0, 0, {}};
}

Parameter Parameter::choice(std::string name, std::string summary, const std::vector<std::string>& allowed) {
  return {std::move(name), std::move(summary), Kind::choice, allowed.front(), 0, 0, {allowed.begin(), allowed.end()}};
}

Settings Settings::defaults(const std::vector<Parameter>& parameters) {
  Settings settings;
  for (const Parameter& parameter : parameters) {
    if (parameter.fallback) settings.values.emplace(parameter.name, *parameter.fallback);
  }
  return settings;
}

}  // namespace eccvp
