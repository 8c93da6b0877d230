#include "eccvp/platforms/execute/core_wires.hpp"

#include <algorithm>

#include "eccvp/models/cpu/engine/processor.hpp"

namespace eccvp {
namespace {

using engine::Datapath;

/// From `CoreWires::extension` on.
// clang-format off
constexpr std::array term_names{
    "extension", "new_opcode", "next_pc", "jump_ones", "jump_distance",
    "inputs_at_once", "inputs_after_pause", "ones_after_pause", "last_ones_after_pause", "reselected",
    "glitch_registers", "glitch_difference", "glitch_length", "glitch_last",
    "inversions", "carries", "chains", "isolated_inputs", "isolated_carries", "isolated_ripples", "ripples_from_zero",
    "shifter", "multiplier_inputs", "products", "low_sums", "high_sums", "deep_sums", "serial_sums", "serial_addends",
    "address_bus", "read_bus", "write_bus", "shared_address", "shared_read", "registers_written",
    "code", "first", "second", "addend", "ones", "ripples", "result", "stored", "held", "address_ones", "moved",
    "moved_ones"};
// clang-format on
static_assert(CoreWires::extension + term_names.size() == CoreWires::term_count);

constexpr bool is_sum(Datapath datapath) { return datapath == Datapath::adder || datapath == Datapath::subtractor; }

constexpr unsigned length_of(std::uint32_t value) { return 63 - __builtin_clzll(2ULL * value + 1); }

// The host cannot foresee a branch on what a guest's data do. With this table, it needs none and can use vectors.
constexpr auto single_bits = [] {
  std::array<std::uint32_t, 32> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
  return bits;
}();

/// A bit for each of the first 32 places at which they differ.
std::uint32_t differences(const std::uint32_t* a, const std::uint32_t* b, std::size_t size) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0, end = std::min(size, single_bits.size()); i < end; ++i) {
    bits |= single_bits[i] & -static_cast<std::uint32_t>(a[i] != b[i]);
  }
  return bits;
}

}  // namespace

CoreWires::CoreWires(const Processor& processor, const Architecture& architecture)
    : processor_(processor),
      width_bits_(8 * std::min(4U, processor.registers().front().bytes)),
      unit_bits_(8 * architecture.unit_bytes),
      registers_(processor.registers().size()),
      fresh_(registers_.size()) {}

std::vector<std::string> CoreWires::names(const std::string& class_name) {
  std::vector<std::string> all;
  for (std::size_t term = 0; term < term_count; ++term) {
    all.push_back(term < field_0     ? "code." + std::to_string(term - code_0)
                  : term < extension ? "field." + std::to_string(term - field_0)
                  : term < code      ? term_names[term - extension]
                                     : term_names[term - extension] + ('.' + class_name));
  }
  return all;
}

void CoreWires::resume() {
  processor_.read_registers(registers_);
  register_ones_ = 0;
  for (const std::uint32_t value : registers_) register_ones_ += ones_of(value);
}

[[gnu::flatten]] CoreWires::Terms CoreWires::follow(const Retirement& retirement, std::uint64_t encoding,
                                                    std::size_t opcode) {
  const Datapath datapath = retirement.instruction != nullptr ? retirement.instruction->row->datapath : Datapath::plain;
  Terms terms{};
  decode(retirement, encoding, terms);
  const Values values = read_inputs(retirement, terms);
  if (std::exchange(opcode_, opcode) != opcode) {
    terms[new_opcode] = 1;
    terms[glitch_registers] = register_ones_;
    terms[glitch_difference] = ones_of(values[0] ^ values[1]);
    terms[glitch_length] = length_of(values[0] | values[1]);
    terms[glitch_last] = last_ones_;
  }
  add(datapath, values, terms);
  // These two see zeros unless they are used.
  terms[shifter] = shifter_.drive(datapath == Datapath::shifter ? values[0] | std::uint64_t{values[1]} << 32 : 0);
  multiply(datapath == Datapath::multiplier ? values : Values{}, terms);
  access(retirement, encoding, terms);
  write_back(retirement, datapath, values, terms);
  has_paused_ = retirement.timing->cycles > 1;
  last_ones_ = terms[ones];
  return terms;
}

// A bit of the opcode moves more logic than one of a constant, so each part of the first word is a term.
void CoreWires::decode(const Retirement& retirement, std::uint64_t encoding, Terms& terms) {
  const std::uint64_t changed = std::exchange(code_.value, encoding) ^ encoding, word = changed & low_bits(unit_bits_);
  const unsigned sixteenth = (unit_bits_ + 15) / 16, quarter = unit_bits_ / 4;
  if (sixteenth == 1) {
    for (unsigned i = 0; i < 16; ++i)
      terms[code_0 + i] = (static_cast<std::uint32_t>(word) & single_bits[i]) != 0 ? 1 : 0;
  } else {
    for (unsigned i = 0; i < 16; ++i)
      terms[code_0 + i] = ones_of(word & low_bits(sixteenth * (i + 1)) & ~low_bits(sixteenth * i));
  }
  for (unsigned i = 0; i < 4; ++i) terms[field_0 + i] = (word >> quarter * i & low_bits(quarter)) != 0 ? 1 : 0;
  terms[code] = ones_of(word);
  terms[extension] = ones_of(changed ^ word);
  terms[next_pc] = pc_.drive(retirement.next_pc);
  if (retirement.instruction == nullptr || retirement.next_pc == retirement.pc + retirement.bytes) return;
  terms[jump_ones] = ones_of(retirement.pc);
  terms[jump_distance] = ones_of((retirement.next_pc - retirement.pc) & low_bits(std::max(16U, width_bits_)));
}

