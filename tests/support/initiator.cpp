#include "support/initiator.hpp"

namespace eccvp::test {

Initiator::Initiator(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_invalidate_direct_mem_ptr(this, &Initiator::invalidate);
}

void Initiator::connect(tlm::tlm_target_socket<>& target) {
  socket.bind(target);
  sc_core::sc_start(sc_core::SC_ZERO_TIME);
}

Initiator& Initiator::prepare(tlm::tlm_command command, std::uint64_t address, Bytes bytes) {
  data = std::move(bytes);
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(data.data());
  payload.set_data_length(data.size());
  payload.set_streaming_width(data.size());
  payload.set_byte_enable_ptr(nullptr);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  return *this;
}

tlm::tlm_response_status Initiator::send() {
  delay = sc_core::SC_ZERO_TIME;
  socket->b_transport(payload, delay);
  return payload.get_response_status();
}

tlm::tlm_response_status Initiator::write(std::uint64_t address, Bytes bytes) {
  return prepare(tlm::TLM_WRITE_COMMAND, address, std::move(bytes)).send();
}

Bytes Initiator::read(std::uint64_t address, std::size_t size) {
  return prepare(tlm::TLM_READ_COMMAND, address, Bytes(size)).send() == tlm::TLM_OK_RESPONSE ? data : Bytes{};
}

}  // namespace eccvp::test
