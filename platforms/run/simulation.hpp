#pragma once

#include <optional>
#include <vector>

#include "eccvp/platforms/builder/loader.hpp"
#include "eccvp/platforms/builder/platform.hpp"
#include "eccvp/platforms/config/configuration.hpp"
#include "eccvp/platforms/energy/technology.hpp"
#include "eccvp/platforms/report/result.hpp"
#include "eccvp/platforms/run/probes.hpp"
#include "eccvp/platforms/workload/workload.hpp"

namespace eccvp {

/// From a configuration to a result: construct, load(), run(), result().
///
/// The first two steps throw an InputError for whatever is wrong with the user's input, so that no long run is wasted.
/// SystemC elaborates once: construct all of a process's simulations before loading any.
class Simulation {
 public:
  /// Builds the platform, and chooses and reads its firmware.
  explicit Simulation(Configuration configuration);

  const Configuration& configuration() const { return configuration_; }
  const Image& image() const { return image_; }
  const SymbolTable& symbols() const { return symbols_; }
  /// For tools, which attach to it before run().
  Platform& platform() { return platform_; }
  Board& board() { return platform_.board(); }

  /// Puts firmware and inputs into memory, and tells the processor of functions and the measured region.
  void load();

  /// Runs until the board stops.
  void run() { platform_.run(); }

  /// Judges and prices a run that has stopped.
  Result result();

 private:
  void mark_functions();
  std::vector<Address> measured_entries() const;
  void judge_workload(Result& result);
  void judge_expectations(Result& result);

  Configuration configuration_;
  Technology technology_;
  Blueprint blueprint_;
  Platform platform_;
  std::optional<Workload> workload_;  // unless the firmware is the user's
  Image image_;
  SymbolTable symbols_;
  Footprint footprint_;
  std::string measured_function_;
  std::vector<Probe> dumps_;
  std::vector<Probe> expectations_;
};

}  // namespace eccvp
