#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/models/cpu/engine/observer.hpp"
#include "eccvp/platforms/execute/core_wires.hpp"
#include "eccvp/platforms/execute/target_wires.hpp"
#include "eccvp/platforms/execute/toggle_tally.hpp"

namespace eccvp {

class Platform;

/// Counts the bits that a program's data toggle in the processor, in its devices and on its memories' pins.
/// docs/reference/energy.md lists the events. It knows no instruction set: rows declare their operands.
///
/// As an observer, it counts every instruction. A `ToggleSampler` shows it only some.
class ToggleCounter final : public Observer {
 public:
  explicit ToggleCounter(Platform& platform);

  void retired(Processor& /*processor*/, const Retirement& retirement) override { count(retirement, 1); }

  /// Call it before an instruction whose predecessor it has not seen.
  void resume() { core_.resume(); }

  /// The instruction stands for `weight` of its kind. With 0, it only brings the wires up to date.
  void count(const Retirement& retirement, std::uint32_t weight);

  const ToggleTally& tally() const { return tally_; }

 private:
  /// The datapaths, and one more for what changes the flow of control.
  static constexpr std::size_t unit_count = 6;

  /// The slots of a class in the tally; 0 for those that it has not needed yet.
  struct ClassSlots {
    std::size_t number;
    std::map<std::string, std::size_t> opcodes = {};
    std::vector<std::size_t> targets = {};                                         ///< each one's first
    std::map<std::pair<std::size_t, Address>, std::size_t> device_registers = {};  ///< likewise
    std::array<std::size_t, unit_count * unit_count> changes = {};
  };

  struct Kind {
    const engine::Instruction* instruction;
    std::size_t opcode;  ///< its slot
  };

  struct Schedule {
    std::size_t cycles, fetches, slot;
  };

  /// A row of the processor's timing table.
  struct TimingSlots {
    ClassSlots* of_class = nullptr;
    std::vector<Schedule> schedules;  ///< RTL keeps its own, which a taken branch changes
    std::vector<Kind> kinds;
  };

  /// A memory or a device.
  struct Target {
    std::string name;
    std::optional<MemoryWires> memory;
    DeviceWires device = {};
  };

  struct Place {
    Address base;
    std::uint64_t size;
    std::size_t target;
  };

  /// The instruction that is being counted.
  struct Share {
    const Context& context;
    ClassSlots& slots;
    std::uint32_t weight;
  };

  ClassSlots& class_named(const std::string& name);
  /// For the processor's event whose name has these parts.
  template <class... Parts>
  std::size_t add_slot(const ClassSlots& slots, const Parts&... parts);
  std::size_t add_kind(TimingSlots& slots, const engine::Instruction& instruction);
  TimingSlots& slots_of(const Retirement& retirement);
  std::size_t opcode_slot(TimingSlots& slots, const engine::Instruction& instruction);
  std::size_t schedule_slot(TimingSlots& slots, const engine::Timing& timing);
  std::size_t change_slot(ClassSlots& slots, const Retirement& retirement);
  const Place* place_of(std::size_t space, Address address) const;
  void count_fetches(const Retirement& retirement, std::uint64_t code, const Share& share);
  void count_access(const DataAccess& access, const Share& share);
  template <class Wires>
  void add(std::size_t target, const typename Wires::Terms& terms, const Share& share);
  void add_write(std::size_t target, Address offset, const DeviceWires::WriteTerms& terms, const Share& share);

  Processor& processor_;
  std::string name_;
  std::size_t code_space_;
  unsigned fetch_bytes_;
  ToggleTally tally_;
  CoreWires core_;
  std::vector<Target> targets_;
  std::vector<std::vector<Place>> places_;  ///< by space
  std::map<std::string, ClassSlots> classes_;
  std::vector<TimingSlots> timings_;
  std::size_t last_unit_ = 0;
};

}  // namespace eccvp