// Many cores return their ports to 0 in the later cycles of an instruction, and on the way to another register.
CoreWires::Values CoreWires::read_inputs(const Retirement& retirement, Terms& terms) {
  Values values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const engine::Input source = retirement.instruction != nullptr
                                     ? retirement.instruction->row->inputs[i](*retirement.operands)
                                     : engine::Input{};
    values[i] = value_of(source, registers_, retirement) & low_bits(width_bits_);
    const engine::Input last = std::exchange(sources_[i], source);
    if (!has_paused_ && (source.from != last.from || source.value != last.value)) {
      terms[reselected] += ones_of(values[i] & inputs_[i].value);
    }
    terms[first + i] = inputs_[i].drive(values[i]);
  }
  terms[ones] = ones_of(values[0] | std::uint64_t{values[1]} << 32);
  terms[has_paused_ ? inputs_after_pause : inputs_at_once] = terms[first] + terms[second];
  if (has_paused_) {
    terms[ones_after_pause] = terms[ones];
    terms[last_ones_after_pause] = last_ones_;
  }
  return values;
}

void CoreWires::add(Datapath datapath, const Values& values, Terms& terms) {
  const bool subtracts = datapath == Datapath::subtractor;
  const std::uint64_t a = values[0], b = subtracts ? ~values[1] & low_bits(width_bits_) : values[1];
  const AdderWires::Toggles open = adder_.drive(a, b, subtracts, width_bits_);
  terms[inversions] = std::exchange(has_subtracted_, subtracts) != subtracts ? 1 : 0;
  terms[addend] = addend_.drive(b);
  terms[carries] = open.carries;
  terms[ripples] = open.ripples;
  terms[chains] = open.chains;

  const std::uint64_t passed = is_sum(datapath) ? b : 0;
  const AdderWires::Toggles isolated = isolated_adder_.drive(a, passed, subtracts, width_bits_);
  terms[isolated_inputs] = isolated_addend_.drive(passed);
  terms[isolated_carries] = isolated.carries;
  terms[isolated_ripples] = isolated.ripples;
  terms[ripples_from_zero] = ones_of(((a + passed + (subtracts ? 1 : 0)) ^ a ^ passed) & low_bits(width_bits_));
}

void CoreWires::multiply(const Values& values, Terms& terms) {
  const auto [a, b] = values;
  const MultiplierWires::Toggles product = multiplier_.drive(a, b, width_bits_);
  terms[multiplier_inputs] = product.inputs;
  terms[products] = product.products;
  terms[low_sums] = product.sums.low;
  terms[high_sums] = product.sums.high;
  terms[deep_sums] = product.sums.deep;
  if (a == 0 || b == 0) return;
  terms[serial_sums] = serial_toggles(a, b, width_bits_);
  terms[serial_addends] = ones_of(a ^ a >> 1) * ones_of(b);
}

// The shared terms are those of a core that fetches over its data bus.
void CoreWires::access(const Retirement& retirement, std::uint64_t encoding, Terms& terms) {
  terms[shared_address] = shared_address_.drive(retirement.pc);
  const unsigned code_bits = retirement.instruction != nullptr ? std::min(64U, 8 * retirement.bytes) : 0;
  for (unsigned shift = 0; shift < code_bits; shift += unit_bits_) {
    terms[shared_read] += shared_read_.drive(encoding >> shift & low_bits(unit_bits_));
  }
  for (const DataAccess& each : retirement.accesses) {
    terms[address_bus] += address_.drive(each.address);
    terms[shared_address] += shared_address_.drive(each.address);
    terms[address_ones] += ones_of(each.address);
    terms[moved_ones] += ones_of(each.value);
    if (each.kind == AccessKind::write) {
      terms[write_bus] += written_.drive(each.value);
    } else {
      terms[read_bus] += read_.drive(each.value);
      terms[shared_read] += shared_read_.drive(each.value);
    }
  }
  terms[moved] = terms[read_bus] + terms[write_bus];
}

// Where no sum is the result, the register that changes most has it, or else the memory.
void CoreWires::write_back(const Retirement& retirement, Datapath datapath, const Values& values, Terms& terms) {
  std::uint64_t value = retirement.accesses.empty() ? values[0] | values[1] : retirement.accesses.back().value;
  terms[held] = register_ones_;
  processor_.read_registers(fresh_);
  unsigned most = 0;
  for (std::size_t start = 0; start < fresh_.size(); start += single_bits.size()) {
    const std::uint32_t *const before = &registers_[start], *const after = &fresh_[start];
    for (std::uint32_t rest = differences(before, after, fresh_.size() - start); rest != 0; rest &= rest - 1) {
      const int i = __builtin_ctz(rest);
      const unsigned changed = ones_of(after[i] ^ before[i]);
      terms[stored] += changed;
      ++terms[registers_written];
      register_ones_ += ones_of(after[i]) - ones_of(before[i]);
      if (changed > most) most = changed, value = after[i];
    }
  }
  registers_.swap(fresh_);
  if (is_sum(datapath)) value = datapath == Datapath::adder ? values[0] + values[1] : values[0] - values[1];
  terms[result] = result_.drive(value & low_bits(width_bits_));
}

}  // namespace eccvp
