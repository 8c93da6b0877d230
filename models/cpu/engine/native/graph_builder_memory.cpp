// Addresses, the stack and memories.

#include <algorithm>
#include <utility>

#include "eccvp/models/common/flash_lines.hpp"
#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/native/graph_builder.hpp"

namespace eccvp::engine::native {
namespace {

std::uint64_t contents(std::uint64_t host, unsigned bytes) {
  return from_bytes(reinterpret_cast<const std::uint8_t*>(host), bytes);
}

template <class Intervals>
auto* interval_of(Intervals& intervals, Term term) {
  const auto found = std::find_if(intervals.begin(), intervals.end(), [&](auto& each) { return each.term.is(term); });
  return found == intervals.end() ? nullptr : &*found;
}

}  // namespace

/// Sees an address as a base, which many share, plus a constant. Where the guest's sum wraps around, the base is held
/// to the side of that which it is on now.
GraphBuilder::Sum GraphBuilder::split(Term address) {
  if (address.is_constant()) return {Term::of(0), static_cast<std::int64_t>(address.payload)};
  const Node node = graph_[address.payload];
  if (graph_.match(address, Opcode::add) != nullptr && node.most <= ~Address{0}) {
    return {graph_.term(node.a), static_cast<std::int64_t>(node.immediate)};
  }
  if (node.opcode == Opcode::or_) {  // a page, and a place in it
    const Term low = graph_.term(node.b != 0 ? node.b : node.a);
    const Term page = node.b != 0 ? graph_.term(node.a) : Term::of(node.immediate);
    if ((graph_.ones(page) & smear(graph_.ones(low))) != 0) return {address, 0};
    const Sum within = split(low);
    if ((graph_.ones(page) & graph_.ones(within.base)) != 0) return {address, 0};
    return {apply(Opcode::or_, page, within.base), within.offset};
  }
  const Node* sum =
      graph_.match(address, Opcode::and_) != nullptr ? graph_.match(graph_.term(node.a), Opcode::add) : nullptr;
  if (sum == nullptr) return {address, 0};
  const std::uint64_t width = smear(node.immediate);
  const std::uint64_t alignment = width & ~node.immediate;
  if (alignment != smear(alignment)) return {address, 0};
  const Term base =
      apply(Opcode::and_, plus(graph_.term(sum->a), sum->immediate & alignment), Term::of(node.immediate));
  const Sum result{base, static_cast<std::int64_t>(node.sample - graph_.sample(base))};
  confine(result, 0, width);
  return result;
}

void GraphBuilder::confine(const Sum& sum, std::int64_t least, std::int64_t most) {
  if (sum.base.is_constant()) return;
  expect_checkable(sum.base);
  Interval* interval = interval_of(bases_, sum.base);
  if (interval == nullptr) {
    interval = &bases_.emplace_back(Interval{sum.base, 0, static_cast<std::int64_t>(graph_[sum.base.payload].most)});
  }
  if (least - sum.offset > interval->least || most - sum.offset < interval->most) interval->guarded = false;
  interval->least = std::max(interval->least, least - sum.offset);
  interval->most = std::min(interval->most, most - sum.offset);
}

void GraphBuilder::keep_within_stack(Term sp) {
  if (arm_) refuse();
  const auto [base, offset] = split(sp);
  expect_checkable(base);
  Interval* interval = interval_of(stacks_, base);
  if (interval == nullptr) interval = &stacks_.emplace_back(Interval{base, offset, offset});
  if (offset < interval->least || offset > interval->most) interval->guarded = false;
  interval->least = std::min(interval->least, offset);
  interval->most = std::max(interval->most, offset);
}

void GraphBuilder::write_stack_pointer(Term sp) {
  const StackWrites::Verdict* verdict = surroundings_.stack_writes->find(site_->pc());
  if (verdict == nullptr || arm_) refuse();
  half_a_stack_pointer_ = verdict->complete_at != site_->pc();
  if (half_a_stack_pointer_) return;
  keep_within_stack(sp);
  if (verdict->write == StackWrite::step) return;
  const Stacks& stacks = *surroundings_.stacks;
  const Term depth = depth_of(sp);
  const Term in_frame = negation(apply(Opcode::less, depth, frame_floor()));
  const bool in_stack = stacks.holds(stacks.in_use(), static_cast<Depth>(graph_.sample(depth)));
  if (!in_stack || callee_ != 0 || graph_.sample(in_frame) == 0) refuse();  // it may be a change of stack
  require(in_frame);
}

void GraphBuilder::guard_addresses() {
  for (auto& [base, least, most, guarded] : bases_) {
    const bool is_any = least == 0 && static_cast<std::uint64_t>(most) == graph_[base.payload].most;
    if (std::exchange(guarded, true) || is_any) continue;
    require(apply(Opcode::below, plus(base, -least), Term::of(most - least + 1)));
  }
  for (auto& [base, least, most, guarded] : stacks_) {
    if (std::exchange(guarded, true)) continue;
    const auto limit = [this](const Address& end) { return limit_at(&end, sizeof end, ~Address{0}); };
    require(negation(apply(Opcode::less, plus(base, least), limit(surroundings_.stacks->watched().lowest))));
    require(negation(apply(Opcode::less, limit(surroundings_.stacks->watched().highest), plus(base, most))));
  }
  for (auto& [heap, base, first, past, guarded] : heap_stores_) {
    if (std::exchange(guarded, true)) continue;
    const auto edge = [this](const std::uint64_t& place) { return limit_at(&place, sizeof place, low_bits(33)); };
    const Term above = negation(apply(Opcode::less, plus(base, first), edge(heap->limit)));
    // Pushes stay on their side. A pointer may lead to either.
    if (interval_of(stacks_, base) != nullptr && graph_.sample(above) != 0) {
      require(above);
    } else {
      const Term last_within = plus(apply(Opcode::subtract, base, edge(heap->end)), past - 1);
      const Term unwritten = apply(Opcode::subtract, edge(heap->limit), edge(heap->end));
      require(negation(apply(Opcode::below, last_within, plus(unwritten, past - first - 1))));
    }
  }
}

// Memory.

/// Their stalls are added when the trace ends, so nothing in it may need the time.
void GraphBuilder::use_lines(FlashLines& lines) {
  if (recording_.lines == &lines) return;
  if (needs_time_ || recording_.lines != nullptr || !recording_.forks.empty()) refuse();
  recording_.lines = &lines;
}

/// A store outside the guest's memory, which need not be undone.
void GraphBuilder::put(const void* place, unsigned bytes, Term value) {
  Node node;
  node.opcode = Opcode::store;
  node.bytes = bytes;
  node.stable = true;
  node.b = graph_.node_of(value);
  node.immediate = host_address(place);
  graph_.append(node);
}

const Address* GraphBuilder::note(Term value) {
  if (notes_ == noted_.size()) refuse();
  put(&noted_[notes_], sizeof(Address), value);
  return &noted_[notes_++];
}

void GraphBuilder::note_in_lines(MemoryAccess& access, const Grant& grant, Term address) {
  use_lines(*grant.lines);
  access.in_lines = grant.lines->offset_of(grant.memory) - grant.first + (address.is_constant() ? address.payload : 0);
  if (!address.is_constant()) access.noted = note(address);
}

/// Counts the access too.
GraphBuilder::Place GraphBuilder::locate(AccessKind kind, std::size_t space, Term address, unsigned bytes) {
  if (arm_ && !address.is_constant()) refuse();  // the branch may be what keeps it in bounds
  const Place place = place_in(space, kind, address, bytes);
  const Grant& grant = surroundings_.engine->space(space).grant_at(graph_.sample(address));
  const MemoryCosts& costs = grant.costs.value();
  const std::uint32_t transfers = costs.transfers(graph_.sample(address), bytes);
  const std::uint32_t stall = costs.stall(kind, transfers);
  const Counter counter = kind == AccessKind::write ? costs.writes : costs.reads;
  MemoryAccess access{site_, accesses_++, bytes, counter, transfers, stall, std::nullopt, nullptr};
  if (grant.lines != nullptr) note_in_lines(access, grant, address);
  stretch().accesses.push_back(access);
  stretch().stall += stall;
  return place;
}

GraphBuilder::Place GraphBuilder::place_in(std::size_t space, AccessKind kind, Term address, unsigned bytes) {
  AddressSpace& target = surroundings_.engine->space(space);
  const FastWindow window = target.window_at(kind, graph_.sample(address));
  if (!window.holds(graph_.sample(address), bytes)) refuse();
  const Sum sum = split(address);
  if (kind == AccessKind::write) keep_out_of_heaps(space, window, sum, bytes);
  if (address.is_constant()) {
    Place place = fixed_place(window.memory + (address.payload - window.base), bytes);
    place.constant = target.grant_at(address.payload).constant;
    return place;
  }
  confine(sum, window.base, window.base + window.size - bytes);
  const std::uint64_t memory = host_address(window.memory);
  return {memory - window.base + sum.offset, sum.base, bytes, {memory, memory + window.size, {}}};
}

/// The unwritten part of a heap only shrinks. So native code checks it, and leaves shrinking it to the handlers.
void GraphBuilder::keep_out_of_heaps(std::size_t space, const FastWindow& window, const Sum& sum, unsigned bytes) {
  const std::uint64_t first = sum.base.is_constant() ? sum.base.payload + sum.offset : window.base;
  const std::uint64_t past = first + (sum.base.is_constant() ? bytes : window.size);
  for (const Heap* heap : surroundings_.engine->space(space).heaps) {
    if (heap->end >= heap->limit || past <= heap->end || first >= heap->limit) continue;
    const auto same = [&](const HeapStores& each) { return each.heap == heap && each.base.is(sum.base); };
    const auto known = std::find_if(heap_stores_.begin(), heap_stores_.end(), same);
    if (known == heap_stores_.end() || sum.base.is_constant()) {
      heap_stores_.push_back({heap, sum.base, sum.offset, sum.offset + bytes});
    } else {
      if (sum.offset < known->first || sum.offset + bytes > known->past) known->guarded = false;
      known->first = std::min(known->first, sum.offset);
      known->past = std::max<std::int64_t>(known->past, sum.offset + bytes);
    }
  }
}

GraphBuilder::Place GraphBuilder::fixed_place(const void* host, unsigned bytes) {
  return {host_address(host), Term::of(0), bytes, {host_address(host), host_address(host) + bytes, {}}};
}

Term GraphBuilder::read(const Place& place) {
  const bool is_fixed = place.index.is(Term::of(0));
  const std::uint64_t now_at = place.host + graph_.sample(place.index);
  const auto is_here = [&](const Span& span) { return span.begin == now_at && span.end == now_at + place.bytes; };
  if (place.constant) return Term::of(contents(now_at, place.bytes));
  for (const auto& [known, value] : known_) {
    if (known.host == place.host && known.index.is(place.index) && known.bytes == place.bytes) return value;
  }
  const auto stored = std::find_if(sampled_.rbegin(), sampled_.rend(), is_here);
  Node node;
  node.opcode = Opcode::load;
  node.bytes = place.bytes;
  node.a = is_fixed ? 0 : graph_.node_of(place.index);
  node.immediate = place.host;
  node.sample = stored != sampled_.rend() ? stored->value.payload : contents(now_at, place.bytes);
  node.ones = node.most = low_bits(8 * place.bytes);
  const auto reaches = [&](const Span& span) { return span.overlaps(place.reach); };
  const bool as_at_entry = is_fixed && first_call_ == 0 && std::none_of(written_.begin(), written_.end(), reaches);
  node.after = as_at_entry ? 0 : graph_.size();
  const Term value = graph_.term(graph_.append(node));
  if (is_fixed) known_.emplace_back(place, value);
  return value;
}

void GraphBuilder::write(const Place& place, Term value) {
  const bool is_fixed = place.index.is(Term::of(0));
  value = apply(Opcode::and_, value, Term::of(low_bits(8 * place.bytes)));
  if (arm_) value = in_this_arm(value, read(place));
  Node node;
  node.opcode = Opcode::store;
  node.bytes = place.bytes;
  node.a = is_fixed ? 0 : graph_.node_of(place.index);
  node.b = graph_.node_of(value);
  node.immediate = place.host;
  graph_.append(node);

  const auto is_reached = [&](const std::pair<Place, Term>& each) {
    const Place& known = each.first;
    if (!known.index.is(place.index)) return known.reach.overlaps(place.reach);
    return known.host - place.host < place.bytes || place.host - known.host < known.bytes;
  };
  known_.erase(std::remove_if(known_.begin(), known_.end(), is_reached), known_.end());
  known_.emplace_back(place, value);
  written_.push_back(place.reach);
  const std::uint64_t now_at = place.host + graph_.sample(place.index);
  sampled_.push_back({now_at, now_at + place.bytes, Term::of(graph_.sample(value))});
}

Term GraphBuilder::load(std::size_t space, Term address, unsigned bytes) {
  if (address.is_constant() && surroundings_.engine->space(space).own_registers().covers(address.payload, bytes)) {
    ++accesses_;
    return surroundings_.engine->record_own_read(*this, address.payload);
  }
  if (const std::optional<Term> target = device_at(space, address, bytes)) return read_device(*target, bytes);
  return read(locate(AccessKind::read, space, address, bytes));
}

void GraphBuilder::store(std::size_t space, Term address, unsigned bytes, Term value) {
  if (address.is_constant() && surroundings_.engine->space(space).own_registers().covers(address.payload, bytes)) {
    ++accesses_;
    return surroundings_.engine->record_own_write(*this, address.payload, value);
  }
  if (const std::optional<Term> target = device_at(space, address, bytes)) return write_device(*target, bytes, value);
  write(locate(AccessKind::write, space, address, bytes), value);
}

}  // namespace eccvp::engine::native
