#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "eccvp/models/rtl/wiring.hpp"
#include "eccvp/platforms/support/names.hpp"

namespace eccvp::signoff {

/// Has ABC prove that a mutant of a core changes no output that counts, in any cycle from a reset. All that it assumes
/// is in docs/reference/rtl-ports.md: when a stall can come, how long read data holds, and `unspecified_o`.
class Equivalence {
 public:
  /// `blif` is the core as gates and flip-flops, with an input for each of `selectors`. ABC works in `folder`.
  Equivalence(const std::string& blif, const Names& selectors, const std::vector<rtl::Reset>& resets,
              std::filesystem::path folder);

  /// False if there is a difference, or no proof within two minutes.
  bool is_proven(const std::string& selector) const;

 private:
  struct FlipFlop {
    std::string name;
    std::string initial;
  };

  /// What the miter objects to in a net.
  enum class Alarm : std::uint8_t {
    difference,
    difference_in_doubt,  ///< The same, as only what the mutation puts in doubt can differ, but it guides the solver.
    difference_or_doubt,  ///< Where it is loose flip-flops that put nets in doubt.
  };

  bool has(const std::string& pin) const;
  std::string surroundings(const std::vector<rtl::Reset>& resets);
  Names qualifiers_of(const std::string& output) const;
  std::string instance(const char* model, const char* name, const std::string& selector,
                       const std::function<std::string(const std::string&)>& source) const;
  std::string miter(const std::string& selector, Alarm alarm, const std::set<std::string>& loose) const;

  std::filesystem::path folder_;
  std::set<std::string> selectors_;
  Names inputs_, outputs_;
  std::vector<FlipFlop> flip_flops_;
  std::string core_;           ///< A model without its flip-flops, whose values come in and whose next ones go out.
  std::string doubting_core_;  ///< The same, with a second net beside each that tells whether its value is in doubt.
  Names free_inputs_;
  std::string surroundings_;
};

}  // namespace eccvp::signoff
