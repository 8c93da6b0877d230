#include "eccvp/models/cpu/engine/address_space.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>

#include <fmt/format.h>

#include "eccvp/models/common/flash_lines.hpp"
#include "eccvp/models/cpu/engine/fault.hpp"

namespace eccvp::engine {
namespace {

constexpr std::less<const std::uint8_t*> before;

/// Cuts a grant down to the stretch around `address` in which the core has no register.
void exclude(const RegisterBank& own, Address address, Grant& grant) {
  const auto above = own.registers().upper_bound(address);
  if (above != own.registers().end()) grant.last = std::min(grant.last, above->first - 1);
  if (above != own.registers().begin()) {
    const auto& [offset, below] = *std::prev(above);
    const Address first = std::clamp(offset + below.bytes, grant.first, address);
    if (grant.memory != nullptr) grant.memory += first - grant.first;
    grant.first = first;
  }
}

}  // namespace

void AddressSpace::remember(Address address, Register* target, bool is_own) {
  if (target == nullptr) return;
  const std::uint16_t bytes = target->bytes;
  known_[KnownRegister::slot_of(address)] = {address, bytes, is_own ? std::uint16_t{0} : bytes, target};
  if (target->latch) latches_[address % latches_.size()] = {address, target->bytes, *target->latch};
}

std::uint32_t AddressSpace::transfer(AccessKind kind, Address address, std::uint32_t value, RegisterAccess& access) {
  std::array<std::uint8_t, 4> data{};
  to_bytes(value, data.data(), data.size());
  if (const std::optional<Cycles> stall = move(kind, address, data.data(), access.bytes, access.now)) {
    access.stall += *stall;
    return from_bytes(data.data(), access.bytes);
  }
  const bool mapped = port_->debug(AccessKind::read, address, data.data(), 1, access.now) != 0;
  if (!mapped && kind == AccessKind::write && loses_unmapped_writes) return 0;
  const char* action = kind == AccessKind::write ? "write to" : "read from";
  throw Fault(Fault::Kind::access,
              mapped ? fmt::format("{} {} address {:#x}, which does not allow it", action, space_->name, address)
                     : fmt::format("{} unmapped {} address {:#x}", action, space_->name, address),
              Fault::Access{address, kind == AccessKind::write});
}

std::optional<Cycles> AddressSpace::move(AccessKind kind, Address address, std::uint8_t* data, unsigned bytes,
                                         Cycles now) {
  for (std::size_t i = 0; kind == AccessKind::write && i < heaps.size(); ++i) {  // the listener may add one
    Heap& heap = *heaps[i];
    if (std::uint64_t{address} + bytes > heap.end && address < heap.limit) on_heap_write(heap, address, bytes);
  }
  const auto allows = [&](const Grant& grant) {
    return grant.memory != nullptr && grant.contains(address, bytes) && (grant.writable || kind != AccessKind::write);
  };
  for (const Grant& grant : memories_) {
    if (allows(grant)) return move_direct(grant, kind, address, data, bytes, now);
  }
  if (own_.covers(address, bytes)) {
    remember(address, own_.at(address), /*is_own=*/true);
    return kind == AccessKind::write ? own_.write(address, data, bytes, now) : own_.read(address, data, bytes, now);
  }
  const Grant& grant = grant_at(address);
  if (allows(grant)) return move_direct(grant, kind, address, data, bytes, now);
  remember(address, grant.target, /*is_own=*/false);
  const std::optional<Cycles> stall = port_->transfer(kind, address, data, bytes, now);
  check_code();
  return stall;
}

Cycles AddressSpace::move_direct(const Grant& grant, AccessKind kind, Address address, std::uint8_t* data,
                                 unsigned bytes, Cycles now) {
  std::uint8_t* memory = grant.memory + (address - grant.first);
  if (kind == AccessKind::write) {
    std::memcpy(memory, data, bytes);
    if (before(memory, code_end_) && before(code_begin_, memory + bytes)) on_code_write(memory, bytes);
  } else {
    std::memcpy(data, memory, bytes);
  }
  open_window(grant, kind, address);
  const Cycles stall = grant.costs.value().charge(kind, address, bytes);
  return stall +
         (grant.lines != nullptr ? grant.lines->access(kind, grant.lines->offset_of(memory), bytes, now + stall) : 0);
}

FastWindow AddressSpace::window_in(const Grant& grant, AccessKind kind, Address address) const {
  const MemoryCosts& costs = grant.costs.value();
  const std::uint64_t size = std::uint64_t{grant.last} - grant.first + 1;
  if (kind == AccessKind::read) return {grant.first, size, grant.memory, costs.reads};
  if (!before(code_begin_, grant.memory + size) || !before(grant.memory, code_end_)) {
    return {grant.first, size, grant.memory, costs.writes};
  }
  const std::uint8_t* memory = grant.memory + (address - grant.first);
  if (before(memory, code_begin_)) {
    return {grant.first, static_cast<std::uint64_t>(code_begin_ - grant.memory), grant.memory, costs.writes};
  }
  if (before(memory, code_end_)) return {};
  const std::size_t skipped = code_end_ - grant.memory;
  return {static_cast<Address>(grant.first + skipped), size - skipped, grant.memory + skipped, costs.writes};
}

FastWindow AddressSpace::between_heaps(FastWindow window, Address address) const {
  std::uint64_t first = window.base;
  std::uint64_t end = first + window.size;
  for (const Heap* heap : heaps) {
    if (heap->end >= heap->limit) continue;
    if (address < heap->limit) end = std::min(end, heap->end);
    if (address >= heap->limit) first = std::max(first, heap->limit);
  }
  if (first >= end) return {};
  return {static_cast<Address>(first), end - first, window.memory + (first - window.base), window.counter};
}

void AddressSpace::open_window(const Grant& grant, AccessKind kind, Address address) {
  const MemoryCosts& costs = grant.costs.value();
  if (grant.lines != nullptr || costs.stall(kind, costs.transfers(0, space_->data_bytes)) != 0) return;
  const FastWindow window = window_in(grant, kind, address);
  if (window.size == 0) return;
  if (kind == AccessKind::read) {
    // A literal from ROM is the exception among loads, and must not displace the RAM.
    (grant.writable || !reads_ram_ ? fast_read : constants_) = window;
    reads_ram_ = reads_ram_ || grant.writable;
  } else {
    const FastWindow open = between_heaps(window, address);
    if (open.base != fast_write.base && open.base + open.size != fast_write.base + fast_write.size)
      last_write_ = fast_write;
    fast_write = open;
  }
}

FastWindow AddressSpace::window_at(AccessKind kind, Address address) {
  const Grant& grant = grant_at(address);
  const bool allowed = grant.memory != nullptr && (grant.writable || kind != AccessKind::write);
  return allowed && grant.contains(address) ? window_in(grant, kind, address) : FastWindow{};
}

const Grant& AddressSpace::grant_at(Address address) {
  for (const Grant& grant : memories_) {
    if (grant.contains(address)) return grant;
  }
  if (const auto known = others_.lower_bound(address); known != others_.end() && known->second.contains(address)) {
    return known->second;
  }
  // A fetch reaches the memory beneath one of the core's own registers, but a grant of it would hide the register.
  const bool is_own = own_.covers(address, 1);
  Grant grant =
      is_own ? Grant{address, address, nullptr, false, std::nullopt, nullptr} : port_->request_direct(address);
  if (!is_own) exclude(own_, address, grant);
  if (grant.memory != nullptr) return memories_.emplace_back(grant);
  return others_.insert_or_assign(grant.last, grant).first->second;
}

void AddressSpace::drop_grants() {
  code_.clear();
  memories_.clear();
  others_.clear();
  known_.fill({});
  latches_.fill({});
  fast_read = fast_write = last_write_ = constants_ = {};
  reads_ram_ = false;
}

bool AddressSpace::watch_code(const std::uint8_t* begin, const std::uint8_t* end) {
  code_.add(begin, end);
  if (code_begin_ != nullptr && !before(begin, code_begin_) && !before(code_end_, end)) return false;
  code_begin_ = code_begin_ == nullptr ? begin : std::min(code_begin_, begin, before);
  code_end_ = code_end_ == nullptr ? end : std::max(code_end_, end, before);
  fast_write = last_write_ = {};
  return true;
}

std::size_t AddressSpace::debug(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now) {
  bytes = address < space_->size ? std::min<std::uint64_t>(bytes, space_->size - address) : 0;
  std::size_t done = 0;
  while (done < bytes) {
    const Address at = address + done;
    std::size_t moved = 0;
    if (!own_.covers(at, 1)) {
      const auto next = own_.registers().upper_bound(at);
      const std::size_t gap = next == own_.registers().end() ? bytes - done : next->first - at;
      moved = port_->debug(kind, at, data + done, std::min(gap, bytes - done), now);
    } else if (kind == AccessKind::write) {
      own_.write(at, data + done, moved = 1, now);  // the core's own state, which a debugger may set
    } else {
      moved = own_.peek(at, data + done, bytes - done, now);
    }
    if (moved == 0) break;
    done += moved;
  }
  return done;
}

std::size_t AddressSpace::untimed(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now) {
  for (const Grant& grant : memories_) {
    if (kind != AccessKind::read || bytes == 0 || !grant.contains(address, bytes)) continue;
    std::memcpy(data, grant.memory + (address - grant.first), bytes);
    return bytes;
  }
  const std::size_t done = debug(kind, address, data, bytes, now);
  const std::size_t more = done == 0 ? move_uncharged(kind, address, data, bytes, now) : 0;
  if (kind == AccessKind::write) check_code();
  return done + more;
}

/// In aligned pieces, each as wide as the core could make it.
std::size_t AddressSpace::move_uncharged(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes,
                                         Cycles now) {
  std::size_t done = 0;
  while (done < bytes && address + done < space_->size) {
    unsigned piece = space_->data_bytes;
    while ((address + done) % piece != 0 || piece > bytes - done) piece /= 2;
    if (!port_->transfer(kind, address + done, data + done, piece, now)) break;
    done += piece;
  }
  return done;
}

Code AddressSpace::code_at(Address address, Cycles now) {
  Code code;
  const Grant& grant = grant_at(address);
  if (grant.memory != nullptr && grant.contains(address, code.bytes.size())) {
    code.size = code.bytes.size();
    std::memcpy(code.bytes.data(), grant.memory + (address - grant.first), code.size);
    return code;
  }
  code.size = port_->debug(AccessKind::read, address, code.bytes.data(), code.bytes.size(), now);
  if (code.size == 0) code.size = move_uncharged(AccessKind::fetch, address, code.bytes.data(), code.bytes.size(), now);
  return code;
}

Cycles AddressSpace::fetch(Address address, unsigned bytes, Cycles now) {
  Code code;
  return port_->transfer(AccessKind::fetch, address, code.bytes.data(), bytes, now).value_or(0);
}

}  // namespace eccvp::engine
