#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

namespace eccvp {

/// The address decoder of one address space. It adds no delay, and targets see addresses from 0.
class Router : public sc_core::sc_module {
 public:
  explicit Router(const sc_core::sc_module_name& name);

  tlm_utils::simple_target_socket<Router> socket{"socket"};

  /// Puts a target at `base`. Mapping it again makes an alias. Throws std::invalid_argument if windows overlap.
  /// The window shows the target from its own address `offset` on.
  void map(tlm::tlm_base_target_socket_b<>& target, std::uint64_t base, std::uint64_t size, std::uint64_t offset = 0);

 private:
  struct Window {
    std::uint64_t first;
    std::uint64_t last;
    std::uint64_t offset;
    int port;

    std::uint64_t inner(std::uint64_t address) const { return address - first + offset; }
    /// The bus address of one of the target's, or the nearest that the window has.
    std::uint64_t outer(std::uint64_t address) const {
      return std::clamp(address, offset, inner(last)) - offset + first;
    }
  };

  const Window* find(std::uint64_t address) const;

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);
  void invalidate_direct_mem_ptr(int port, sc_dt::uint64 first, sc_dt::uint64 last);

  tlm_utils::multi_passthrough_initiator_socket_optional<Router> ports_{"ports"};
  std::vector<const tlm::tlm_base_target_socket_b<>*> targets_;  ///< By port.
  std::vector<Window> windows_;
};

}  // namespace eccvp
