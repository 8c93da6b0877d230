#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/cpu/engine/processor_base.hpp"
#include "eccvp/models/rtl/bus_pins.hpp"

namespace eccvp::rtl {

/// Clocks an RTL core: serves its bus ports, stalls it for their wait states, and drives its request lines.
/// Between calls, the pins show a settled cycle that is not stalled and has yet to be served.
class CoreDriver {
 public:
  /// What the core has done on its buses since `begin()`.
  struct Traffic {
    Cycles busy_cycles = 0;  ///< Without stalls.
    std::vector<engine::Timing::Access> fetches;
    std::vector<DataAccess> accesses;
    std::optional<std::string> fault;  ///< Why a read or write failed.
    bool fatal = false;                ///< Whether that port has no pin to tell the core of it.
  };

  CoreDriver(Block& block, Board& board, const Architecture& architecture, engine::AddressSpaces& spaces);

  Cycles now() const { return now_; }
  Traffic& traffic() { return traffic_; }
  const Traffic& traffic() const { return traffic_; }

  /// Leaves nothing of the last life on the pins: no memory's output, and no request that has gone.
  void prepare_reset();

  /// Begins an instruction or a sequence. As on the model, its fetches cost what those of the memory at `pc` do.
  void begin(Address pc);

  /// Shows the core any request that has changed.
  void update_requests() {
    if (drive_requests()) block_.settle();
  }

  bool takes_interrupt() const { return acknowledge_.high(); }

  /// From now on, read data is wrong in the stall of a read, as it may be on a chip. This shows a core that takes it
  /// too early, and adds toggles that a measurement does not want.
  void garble_data_in_stalls() { garbles_ = true; }

  /// Runs a cycle, and the stall that follows it.
  void cycle();

  /// Runs a cycle of the reset, which takes no time and counts nothing.
  void untimed_cycle();

 private:
  struct Port {
    Port(const Block& block, const std::string& name, std::size_t number, engine::AddressSpace& served);

    std::size_t index;
    BusPins pins;
    engine::AddressSpace& space;
    std::uint64_t value = 0;  ///< On its way to the core, as is `failed`.
    bool failed = false;
    bool answered = false;
    bool has_read = false;  ///< Its last access was a read or a fetch.
  };

  bool drive_requests();
  Cycles serve(Port& port, Cycles now);
  void read_untimed(Port& port);
  Cycles charge_fetch(Port& port, Cycles now);
  void answer_now(Port& port);
  void answer_all();
  void garble_pending_reads();

  Block& block_;
  Board& board_;
  const Architecture& architecture_;
  std::deque<Port> ports_;
  std::vector<Port*> in_turn_;
  Pin stall_;
  Pin requests_;
  Pin acknowledge_;
  Pin acknowledged_line_;
  std::uint64_t levels_ = 0;
  Cycles now_ = 0;
  Address pc_ = 0;
  Traffic traffic_;
  bool garbles_ = false;
};

}  // namespace eccvp::rtl
