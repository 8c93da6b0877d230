#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "eccvp/models/common/bits.hpp"
#include "eccvp/models/common/cycles.hpp"

namespace eccvp {

/// One access to a register, as its handlers see it.
struct RegisterAccess {
  Cycles now;      ///< The cycle in which the access is on the bus.
  unsigned bytes;  ///< Fewer than the register has, for a partial access.

  /// The first byte of the register that it covers. The alignment keeps GCC from clearing it together with half of
  /// `stall`, which would hold up the host when that is read.
  alignas(Cycles) unsigned lane = 0;

  Cycles stall = 0;  ///< A handler that holds the bus adds to this.
};

/// A register that is little more than storage, which a processor can therefore access inline. It holds no bus and
/// raises nothing, and its trigger must not either.
struct Latch {
  const std::uint32_t* source;  ///< What a read gives, cut to the register's size.
  const Cycles* ready;          ///< A read before this cycle needs the register's handlers.
  std::uint32_t* sink;          ///< Where a write goes.
  std::uint32_t tag = 0;        ///< Stored with it, so that registers which share a sink can be told apart.
  void (*trigger)(void* device, Cycles now) = nullptr;  ///< Called after a write.
  void* device = nullptr;
  Cycles latency = 0;  ///< The trigger puts no `ready` later than this after the write, and nothing else moves one.

  void write(std::uint32_t value, Cycles now) const {
    *sink = value | tag;
    if (trigger != nullptr) trigger(device, now);
  }
};

/// A register of up to four bytes. Without handlers it reads as it was written.
class Register {
 public:
  using Reader = std::function<std::uint32_t(Cycles now)>;
  using ReadEffect = std::function<void(RegisterAccess&)>;
  using Writer = std::function<void(std::uint32_t value, RegisterAccess&)>;

  Register(std::string register_name, unsigned size, std::uint32_t reset)
      : name(std::move(register_name)), bytes(size), reset_value(reset), value(reset) {}

  /// Supplies the value. Debuggers call it too, so it must change nothing that firmware could notice.
  Register& reads(Reader reader);
  /// What a read by firmware must wait for.
  Register& before_read(ReadEffect effect);
  /// What a read by firmware sets off, once the value is taken: a flag cleared, a queue advanced.
  Register& after_read(ReadEffect effect);
  /// Takes the place of storing `value`. After a partial write, the other bytes are those that a read would give.
  Register& writes(Writer writer);
  Register& ignores_writes();

  std::uint32_t peek(Cycles now) const { return reader_ ? reader_(now) : value; }

  std::uint32_t read(RegisterAccess& access) const {
    if (preparation_) preparation_(access);
    const std::uint32_t whole = peek(access.now);
    if (effect_) effect_(access);
    return (whole >> (8 * access.lane)) & low_bits(8 * access.bytes);
  }

  void write(std::uint32_t written, RegisterAccess& access) {
    if (access.bytes < bytes) written = merge(written, access);
    if (writer_) {
      writer_(written, access);
    } else {
      value = written;
    }
  }

  /// Whether it is mere storage, which a debugger can write without setting anything off.
  bool is_plain() const { return !writer_; }

  const std::string name;
  const unsigned bytes;
  const std::uint32_t reset_value;
  std::uint32_t value;
  std::optional<Latch> latch;  ///< A promise that the handlers do just this for an access of the full size.

 private:
  std::uint32_t merge(std::uint32_t part, const RegisterAccess& access) const;

  Reader reader_;
  ReadEffect preparation_;
  ReadEffect effect_;
  Writer writer_;
};

/// A device's registers, by offset. Bus transactions and the processor's direct calls reach the same handlers.
class RegisterBank {
 public:
  /// The reference stays valid for the bank's life.
  Register& add(std::string name, Address offset, unsigned bytes = 1, std::uint32_t reset_value = 0);

  /// One past the last register's last byte.
  Address size() const;

  const std::map<Address, Register>& registers() const { return registers_; }

  /// The register that begins at `offset`, or null.
  Register* at(Address offset);

  /// Whether a register lies under each of these bytes.
  bool covers(Address offset, std::size_t bytes) const;

  /// These need `covers()`, and split an access that spans registers, lowest first. They return the stall.
  Cycles read(Address offset, std::uint8_t* data, std::size_t bytes, Cycles now);
  Cycles write(Address offset, const std::uint8_t* data, std::size_t bytes, Cycles now);

  /// Debug access: no side effects. Returns the bytes done, up to the first gap or register that is not plain.
  std::size_t peek(Address offset, std::uint8_t* data, std::size_t bytes, Cycles now);
  std::size_t poke(Address offset, const std::uint8_t* data, std::size_t bytes, Cycles now);

  void reset();

 private:
  std::map<Address, Register> registers_;
};

}  // namespace eccvp
