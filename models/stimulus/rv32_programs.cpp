#include "eccvp/models/cpu/rv32/count.hpp"
#include "eccvp/models/cpu/rv32/csrs.hpp"
#include "eccvp/models/stimulus/random_programs.hpp"

namespace eccvp::rv32 {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr Address table_start = 0x80;
constexpr Address trap_handler = 0x100;
constexpr Address timer_handler = 0x140;
constexpr Address prologue = 0x200;
constexpr Address values_start = 0x400;  // a word for each register, and then one for each of `set_csrs`
constexpr Address stores_start = 0x4C0;  // pairs of an address and a value, and then a 0
constexpr Address code_start = 0x600;
constexpr Address code_bytes = 0x400;
constexpr Address data_start = 0x20000000;
constexpr Address data_bytes = 0x1000;
constexpr Address far_start = 0xFFFFFF00;  // returns, at addresses whose upper bits are all set
constexpr Address far_bytes = 0x100;

constexpr std::array<csr::Number, 7> set_csrs{csr::mtvec, csr::mcountinhibit, csr::mcycle, csr::minstret,
                                              csr::mepc,  csr::mie,           csr::mstatus};

void put(stimulus::CoreRig& rig, Address address, const Words& words) {
  for (std::size_t i = 0; i < words.size(); ++i) rig.write(memory_space, address + 4 * i, words[i], 4);
}

void put_jump(stimulus::CoreRig& rig, Address from, Address to) {
  const std::uint32_t distance = to - from;
  put(rig, from,
      {(distance & 0x100000) << 11 | (distance & 0x7FE) << 20 | (distance & 0x800) << 9 | (distance & 0xFF000) | 0x6F});
}

/// lw from the nth word of the values.
std::uint32_t load_value(std::uint32_t rd, std::uint32_t nth) {
  return (values_start + 4 * nth) << 20 | rd << 7 | 0x2003;
}

/// What surrounds a random program: vectors, handlers, and a prologue that loads the settings.
void load_surroundings(stimulus::CoreRig& rig) {
  constexpr Address counters = 0x160, brief = 0x174;
  put_jump(rig, 0, prologue);
  put_jump(rig, table_start, trap_handler);
  for (Address cause = 1; cause < 32; ++cause) {
    put_jump(rig, table_start + 4 * cause,
             cause <= timer_interrupt ? timer_handler
             : cause % 2 == 0         ? brief
                                      : counters);
  }

  // Resumes two bytes after an exception, or somewhere in the code if the program has left it, with its pointers back.
  put(rig, trap_handler,
      {0x34202FF3, 0x020FCE63,              // an interrupt goes to `timer_handler`
       0x34102FF3, 0xA00F8F93,              // t6 = mepc - code_start
       0x00AFDF13, 0x000F0463, 0xB0202FF3,  // outside the code, t6 = minstret
       0x002F8F93, 0x3FEFFF93, 0x600F8F93,  // t6 = code_start + (t6 + 2) % code_bytes
       0x341F9073,                          // mepc = t6
       load_value(2, 2), load_value(8, 8), load_value(10, 10), load_value(15, 15), 0x30200073});
  put(rig, timer_handler,
      {0x0200CF37, 0xFF8F2F83, 0x190F8F93, 0x02004F37, 0x01FF2023,  // mtimecmp = mtime + 400
       0x02000F37, 0x000F2023, 0x30200073});                        // msip = 0; mret
  put(rig, counters,
      {0xC0002E73, 0xC0202EF3, 0xC0102F73, 0x34402FF3,  // reads cycle, instret, time and mip
       0x008002EF, 0x30200073,                          // calls through t0; brief: mret
       0xC8002DF3, 0xC8202D73, 0x00028067});            // reads cycleh and instreth; jr t0

  Words code{0x4C000293, 0x0002A303, 0x00030A63, 0x0042A383, 0x00732023, 0x00828293, 0xFEDFF06F};  // stores the pairs
  for (std::uint32_t number = 1; number < 32; ++number) code.push_back(load_value(number, number));
  for (std::uint32_t i = 0; i < set_csrs.size(); ++i) {
    code.insert(code.end(), {load_value(31, 32 + i), std::uint32_t{set_csrs[i]} << 20 | 0xF9073});  // csrw, from t6
  }
  put(rig, prologue, code);
  put_jump(rig, prologue + 4 * code.size(), code_start);
  put(rig, code_start + code_bytes, {0x00010001});  // two c.nop
  put_jump(rig, code_start + code_bytes + 4, code_start);
}

std::uint32_t any_of(std::mt19937_64& random, std::initializer_list<std::uint64_t> values) {
  return values.begin()[random() % values.size()];
}

/// Offsets reach 2 KiB to either side, and a pointer in four is misaligned.
Address pointer(std::mt19937_64& random) {
  return data_start + 0x700 + random() % 0x200 / 4 * 4 + (random() % 4 == 0 ? random() % 4 : 0);
}

Address in_code(std::mt19937_64& random) { return code_start + random() % code_bytes; }

/// Mostly what makes accesses and jumps succeed.
std::uint32_t plain_value(std::mt19937_64& random) {
  const std::uint32_t edge = any_of(random, {0, 0, 1, 31, 32, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF});
  const Address last_bytes = data_start + data_bytes - 1 - random() % 8;  // an access from here may fail halfway
  return any_of(random, {random(), random(), edge, edge, pointer(random), pointer(random), pointer(random), last_bytes,
                         random() % 0x40, in_code(random)});
}

/// Addresses of the timer's registers, and values that mean something there.
std::uint32_t timer_value(std::mt19937_64& random) {
  return any_of(random, {msip_address, msip_address, mtimecmp_address, mtimecmp_address, mtime_address, mtime_address,
                         mtime_address - 8, 0, random() % 4, random() % 0x1000, 0xFFFFFFFF, random()});
}

using Value = std::uint32_t (*)(std::mt19937_64&);

/// Writes the surroundings, and settings at random.
Address set_up(stimulus::CoreRig& rig, std::mt19937_64& random, Value value) {
  load_surroundings(rig);
  Words values;
  for (unsigned number = 0; number < 32; ++number) {
    values.push_back(number == sp_register ? pointer(random) : value(random));
  }
  const auto near_carry = [&] { return any_of(random, {0, random(), -(random() % 1000)}); };
  values.insert(values.end(), {any_of(random, {trap_handler, table_start | 1}), any_of(random, {0, 0, 0, random()}),
                               near_carry(), near_carry(), in_code(random), any_of(random, {~0U, ~0U, random()}),
                               any_of(random, {0x88, 0x88, 0x88, random()})});
  put(rig, values_start, values);
  put(rig, stores_start, {mtimecmp_address, any_of(random, {200 + random() % 600}), mtimecmp_address + 4, 0, 0});
  return code_start;
}

/// Values whose increments carry far.
std::uint32_t carrying_value(std::mt19937_64& random) {
  const std::uint64_t power = 1ULL << random() % 33;
  return any_of(random, {random(), random(), power - 1, random() | (power - 1), power, 0xFFFFFFFF, -(random() % 40)});
}

std::uint32_t csr_access(std::uint32_t number, std::uint32_t source, std::uint32_t operation, std::uint32_t rd) {
  return number << 20 | source << 15 | operation << 12 | rd << 7 | 0x73;
}

/// Reads one of the timer's registers into `rd`, and may write it first.
void add_timer_access(Words& code, std::mt19937_64& random, std::uint32_t source, std::uint32_t rd) {
  const Address address = any_of(random, {mtimecmp_address, mtimecmp_address, mtime_address}) + random() % 2 * 4;
  code.push_back(((address + 0x800) & ~0xFFFU) | rd << 7 | 0x37);
  if (random() % 2 == 0) code.push_back(address >> 5 << 25 | source << 20 | rd << 15 | address % 32 << 7 | 0x2023);
  code.push_back(address << 20 | rd << 15 | rd << 7 | 0x2003);
}

/// A compressed instruction whose fields are mostly zero, which makes many of them reserved.
std::uint32_t sparse_halfword(std::mt19937_64& random) {
  std::uint32_t half = random() % 8 << 13;
  half |= random() % 3;
  for (const std::uint32_t field : {0x1000, 0x0F80, 0x007C}) half |= random() % 4 == 0 ? random() & field : 0;
  return half;
}

/// Accesses to the timer, and to the CSRs that exist and those next to them; jumps to anywhere; and words that differ
/// from an instruction in one bit.
void add_system_code(Words& code, std::mt19937_64& random) {
  using namespace csr;
  const auto any_register = [&] { return static_cast<std::uint32_t>(3 + random() % 27); };
  const std::uint32_t source = any_register(), rd = any_register(), operation = any_of(random, {1, 1, 2, 3, 5, 6, 7});
  const std::uint32_t half = any_of(random, {0, upper_half});
  const std::uint32_t writable = any_of(random, {mstatus, misa, mie, mcountinhibit, mscratch, mepc, mcause, mtval, mip,
                                                 mcycle + half, mcycle + half, minstret + half, minstret + half});
  const std::uint32_t readable = any_of(random, {cycle + half, csr::time + half, instret + half, 0x310, 0xF11, 0xF15});
  const std::uint32_t computation = any_of(random, {0, 1, 4, 5, 8, 0x20, 0x28, 0x2E, 0x30, 0x34}) << 25 |
                                    any_of(random, {random() % 32, 7, 15, 24}) << 20 | source << 15 |
                                    random() % 8 << 12 | rd << 7 | any_of(random, {0x13, 0x33});
  const std::uint32_t near = any_of(random, {computation, computation, csr_access(writable, 0, 2, rd),
                                             csr_access(readable, 0, 2, rd), 0x00000073, 0x10500073, 0x0000100F});
  const std::uint32_t neighbour = any_of(random, {mcycle + half, cycle + half, mcountinhibit, 0xF10}) +
                                  any_of(random, {random() % 4, random() % 32});
  switch (random() % 22) {
    case 0: code.insert(code.end(), {csr_access(mtvec, source, 1, rd), csr_access(mtvec, rd, 1, rd)}); break;
    case 1: code.push_back(source << 15 | rd << 7 | 0x67); break;
    case 2:
    case 3: code.push_back(csr_access(readable, 0, 2, rd)); break;
    case 4:
    case 5:
    case 6:
    case 7: code.push_back(near ^ 1U << (2 + random() % 30)); break;
    case 8: code.push_back(csr_access(neighbour, 0, 2, rd)); break;
    case 9: code.push_back((far_start + random() % far_bytes / 4 * 4) << 20 | 0xE7); break;  // jalr ra, from x0
    case 10:
    case 11: add_timer_access(code, random, source, rd); break;
    case 12:
    case 13: code.push_back(0x00010000 | sparse_halfword(random)); break;  // and c.nop
    default: code.insert(code.end(), {load_value(source, random() % 32), csr_access(writable, source, operation, rd)});
  }
}

/// Fills what random code leaves free with such, and sets the timer shortly before a long carry.
Address set_up_system(stimulus::CoreRig& rig, std::mt19937_64& random) {
  set_up(rig, random, carrying_value);
  Words code;
  while (4 * code.size() < code_bytes) add_system_code(code, random);
  code.resize(code_bytes / 4);
  put(rig, code_start, code);
  put(rig, far_start, Words(far_bytes / 4, 0x00008067));
  put(rig, timer_handler, {0x08800F93, csr_access(csr::mie, 31, 3, 0), 0x30200073});  // clears MTIE and MSIE; mret

  const std::uint64_t time = (random() | ((1ULL << random() % 64) - 1)) - random() % 2000;
  const std::uint64_t compare = random() % 2 == 0 ? time + random() % 4000 : time ^ 1ULL << random() % 64;
  put(rig, stores_start,
      {mtime_address + 4, half_of(time, true), mtime_address, half_of(time, false), mtimecmp_address + 4,
       half_of(compare, true), mtimecmp_address, half_of(compare, false), 0});
  return code_start;
}

/// Random distances would nearly always leave the program, most CSRs are counters that this core lacks, and a random
/// mtvec ends the run.
bool is_worth_running(const engine::Decoded& decoded) {
  const engine::Operands& o = decoded.operands;
  if (decoded.target) return *decoded.target - decoded.pc + 0x100 < 0x200 || *decoded.target % 64 == 0;
  const std::string_view syntax = decoded.instruction->row->syntax.text();
  if (syntax.substr(0, 3) != "csr") return true;
  const bool is_absent_counter = o.k % 32 >= 3 && (o.k >> 8 == 0xB || o.k >> 5 == csr::mcountinhibit >> 5);
  return (!is_absent_counter && o.k != csr::mtvec) || o.d % 16 == 0;
}

stimulus::RandomPrograms programs_with(Value value, Address reset_vector) {
  stimulus::RandomPrograms programs;
  programs.memories = {{"rom", memory_space, 0, 0x1000, false}, {"ram", memory_space, data_start, data_bytes, true}};
  programs.prepare = [=](stimulus::CoreRig& rig, std::mt19937_64& random) { return set_up(rig, random, value); };
  programs.lines = external_line + 1;
  programs.longest_request_gap = 2000;
  programs.filter = is_worth_running;
  programs.program_bytes = code_bytes;
  programs.cycles = 4000;
  programs.settings = {{"semihosting", false}, {"reset_vector", std::uint64_t{reset_vector}}};
  return programs;
}

}  // namespace
}  // namespace eccvp::rv32

namespace eccvp::stimulus {

std::vector<RandomPrograms> rv32_programs() {
  RandomPrograms system = rv32::programs_with(rv32::carrying_value, 0);
  system.memories.push_back({"far", rv32::memory_space, rv32::far_start, rv32::far_bytes, false});
  system.prepare = rv32::set_up_system;
  system.program_bytes = rv32::code_bytes / 8;
  system.cycles = 1500;
  return {rv32::programs_with(rv32::plain_value, 0), rv32::programs_with(rv32::timer_value, rv32::prologue), system};
}

}  // namespace eccvp::stimulus
