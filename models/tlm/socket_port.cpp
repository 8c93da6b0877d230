#include "eccvp/models/tlm/socket_port.hpp"

#include <algorithm>
#include <limits>

namespace eccvp {

SocketPort::SocketPort(const char* name, Board& board) : socket(name), board_(board), clock_(board) {
  socket.register_invalidate_direct_mem_ptr(this, &SocketPort::invalidate_direct_mem_ptr);
  payload_.set_extension(&sideband_);
}

void SocketPort::prepare(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes) {
  payload_.set_command(kind == AccessKind::write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload_.set_address(address);
  payload_.set_data_ptr(data);
  payload_.set_data_length(bytes);
  payload_.set_streaming_width(bytes);
  payload_.set_dmi_allowed(false);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  sideband_ = {};
  sideband_.address = address;
  sideband_.fetch = kind == AccessKind::fetch;
}

std::optional<Cycles> SocketPort::transfer(AccessKind kind, Address address, std::uint8_t* data, unsigned bytes,
                                           Cycles now) {
  prepare(kind, address, data, bytes);
  sc_core::sc_time delay = clock_.delay_until(now);
  const Cycles start = clock_.cycle_after(delay);
  socket->b_transport(payload_, delay);
  board_.timeline.set_horizon(clock_.next_event());  // a third party's target may have notified an event
  if (!payload_.is_response_ok()) return std::nullopt;
  return std::max(clock_.cycle_after(delay), start) - start;
}

std::size_t SocketPort::debug(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now) {
  // A target may do part of a transaction, and a router stops at a window's end.
  std::size_t done = 0;
  while (done < bytes && address + done <= std::numeric_limits<Address>::max()) {
    prepare(kind, address + done, data + done, bytes - done);
    sideband_.debug_now = now;
    const std::size_t moved = socket->transport_dbg(payload_);
    if (moved == 0) break;
    done += moved;
  }
  return done;
}

Grant SocketPort::request_direct(Address address) {
  constexpr Address last_address = std::numeric_limits<Address>::max();
  Grant grant;
  grant.last = last_address;
  if (!board_.settings.dmi) return grant;

  prepare(AccessKind::read, address, nullptr, 0);
  tlm::tlm_dmi dmi;
  const bool granted = socket->get_direct_mem_ptr(payload_, dmi) && dmi.is_read_allowed() &&
                       dmi.get_start_address() <= address && address <= dmi.get_end_address();
  grant.first = std::min<sc_dt::uint64>(dmi.get_start_address(), address);
  grant.last = std::clamp<sc_dt::uint64>(dmi.get_end_address(), address, last_address);
  grant.target = sideband_.target;
  if (granted) {
    // A third party's memory takes an access of any width in one transfer, and keeps no counts.
    const Counter discard = board_.ledger.discard();
    const MemoryCosts foreign{
        8, clock_.cycles(dmi.get_read_latency()), clock_.cycles(dmi.get_write_latency()), discard, discard, discard};
    grant.memory = dmi.get_dmi_ptr();
    grant.writable = dmi.is_write_allowed();
    grant.costs = sideband_.costs.value_or(foreign);
  }
  return grant;
}

void SocketPort::invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {
  if (on_invalidate) on_invalidate();  // rare enough to drop every grant
}

}  // namespace eccvp
