#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "eccvp/models/common/cycles.hpp"
#include "eccvp/models/common/parameters.hpp"
#include "eccvp/models/rtl/circuit.hpp"
#include "eccvp/models/rtl/system_tasks.hpp"
#include "eccvp/models/rtl/wiring.hpp"

namespace eccvp::rtl {

/// Sees a block's pins in every cycle, those of a reset included.
class PinMonitor {
 public:
  virtual ~PinMonitor() = default;

  /// The clock is low and about to rise; the inputs and outputs of the cycle are on the pins.
  virtual void cycle() = 0;

  /// Cycles that were skipped, since they would have changed nothing. The pins show what they held throughout.
  virtual void idle(Cycles count) = 0;

  /// Cycles in which its clock stood still.
  virtual void stopped(Cycles count) = 0;
};

/// A Verilated module with its clock and reset; docs/reference/rtl-ports.md lists the pins. Wrappers drive it in a
/// loop: set the inputs, `settle()`, read the outputs, `tick()`.
///
/// Whatever is wrong with the library or its pins is a std::invalid_argument.
class Block {
 public:
  /// Long enough for any chain of synchronisers.
  static constexpr Cycles reset_cycles = 64;

  explicit Block(const std::filesystem::path& library, Wiring wiring = {}, DataFileFinder find_file = {});

  const std::string& name() const { return name_; }
  const Wiring& wiring() const { return wiring_; }

  /// Changes with anything that its netlist depends on, the files that `initial` blocks read included.
  const std::string& fingerprint() const { return fingerprint_; }

  const std::vector<Pin>& pins() const { return pins_; }
  /// By the module's own name for it.
  Pin port(std::string_view name) const;
  /// By its role: the pin that the wiring gives that role, or else the one of that name.
  Pin optional_pin(std::string_view role) const;
  Pin pin(std::string_view role) const;
  /// Refuses a role in the wiring for which no wrapper has asked.
  void check_roles() const;

  /// Ties each pin `config_P_i` to the setting P, if that is a number or a flag.
  void configure(const Settings& settings);

  const Pin& clock() const { return clock_; }
  bool in_reset() const { return in_reset_; }
  /// The bytes of all its variables, in an order that only the simulator knows.
  std::string_view state() const { return circuit_->state(); }

  /// From now on a failed assertion, `$error`, `$fatal`, `$stop` or `$finish` stops this board as a fault.
  void report_to(Board& board, const std::string& component) { tasks_.report_to(board, component); }

  /// Holds the reset for `reset_cycles`, which take no time. Assertions rest meanwhile.
  void reset();

  void settle() { circuit_->evaluate(); }

  /// Ends the cycle `now`, which must be settled, with a rising edge.
  void tick(Cycles now) {
    tasks_.now = now;
    if (watched_) return watched_tick(now);
    clock_.set(1);
    circuit_->evaluate();
    clock_.set(0);
  }

  /// Ticks and settles, and returns whether anything has happened. If not, nothing will until an input changes.
  bool tick_and_compare(Cycles now);

  /// Lets cycles pass without an edge.
  void idle(Cycles now, Cycles count);

  /// Withholds edges that would have changed something.
  void stop_clock(Cycles count);

  void attach(PinMonitor& monitor);
  void detach(PinMonitor& monitor);

  /// From this cycle on, keeps a waveform in memory. Cycle n rises at time 2n, and falls at 2n + 1.
  void record_from(Cycles first);
  /// What was kept since the last call, as VCD. The first piece begins with the declarations.
  std::string take_waveform() { return circuit_->take_waveform(); }

 private:
  void drive_resets(bool active);
  void watched_tick(Cycles now);
  void sample(Cycles now);

  std::string name_;
  Wiring wiring_;
  mutable std::set<std::string> roles_asked_for_;
  SystemTasks tasks_;
  std::unique_ptr<Circuit> circuit_;
  std::string fingerprint_;
  std::vector<Pin> pins_;
  Pin clock_;
  std::vector<std::pair<Pin, bool>> resets_;  ///< With the level that resets.
  bool in_reset_ = false;
  std::string earlier_state_;
  bool watched_ = false;
  std::vector<PinMonitor*> monitors_;
  Cycles next_sample_ = never;
};

}  // namespace eccvp::rtl
