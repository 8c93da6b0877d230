#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "eccvp/models/common/architecture.hpp"
#include "eccvp/models/common/bus_port.hpp"
#include "eccvp/models/cpu/engine/code_watch.hpp"
#include "eccvp/models/cpu/engine/decoder.hpp"

namespace eccvp::engine {

/// Memory that the fast path accesses inline: no wait states, one transfer an access, no decoded code if writable.
struct FastWindow {
  Address base = 0;
  std::uint64_t size = 0;
  std::uint8_t* memory = nullptr;
  std::optional<Counter> counter;

  bool holds(Address address, unsigned bytes) const { return std::uint64_t{address - base} + bytes <= size; }

  /// Counts an access, and returns its bytes.
  std::uint8_t* access(Address address) const {
    counter->add();  // NOLINT(bugprone-unchecked-optional-access): an empty window holds nothing
    return memory + (address - base);
  }
};

struct alignas(64) KnownLatch {
  Address address = 0;
  unsigned bytes = 0;
  Latch latch{};
};

/// A register that an access has found.
struct KnownRegister {
  static constexpr unsigned slots = 256;

  /// Devices lie at round addresses, and should not all share the first slots.
  template <class Word>
  static Word slot_of(Word at) {
    return (at + (at >> 8) * 41) % slots;
  }

  Address address = 0;
  std::uint16_t bytes = 0;
  std::uint16_t device_bytes = 0;  ///< The same, but 0 for one of the core's own.
  Register* target = nullptr;
};

/// One address space as the core sees it: its own registers first, then whatever the bus grants, then the bus itself.
/// Each way gives the same values, counts and stalls.
class AddressSpace {
 public:
  FastWindow fast_read;
  FastWindow fast_write;

  /// Called after a store that may have changed decoded code.
  CodeWatch::Listener on_code_write;

  /// Stores to the unwritten part of these stay off the fast path, and are first shown to `on_heap_write`.
  std::vector<Heap*> heaps;
  std::function<void(Heap& heap, Address address, unsigned bytes)> on_heap_write;

  /// Whether a store to an address at which nothing answers is lost, rather than a fault.
  bool loses_unmapped_writes = false;

  void describe(const Space& space) { space_ = &space; }
  void connect(BusPort& port) { port_ = &port; }

  /// Registers inside the core, with their addresses as offsets. They hide the bus, and have the same handlers.
  RegisterBank& own_registers() { return own_; }

  /// These add to `access.stall`, and throw a `Fault` if nothing answers.
  std::uint32_t read(Address address, RegisterAccess& access) {
    if (const Register* target = known_register(address, access.bytes)) return target->read(access);
    if (fast_read.holds(address, access.bytes)) return from_bytes(fast_read.access(address), access.bytes);
    if (constants_.holds(address, access.bytes)) return from_bytes(constants_.access(address), access.bytes);
    return transfer(AccessKind::read, address, 0, access);
  }

  void write(Address address, std::uint32_t value, RegisterAccess& access) {
    if (Register* target = known_register(address, access.bytes)) {
      target->write(value & low_bits(8 * access.bytes), access);
    } else if (fast_write.holds(address, access.bytes)) {
      to_bytes(value, fast_write.access(address), access.bytes);
    } else if (last_write_.holds(address, access.bytes)) {
      to_bytes(value, last_write_.access(address), access.bytes);
    } else {
      transfer(AccessKind::write, address, value, access);
    }
  }

  const KnownRegister* known_registers() const { return known_.data(); }

  /// Where the latch at an address is kept, once an access has found it. Other addresses share the place.
  const KnownLatch& latch_near(Address address) const { return latches_[address % latches_.size()]; }

  std::size_t debug(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now);

  /// For what the core itself needs outside an instruction's accesses, such as a vector. It is `debug()`, unless the
  /// target has no debug transport, which is optional: then it makes transactions, and charges nothing for them.
  std::size_t untimed(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now);

  /// The code at an address, for decoding. It takes no time: fetches are charged as they are executed.
  Code code_at(Address address, Cycles now);

  /// A fetch as a bus transaction, for code without a direct pointer. Returns its stall.
  Cycles fetch(Address address, unsigned bytes, Cycles now);

  /// What the bus grants at an address. The reference holds until `drop_grants()`.
  const Grant& grant_at(Address address);
  void drop_grants();

  /// The widest window around an address for accesses of a kind. It is empty if they cannot be inline. It
  /// takes no notice of `heaps`, nor of the stalls that the grant states.
  FastWindow window_at(AccessKind kind, Address address);

  /// Keeps stores to these bytes off the fast path, and reports them to `on_code_write`. Returns whether a window that
  /// was given out before may now be too wide.
  bool watch_code(const std::uint8_t* begin, const std::uint8_t* end);

  /// Reports watched bytes that something else has changed. Call it whenever other models have had a turn.
  void check_code() { code_.compare(on_code_write); }

 private:
  Register* known_register(Address address, unsigned bytes) const {
    const KnownRegister& known = known_[KnownRegister::slot_of(address)];
    return known.address == address && bytes <= known.bytes ? known.target : nullptr;
  }

  void remember(Address address, Register* target, bool is_own);
  std::uint32_t transfer(AccessKind kind, Address address, std::uint32_t value, RegisterAccess& access);
  std::optional<Cycles> move(AccessKind kind, Address address, std::uint8_t* data, unsigned bytes, Cycles now);
  std::size_t move_uncharged(AccessKind kind, Address address, std::uint8_t* data, std::size_t bytes, Cycles now);
  Cycles move_direct(const Grant& grant, AccessKind kind, Address address, std::uint8_t* data, unsigned bytes,
                     Cycles now);
  FastWindow window_in(const Grant& grant, AccessKind kind, Address address) const;
  FastWindow between_heaps(FastWindow window, Address address) const;
  void open_window(const Grant& grant, AccessKind kind, Address address);

  const Space* space_ = nullptr;
  BusPort* port_ = nullptr;
  RegisterBank own_;
  FastWindow constants_;   ///< The ROM that was last read while `fast_read` shows a RAM.
  FastWindow last_write_;  ///< What `fast_write` showed before: the other side of a heap's unwritten part.
  std::deque<Grant> memories_;
  std::map<Address, Grant> others_;  ///< Registers and refusals, by last address.
  std::array<KnownRegister, KnownRegister::slots> known_{};
  std::array<KnownLatch, 32> latches_{};
  CodeWatch code_;
  const std::uint8_t* code_begin_ = nullptr;
  const std::uint8_t* code_end_ = nullptr;
  bool reads_ram_ = false;
};

}  // namespace eccvp::engine
