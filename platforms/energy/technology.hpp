#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/platforms/config/json_value.hpp"
#include "eccvp/platforms/energy/formula.hpp"
#include "eccvp/platforms/energy/price_list.hpp"

namespace eccvp {

/// All that a component's price may depend on. Its name and its address are not among that.
struct PricedComponent {
  struct Memory {
    unsigned width_bits = 8;
    std::uint64_t size_bytes = 0;
    /// With `fit`, what the firmware uses: the smallest macro that holds it is priced in place of the whole.
    std::optional<std::uint64_t> used_bytes;
  };

  std::string type;
  /// As text, such as {"macro", "via1"}. They choose among a type's entries; formulas may use those that are numbers.
  std::map<std::string, std::string> parameters;
  std::optional<Memory> memory;
};

/// A technology file: the prices of area and activity. docs/energy.md has the format.
class Technology {
 public:
  /// The technology that a configuration names: a built-in one, a path, or the document itself. Throws InputError.
  static Technology find(const JsonValue& name, unsigned depth = 0);
  /// Throws InputError if the document is malformed.
  explicit Technology(const JsonValue& document, unsigned depth = 0);

  /// Extrapolates to another supply voltage: switching energy by its square, leakage power in proportion.
  /// Throws InputError if the technology states no voltage, or this one is too far from it.
  void scale_to(const JsonValue& voltage);
  /// The sentence that says so; empty at the technology's own voltage.
  const std::string& extrapolation() const { return extrapolation_; }

  const std::string& name() const { return name_; }
  const std::string& description() const { return description_; }

  /// The prices of the entry for the component's type that matches the most of its parameters.
  /// Without such an entry, every figure is unknown and says so.
  PriceList prices(const PricedComponent& component) const;

 private:
  struct Entry {
    std::string type;
    std::map<std::string, std::string> when;
    std::uint64_t granule_bytes;
    Formula area_ge;
    std::optional<Formula> leakage_w;
    std::map<std::string, Formula> energy_pj;
  };

  struct StatedError {
    bool of_area;
    std::string type;
    std::map<std::string, std::string> when;
    double relative;
  };

  static Entry read_entry(const JsonValue& entry, const TechnologySources& sources);
  Figure scaled(const Figure& figure, double factor) const;
  const Entry* entry_for(const PricedComponent& component) const;

  std::string name_;
  std::string description_;
  std::optional<Formula> leakage_w_per_ge_;
  std::optional<double> voltage_v_;
  double voltage_ratio_ = 1;
  std::string extrapolation_;
  std::vector<Entry> entries_;
  std::vector<StatedError> errors_;
};

}  // namespace eccvp
