#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "eccvp/models/cpu/engine/address_space.hpp"

namespace eccvp::engine {

/// The first bytes of a data space, on a core whose registers are memory. The fast path accesses them without a check,
/// and so is taken only while a RAM without wait states grants them all.
class PinnedMemory {
 public:
  void pin(AddressSpace& space, Address bytes) {
    space_ = &space;
    bytes_ = bytes;
  }

  /// Whether the fast path may run.
  bool ready() { return space_ == nullptr || granted_ || request(); }

  /// The running instruction may still use the pointer.
  void drop_grant() { granted_ = false; }

  std::uint8_t read(Address address) {
    ++reads_;
    return memory_[address];
  }

  void write(Address address, std::uint8_t value) {
    ++writes_;
    memory_[address] = value;
  }

  /// Charges the current calling context with the accesses since the last time.
  void settle() {
    if (!costs_) return;
    costs_->reads.add(std::exchange(reads_, 0));
    costs_->writes.add(std::exchange(writes_, 0));
  }

 private:
  bool request() {
    settle();
    const Grant& grant = space_->grant_at(0);
    costs_ = grant.costs;
    memory_ = grant.memory;
    granted_ = costs_ && grant.writable && grant.contains(0, bytes_) && costs_->read_wait + costs_->write_wait == 0;
    return granted_;
  }

  std::uint8_t* memory_ = nullptr;
  std::uint64_t reads_ = 0;
  std::uint64_t writes_ = 0;
  std::optional<MemoryCosts> costs_;
  AddressSpace* space_ = nullptr;
  Address bytes_ = 0;
  bool granted_ = false;
};

}  // namespace eccvp::engine
