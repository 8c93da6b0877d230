#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <systemc>
#include <tlm>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp {

class BusAgent;

/// A SystemC module that lists its TLM sockets, so that a builder can wire it without knowing its class.
class Component : public sc_core::sc_module {
 public:
  struct Target {
    std::string name;
    tlm::tlm_base_target_socket_b<>* socket;
    std::uint64_t size;  ///< Its window in the address map; 0 for a port that another component connects to directly.
    std::uint64_t offset = 0;  ///< Where the window begins, from the component's base. A socket may have several.
    bool background = false;   ///< Whether it takes only the addresses that all other components leave free.
  };

  struct Initiator {
    std::string name;  ///< On a processor, that of the address space.
    tlm::tlm_initiator_socket<>* socket;
    BusAgent* agent = nullptr;  ///< Of a device that shares an address space with the processor, for the arbiter.
  };

  virtual std::vector<Target> targets() { return {}; }
  virtual std::vector<Initiator> initiators() { return {}; }

 protected:
  Component(const sc_core::sc_module_name& name, Board& board) : sc_module(name), board_(board) {}

  Board& board() const { return board_; }

  /// A counter for one of this component's events.
  Counter counter(const std::string& event) const { return board_.ledger.counter(basename(), event); }

  /// Reports a misuse by the firmware, with the PC.
  void warn(const std::string& message) const { board_.warn(basename(), message); }

 private:
  Board& board_;
};

}  // namespace eccvp
