#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace eccvp {

using ParameterValue = std::variant<std::uint64_t, bool, std::string>;

/// One setting of a component type, described well enough to check, document and complete a configuration.
struct Parameter {
  enum class Kind : std::uint8_t { number, size, flag, choice };

  std::string name;
  std::string summary;
  Kind kind;
  std::optional<ParameterValue> fallback;  ///< Without one, the parameter is required.
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  std::vector<ParameterValue> choices;  ///< If any, the only values allowed.

  static Parameter number(std::string name, std::string summary, std::optional<std::uint64_t> fallback,
                          std::uint64_t least, std::uint64_t most);
  /// A number from a short list.
  static Parameter one_of(std::string name, std::string summary, std::uint64_t fallback,
                          const std::vector<std::uint64_t>& allowed);
  /// A required number of bytes, which people write with a unit.
  static Parameter size(std::string name, std::string summary, std::uint64_t most);
  static Parameter flag(std::string name, std::string summary, bool fallback);
  /// The first choice is the default.
  static Parameter choice(std::string name, std::string summary, const std::vector<std::string>& allowed);
};

/// The values of a component's parameters: all present and checked, by the time that a component sees them.
struct Settings {
  std::map<std::string, ParameterValue> values;

  /// Each parameter's default, where it has one.
  static Settings defaults(const std::vector<Parameter>& parameters);

  std::uint64_t number(const std::string& name) const { return std::get<std::uint64_t>(values.at(name)); }
  bool flag(const std::string& name) const { return std::get<bool>(values.at(name)); }
  const std::string& text(const std::string& name) const { return std::get<std::string>(values.at(name)); }
};

}  // namespace eccvp
