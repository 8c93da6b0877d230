// Devices' registers: those whose handlers native code calls, and latches, which it accesses inline.

#include <algorithm>
#include <cstddef>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/native/graph_builder.hpp"
#include "eccvp/models/cpu/engine/symbolic.hpp"

namespace eccvp::engine::native {

/// From `start_`.
Cycles GraphBuilder::take_access_cycle() {
  if (recording_.lines != nullptr || forked_ || accesses_ >= site_->op->access_offsets.size()) refuse();
  needs_time_ = true;
  if (start_.is_constant()) start_ = entry_value(surroundings_.now, sizeof(Cycles), ~Cycles{0});
  return elapsed_ + site_->op->access_offsets[accesses_++] - stretch().first->offset + stretch().stall;
}

void GraphBuilder::call(std::uint64_t function, const void* argument, Cycles cycle) {
  if (callee_ != 0) refuse();  // the device would count in the caller's context
  Node node;
  node.opcode = Opcode::call;
  node.a = graph_.node_of(Term::of(host_address(argument)));
  node.b = graph_.node_of(plus(start_, cycle));
  node.immediate = function;
  const NodeId id = graph_.append(node);
  if (first_call_ == 0) first_call_ = id;
  known_.clear();
}

// Registers with handlers.

/// The register that the address leads to, if that is a device's now. It may be another one each time.
std::optional<Term> GraphBuilder::device_at(std::size_t space, Term address, unsigned bytes) {
  const KnownRegister* table = surroundings_.engine->space(space).known_registers();
  const Address sample = graph_.sample(address);
  const KnownRegister& known = table[KnownRegister::slot_of(sample)];
  if (known.address != sample || known.device_bytes < bytes) return std::nullopt;
  if (used_device_) address = Term::of(assume(address));  // no guard can follow the instruction's first use
  if (address.is_constant()) return Term::of(host_address(known.target));

  const Term offset = (KnownRegister::slot_of(symbolic::Symbolic<Address, Term>(address)) * sizeof known).term;
  const auto field = [&](const auto& first, unsigned size) { return read({host_address(&first), offset, size, {}}); };
  require(apply(Opcode::equal, field(table->address, sizeof known.address), address));
  require(apply(Opcode::below, Term::of(bytes - 1), field(table->device_bytes, sizeof known.device_bytes)));
  return field(table->target, sizeof(void*));
}

void GraphBuilder::use_device(Callbacks::DeviceCall function, Term target, unsigned bytes) {
  const BasicBlock& block = *site_->block;
  if (site_ == &block.sites.back() && block.flow >= Flow::call) refuse();  // the call tracker would miss a stall
  const Exchange::DeviceAccess& access = surroundings_.exchange->access;
  put(&access.target, sizeof(void*), target);
  put(&access.bytes, sizeof access.bytes, Term::of(bytes));
  put(&access.pc, sizeof access.pc, Term::of(site_->pc()));
  call(host_address(function), surroundings_.engine, take_access_cycle());
  awaited_.clear();
  used_device_ = true;
}

Term GraphBuilder::read_device(Term target, unsigned bytes) {
  use_device(surroundings_.callbacks.read_device, target, bytes);
  return read(fixed_place(&surroundings_.exchange->access.value, bytes));
}

void GraphBuilder::write_device(Term target, unsigned bytes, Term value) {
  const std::uint32_t& place = surroundings_.exchange->access.value;
  put(&place, sizeof place, apply(Opcode::and_, value, Term::of(low_bits(8 * bytes))));
  use_device(surroundings_.callbacks.write_device, target, bytes);
}

/// The first guard of the segment that follows a device's use.
void GraphBuilder::expect_device_was_quiet() {
  require(read(fixed_place(&surroundings_.exchange->limit, sizeof(Cycles))));
}

// Latches.

const Latch* GraphBuilder::latch_at(std::size_t space, Term address, unsigned bytes) {
  const KnownLatch& known = surroundings_.engine->space(space).latch_near(graph_.sample(address));
  if (accesses_ >= site_->op->access_offsets.size() || known.address != graph_.sample(address) ||
      known.bytes != bytes) {
    return nullptr;
  }
  assume(address);
  return &known.latch;
}

Term GraphBuilder::load_latched(std::size_t space, Term address, unsigned bytes) {
  const Latch* latch = latch_at(space, address, bytes);
  if (latch == nullptr) return load(space, address, bytes);
  const Cycles cycle = take_access_cycle();
  if (cycle < triggers_done_ || used_device_) refuse();
  if (std::find(awaited_.begin(), awaited_.end(), latch->ready) == awaited_.end()) {
    awaited_.push_back(latch->ready);
    require(apply(Opcode::below, entry_value(latch->ready, sizeof(Cycles), ~Cycles{0}), plus(start_, cycle + 1)));
  }
  return apply(Opcode::and_, read(fixed_place(latch->source, sizeof *latch->source)), Term::of(low_bits(8 * bytes)));
}

void GraphBuilder::store_latched(std::size_t space, Term address, unsigned bytes, Term value) {
  const Latch* latch = latch_at(space, address, bytes);
  if (latch == nullptr) return store(space, address, bytes, value);
  const Cycles cycle = take_access_cycle();
  value = apply(Opcode::and_, value, Term::of(low_bits(8 * bytes)));
  write(fixed_place(latch->sink, sizeof *latch->sink), apply(Opcode::or_, value, Term::of(latch->tag)));
  if (latch->trigger == nullptr) return;
  call(host_address(latch->trigger), latch->device, cycle);
  triggers_done_ = std::max(triggers_done_, cycle + latch->latency);
}

}  // namespace eccvp::engine::native
