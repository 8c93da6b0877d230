#include "eccvp/platforms/execute/toggle_counter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "eccvp/platforms/builder/platform.hpp"

namespace eccvp {
namespace {

/// Beyond them, a device has a buffer rather than registers, and its places get no terms of their own.
constexpr Address most_register_bytes = 256;

/// Returns the first.
template <class Events>
[[gnu::noinline]] std::size_t add_slots(ToggleTally& tally, std::size_t class_number, const std::string& component,
                                        const Events& events, std::optional<Address> offset = {}) {
  const std::string suffix = offset ? std::to_string(*offset) : "";
  std::size_t last = 0;
  for (const char* event : events) last = tally.add_slot(class_number, component, event + suffix);
  return last + 1 - events.size();
}

template <class Terms>
void add_terms(ToggleTally::Row& row, std::size_t first, const Terms& terms, std::uint32_t weight) {
  std::uint64_t* const sums = &row[first];
  for (std::size_t i = 0; i < terms.size(); ++i) sums[i] += std::uint64_t{weight} * terms[i];
}

}  // namespace

ToggleCounter::ToggleCounter(Platform& platform)
    : processor_(platform.processor()),
      name_(platform.blueprint().processor().name),
      code_space_(platform.architecture().code_space),
      fetch_bytes_(platform.architecture().fetch_bytes),
      tally_(platform.board().ledger, name_),
      core_(processor_, platform.architecture()),
      places_(platform.architecture().spaces.size()) {
  for (const ComponentPlan& plan : platform.blueprint().components()) {
    const auto width = plan.settings.values.find("width");
    const bool has_pins = plan.is_memory() && width != plan.settings.values.end();
    if (!has_pins && plan.type->role != Role::device) continue;
    for (std::size_t space = 0; space < places_.size(); ++space) {
      for (const Window& window : platform.map(space).windows()) {
        if (window.component == &plan) places_[space].push_back({window.base, window.size, targets_.size()});
      }
    }
    Target& target = targets_.emplace_back(Target{plan.name, {}});
    if (has_pins) target.memory.emplace(std::get<std::uint64_t>(width->second) / 8);
  }
}

[[gnu::noinline]] ToggleCounter::ClassSlots& ToggleCounter::class_named(const std::string& name) {
  if (const auto known = classes_.find(name); known != classes_.end()) return known->second;
  const std::size_t number = tally_.add_class(name);
  for (const std::string& term : CoreWires::names(name))
    tally_.add_slot(number, name_, std::string(toggles_prefix) + term);
  return classes_.emplace(name, ClassSlots{number, {}, std::vector<std::size_t>(targets_.size())}).first->second;
}

template <class... Parts>
[[gnu::noinline]] std::size_t ToggleCounter::add_slot(const ClassSlots& slots, const Parts&... parts) {
  std::string event(toggles_prefix);
  ((event += fmt::to_string(parts) + '.'), ...);
  event.pop_back();
  return tally_.add_slot(slots.number, name_, event);
}

ToggleCounter::TimingSlots& ToggleCounter::slots_of(const Retirement& retirement) {
  if (timings_.size() <= retirement.timing_id) timings_.resize(retirement.timing_id + 1);
  TimingSlots& slots = timings_[retirement.timing_id];
  if (slots.of_class == nullptr) slots.of_class = &class_named(retirement.timing->name);
  return slots;
}

[[gnu::noinline]] std::size_t ToggleCounter::add_kind(TimingSlots& slots, const engine::Instruction& instruction) {
  const std::string_view syntax = instruction.row->syntax.text();
  const std::string mnemonic(syntax.substr(0, syntax.find_first_of(" {")));
  std::size_t& slot = slots.of_class->opcodes[mnemonic];
  if (slot == 0) slot = add_slot(*slots.of_class, "opcode", mnemonic);
  return slots.kinds.emplace_back(Kind{&instruction, slot}).opcode;
}

std::size_t ToggleCounter::opcode_slot(TimingSlots& slots, const engine::Instruction& instruction) {
  for (const Kind& kind : slots.kinds) {
    if (kind.instruction == &instruction) return kind.opcode;
  }
  return add_kind(slots, instruction);
}

std::size_t ToggleCounter::schedule_slot(TimingSlots& slots, const engine::Timing& timing) {
  for (const Schedule& each : slots.schedules) {
    if (each.cycles == timing.cycles && each.fetches == timing.fetches.size()) return each.slot;
  }
  const std::size_t slot = add_slot(*slots.of_class, "schedule", timing.name, timing.cycles, timing.fetches.size());
  return slots.schedules.emplace_back(Schedule{timing.cycles, timing.fetches.size(), slot}).slot;
}

std::size_t ToggleCounter::change_slot(ClassSlots& slots, const Retirement& retirement) {
  static constexpr std::array<const char*, unit_count> units{"plain", "add", "subtract", "shift", "multiply", "flow"};
  const engine::Row* row = retirement.instruction != nullptr ? retirement.instruction->row : nullptr;
  const bool is_flow = row == nullptr || ends_block(row->flow);
  const std::size_t unit = is_flow ? unit_count - 1 : static_cast<std::size_t>(row->datapath);
  const std::size_t last = std::exchange(last_unit_, unit);
  std::size_t& slot = slots.changes[last * unit_count + unit];
  if (slot == 0) slot = add_slot(slots, "change", units[last], units[unit]);
  return slot;
}

const ToggleCounter::Place* ToggleCounter::place_of(std::size_t space, Address address) const {
  for (const Place& place : places_[space]) {
    if (address >= place.base && address - place.base < place.size) return &place;
  }
  return nullptr;
}

template <class Wires>
void ToggleCounter::add(std::size_t target, const typename Wires::Terms& terms, const Share& share) {
  if (share.weight == 0) return;
  std::size_t& first = share.slots.targets[target];
  if (first == 0) first = add_slots(tally_, share.slots.number, targets_[target].name, Wires::names);
  add_terms(tally_.row(share.context, share.slots.number), first, terms, share.weight);
}

void ToggleCounter::add_write(std::size_t target, Address offset, const DeviceWires::WriteTerms& terms,
                              const Share& share) {
  if (share.weight == 0 || offset >= most_register_bytes) return;
  std::size_t& first = share.slots.device_registers[{target, offset}];
  if (first == 0) {
    first = add_slots(tally_, share.slots.number, targets_[target].name, DeviceWires::write_names, offset);
  }
  add_terms(tally_.row(share.context, share.slots.number), first, terms, share.weight);
}

// The pins see the instruction's own bytes, in place of those that a pipeline fetches ahead.
void ToggleCounter::count_fetches(const Retirement& retirement, std::uint64_t code, const Share& share) {
  const Place* place = place_of(code_space_, retirement.pc);
  if (place == nullptr) return;
  std::optional<MemoryWires>& memory = targets_[place->target].memory;
  if (!memory) return;
  MemoryWires::Terms terms = memory->move(AccessKind::read, retirement.pc - place->base, retirement.bytes, code);
  terms[MemoryWires::reads] = retirement.timing->fetches.size() * memory->transfers_for(fetch_bytes_);
  add<MemoryWires>(place->target, terms, share);
}

void ToggleCounter::count_access(const DataAccess& access, const Share& share) {
  const Place* place = place_of(access.space, access.address);
  if (place == nullptr) return;
  Target& target = targets_[place->target];
  const Address offset = access.address - place->base;
  if (target.memory) {
    return add<MemoryWires>(place->target, target.memory->move(access.kind, offset, access.bytes, access.value), share);
  }
  if (access.kind != AccessKind::write) return add<DeviceWires>(place->target, target.device.read(access.value), share);
  const auto [terms, own] = target.device.write(std::min(offset, most_register_bytes), access.bytes, access.value);
  add<DeviceWires>(place->target, terms, share);
  add_write(place->target, offset, own, share);
}

// Calls would be much of its time, so all is inlined but what meets something for the first time.
[[gnu::flatten]] void ToggleCounter::count(const Retirement& retirement, std::uint32_t weight) {
  TimingSlots& slots = slots_of(retirement);
  const Share share{*retirement.context, *slots.of_class, weight};
  const bool is_instruction = retirement.instruction != nullptr;
  const std::uint64_t code = is_instruction ? processor_.code_at(retirement.pc) & low_bits(8 * retirement.bytes) : 0;
  const std::size_t opcode = is_instruction ? opcode_slot(slots, *retirement.instruction) : 0;
  const std::size_t change = change_slot(share.slots, retirement);
  const CoreWires::Terms terms = core_.follow(retirement, code, share.slots.number << 16 | opcode);
  if (is_instruction) count_fetches(retirement, code, share);
  for (const DataAccess& access : retirement.accesses) count_access(access, share);
  if (weight == 0) return;

  const std::size_t schedule = schedule_slot(slots, *retirement.timing);
  ToggleTally::Row& row = tally_.row(share.context, share.slots.number);
  row.front() += weight;
  row[schedule] += weight;
  row[change] += weight;
  if (is_instruction) row[opcode] += weight;
  add_terms(row, ToggleTally::first_slot, terms, weight);
}

}  // namespace eccvp
