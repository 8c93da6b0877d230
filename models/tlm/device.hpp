#pragma once

#include <vector>

#include <tlm_utils/simple_target_socket.h>

#include "eccvp/models/common/register_bank.hpp"
#include "eccvp/models/tlm/clock.hpp"
#include "eccvp/models/tlm/component.hpp"

namespace eccvp {

/// A component that is a bank of registers behind a target socket. A model derives from it and declares its registers.
class Device : public Component {
 public:
  tlm_utils::simple_target_socket<Device> socket{"socket"};

  /// A window for each run of registers, so that other components may lie between them.
  std::vector<Target> targets() override;

  const RegisterBank& registers() const { return registers_; }

 protected:
  Device(const sc_core::sc_module_name& name, Board& board);

  RegisterBank& registers() { return registers_; }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& payload);
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);

  Clock clock_;
  RegisterBank registers_;
};

}  // namespace eccvp
