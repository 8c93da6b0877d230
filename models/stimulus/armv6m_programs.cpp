#include <array>
#include <utility>

#include "eccvp/models/cpu/armv6m/state.hpp"
#include "eccvp/models/stimulus/random_programs.hpp"

namespace eccvp::armv6m {
namespace {

using Random = std::mt19937_64;
using Values = std::vector<std::uint32_t>;

constexpr Address vector_bytes = 0xC0;
constexpr Address settings_start = 0x400;
constexpr Address program_start = 0x600;
constexpr Address program_bytes = 0x400;
constexpr Address ram_start = 0x20000000;

constexpr Address system_space = 0xE000E000;

void write_words(stimulus::CoreRig& rig, Address address, const Values& words) {
  for (std::size_t i = 0; i < words.size(); ++i) rig.write(memory_space, address + 4 * i, words[i], 4);
}

/// What surrounds a random program: vectors, handlers, and a prologue that loads the settings.
void load_frame(stimulus::CoreRig& rig) {
  constexpr Address brief = 0xC0, slow = 0xC2, calling = 0xCA, hard_fault = 0xD4, start = 0x102, literals = 0x134;
  rig.load(brief, {0x4770});                         // bx lr
  rig.load(slow, {0x2006, 0x3801, 0xD1FD, 0x4770});  // counts r0 down from 6, and returns

  // Its MULS shows whether the entry has switched the extension off.
  rig.load(calling, {0xB510, 0x4348, 0xF7FF, 0xFFF7, 0xBD10});  // push {r4, lr}; muls r0, r1; bl brief; pop {r4, pc}

  // Resumes after the instruction that failed, or somewhere in the code if the program has left it.
  rig.load(hard_fault, {0x4670, 0x0780, 0x4668, 0xD301, 0xF3EF, 0x8009,  // r0 = the frame, on either stack
                        0x6981, 0x4A14, 0x1A89,                          // r1 = its PC - program_start
                        0x0A8B, 0xD001, 0x4913, 0x6809,                  // outside the program, r1 = SysTick's count
                        0x3102, 0x0589, 0x0D89, 0x1889, 0x6181,  // its PC = program_start + (r1 + 2) % program_bytes
                        0x69C1, 0x4A10, 0x4311, 0x61C1,          // sets its Thumb bit
                        0x4770});

  // The settings are pairs of an address and a value, a 0, and then PSP, CONTROL, PRIMASK, r8 to r12, LR and r0 to r7.
  rig.load(start, {0xB672, 0x4F0E,                                          // cpsid i; r7 = settings_start
                   0xCF01, 0x2800, 0xD002, 0xCF02, 0x6001, 0xE7F9,          // stores the pairs
                   0xCF07, 0xF380, 0x8809, 0xF381, 0x8814,                  // PSP and CONTROL
                   0xCF7B, 0x4680, 0x4689, 0x469A, 0x46A3, 0x46AC, 0x46B6,  // r8 to r12, and LR
                   0xF382, 0x8810, 0xCFFF, 0xE266});                        // PRIMASK; r0 to r7; b program_start
  write_words(rig, literals, {program_start, system_space + 0x018, 1U << 24, settings_start});
  rig.load(program_start + program_bytes, {0, 0, 0xE5FC});  // b program_start

  Values vectors{ram_start + 0xF00, start | 1, brief | 1, hard_fault | 1};
  vectors.resize(14, calling | 1);
  vectors.push_back(brief | 1);
  while (vectors.size() < vector_bytes / 4) vectors.insert(vectors.end(), {slow | 1, brief | 1, calling | 1});
  write_words(rig, 0, vectors);
}

std::uint32_t one_of(Random& random, std::initializer_list<std::uint64_t> values) {
  return values.begin()[random() % values.size()];
}

Address in_ram(Random& random) { return ram_start + 0x100 + random() % 0x800 / 4 * 4; }
Address in_program(Random& random) { return (program_start + random() % program_bytes) | 1; }

/// Mostly what makes accesses and jumps succeed.
std::uint32_t ordinary_value(Random& random) {
  const std::uint32_t edge = one_of(random, {0, 1, 31, 32, 33, 64, 0x100, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF});
  const Address ram_end = ram_start + 0xFF8;  // a list from here fails halfway
  return one_of(random, {random(), random(), edge, edge, in_ram(random), in_ram(random), in_ram(random), ram_end,
                         random() % 0x40, in_program(random)});
}

/// Addresses of the registers inside the core, and values that mean something there.
std::uint32_t system_value(Random& random) {
  const Address offset = one_of(random, {0x000, 0x010, 0x010, 0x100, 0x180, 0x200, 0x200, 0x280, 0x400, 0x410, 0xD00,
                                         0xD04, 0xD04, 0xD0C, 0xD10, 0xD1C, 0xD90, 0xDF0, 0xF80});
  const std::uint32_t value = one_of(random, {random(), random() % 4 * 4, random() % 4, random() % 0x100, 0x05FA0004});
  return random() % 2 == 0 ? system_space + offset : value;
}

/// Writes the frame, and settings at random. SysTick always runs.
Address prepare(stimulus::CoreRig& rig, Random& random, bool mulacc, std::uint32_t (*value)(Random&)) {
  load_frame(rig);
  Values settings;
  const auto set = [&](Address offset, std::uint64_t written) {
    settings.insert(settings.end(), {system_space + offset, static_cast<std::uint32_t>(written)});
  };
  for (const Address priorities : {0x400, 0x404, 0x408, 0x40C, 0x410, 0x414, 0x418, 0x41C, 0xD1C, 0xD20}) {
    set(priorities, random());
  }
  set(0x100, one_of(random, {~0U, ~0U, random()}));
  set(0xD10, one_of(random, {0, 0, 0, 0x10, 0x10, 0x10, 0x04, 0x12}));
  set(0x014, 150 + random() % 600);
  set(0x010, one_of(random, {1, 3, 3}));
  if (mulacc) set(0xF80, random() % 4 != 0);
  settings.insert(settings.end(), {0, in_ram(random), one_of(random, {0, 2}), one_of(random, {0, 0, 0, 1})});
  for (int i = 0; i < 14; ++i) settings.push_back(value(random));
  write_words(rig, settings_start, settings);

  // In some programs a few handlers are random code too, which seldom returns as it should.
  if (random() % 4 == 0) {
    for (const Address exception : {11, 14, 17}) rig.write(memory_space, 4 * exception, in_program(random), 4);
  }
  return program_start;
}

std::string_view name_of(const engine::Decoded& decoded) {
  const std::string_view syntax = decoded.instruction->row->syntax.text();
  return syntax.substr(0, syntax.find(' '));
}

/// Random distances would nearly always leave the program, and random special registers would hardly ever exist.
bool is_useful(const engine::Decoded& decoded) {
  const std::string_view name = name_of(decoded);
  const std::uint32_t k = decoded.operands.k;
  if (name == "b" || name == "bl") return k - program_start < program_bytes || k % 64 == 0;
  if (name == "mrs" || name == "msr") return k <= control;
  return true;
}

stimulus::RandomPrograms with_values(bool mulacc, std::uint32_t (*value)(Random&)) {
  stimulus::RandomPrograms programs;
  programs.memories = {{"rom", memory_space, 0, 0x1000, false}, {"ram", memory_space, ram_start, 0x1000, true}};
  programs.prepare = [=](stimulus::CoreRig& rig, Random& random) { return prepare(rig, random, mulacc, value); };
  programs.lines = 33;
  programs.longest_request_gap = 2000;
  programs.filter = is_useful;
  programs.program_bytes = program_bytes;
  programs.cycles = 4000;
  programs.settings = {{"semihosting", false}, {"slow_pop_return", false}, {"vector_table", std::uint64_t{0}}};
  return programs;
}

stimulus::RandomPrograms with_table_at(Address table, stimulus::RandomPrograms programs) {
  programs.settings["vector_table"] = std::uint64_t{table};
  programs.prepare = [table, at_zero = programs.prepare](stimulus::CoreRig& rig, Random& random) {
    const Address start = at_zero(rig, random);
    for (Address vector = 0; vector < vector_bytes; vector += 4) {
      rig.write(memory_space, table + vector, rig.read(memory_space, vector, 4), 4);
      rig.write(memory_space, vector, ~0U, 4);
    }
    return start;
  };
  return programs;
}

/// A slow return, and a vector table that is not at 0.
stimulus::RandomPrograms with_options(stimulus::RandomPrograms programs) {
  programs.settings["slow_pop_return"] = true;
  return with_table_at(0x300, std::move(programs));
}

/// All lines change every few cycles, so each also rises while its handler runs. That then disables it, for the next to
/// get its turn in a tail chain. The address of the vector table has every bit set.
stimulus::RandomPrograms in_a_storm(stimulus::RandomPrograms programs) {
  constexpr Address table = 0xFFFFFF00, handler = 0x160, first_irq = 16;
  programs.memories.push_back({"vectors", memory_space, table, vector_bytes, false});
  programs.lines = programs.lines_at_once = 32;
  programs.longest_request_gap = 30;
  programs.cycles = 1500;
  programs.prepare = [usual = programs.prepare](stimulus::CoreRig& rig, Random& random) {
    const Address start = usual(rig, random);
    rig.load(handler, {0x200C, 0x3801, 0xD1FD,                  // counts r0 down from 12
                       0xF3EF, 0x8005, 0x3810, 0x2101, 0x4081,  // r1 = the bit of its line
                       0x4A02, 0x6011, 0x3280, 0x6813,          // ICER = r1; r3 = ISPR
                       0x4770, 0});
    write_words(rig, handler + 28, {system_space + 0x180});
    write_words(rig, 4 * first_irq, Values(32, handler | 1));
    return start;
  };
  return with_table_at(table, std::move(programs));
}

/// Most of the code lies in a RAM, where it rewrites itself. At the end of that, and of another RAM, there may
/// be half an instruction.
stimulus::RandomPrograms rewriting(bool mulacc) {
  stimulus::RandomPrograms programs = with_values(mulacc, [](Random& random) {
    const Address in_code = program_start + random() % program_bytes / 4 * 4;
    return one_of(random, {ordinary_value(random), in_code, in_code, ram_start + 0xFFF, ram_start + 0xFFD, 0xFFF});
  });
  constexpr Address boundary = program_start + 0x40;
  programs.memories.front().size = boundary;
  programs.memories.push_back({"code", memory_space, boundary, 0x1000 - boundary, true});
  programs.prepare = [usual = programs.prepare](stimulus::CoreRig& rig, Random& random) {
    for (const Address end : {Address{0x1000}, ram_start + 0x1000}) {
      rig.load(end - 2, {one_of(random, {0xF000, 0xF7FF, 0xF3BF, 0xF3EF, 0x46C0, 0x6800})});
    }
    return usual(rig, random);
  };
  return programs;
}

/// Loads r0 and r1, runs three halfwords that use them, and jumps over the two values.
Values phrase_of(std::uint32_t r0, std::uint32_t r1, const std::array<std::uint32_t, 3>& code) {
  return {0x4802, 0x4903, code[0], code[1], code[2], 0xE003, r0 & 0xFFFF, r0 >> 16, r1 & 0xFFFF, r1 >> 16};
}

/// Writes and reads one of the core's registers, in pieces of any size.
Values system_access(Random& random) {
  const Address usual = one_of(random, {0x010, 0x014, 0x014, 0x018, 0x018, 0x100, 0x180, 0x200, 0x280, 0xD04, 0xD04,
                                        0xD10, 0xD1C, 0xD20, 0xF80, 0x400 + random() % 8 * 4});
  const Address rare =
      one_of(random, {0x008, 0x01C, 0xD00, 0xD08, 0xD0C, 0xD14, 0xD24, 0xD90, 0xDF0, random() % 0x400 * 4});
  const std::uint32_t value = one_of(random, {random(), random(), 1U << random() % 32, random() % 0x400, 0x05FA0004});
  const auto at_r0 = [&] {  // str, strh or strb
    return one_of(random, {0x6000, 0x6000, 0x8000 | random() % 2 << 6, 0x7000 | random() % 4 << 6});
  };
  constexpr std::uint32_t loads = 0x0800;
  return phrase_of(system_space + (random() % 6 == 0 ? rare : usual), value,
                   {at_r0() | (random() % 4 == 0 ? loads | 2 : 1), at_r0() | loads | 3, 0x6804});
}

/// A 32-bit instruction that is often undefined, by its register or by one wrong bit; and any halfword at all.
Values near_miss(Random& random) {
  const std::uint32_t wide = one_of(random, {0xF3EF8000 | (random() & 0xF1F), 0xF3808800 | (random() & 0xF001F),
                                             0xF3BF8F00 | (random() & 0x7F)}) ^
                             (random() % 2 == 0 ? 0 : 1U << random() % 27);
  return phrase_of(
      ordinary_value(random), ordinary_value(random),
      {wide >> 16, wide & 0xFFFF, one_of(random, {0xB000 | (random() & 0xFFF), 0xBF00 | (random() & 0xF0)})});
}

/// Asks for errno, the timer's frequency, or something that no host has.
Values host_call(Random& random) { return phrase_of(one_of(random, {0x13, 0x31, 0x99}), 0, {0xBEAB, 0x46C0, 0x46C0}); }

/// Sends and awaits events. The last wait, which is seldom there, shows whether some other hint has sent one.
Values events(Random& random) {
  constexpr std::uint32_t nop = 0xBF00, wfe = 0xBF20, sev = 0xBF40;
  const std::uint32_t hint = nop | one_of(random, {0, 1, 4, 5 + random() % 11}) << 4;
  return {sev, wfe, sev, wfe, hint, one_of(random, {nop, nop, nop, wfe}), nop, nop, nop, nop};
}

/// After a little random code come phrases for what that seldom does.
stimulus::RandomPrograms with_phrases(stimulus::RandomPrograms programs) {
  constexpr Address random_bytes = 0x80, phrase_bytes = 20;
  programs.program_bytes = random_bytes;
  programs.settings["semihosting"] = true;
  programs.prepare = [usual = programs.prepare](stimulus::CoreRig& rig, Random& random) {
    rig.load(program_start, Values(program_bytes / 2, 0x46C0));  // nop
    for (Address at = random_bytes + 4; at + phrase_bytes <= program_bytes; at += phrase_bytes) {
      const std::uint64_t choice = random() % 16;
      const auto phrase = choice == 0 ? host_call : choice == 1 ? events : choice < 5 ? near_miss : system_access;
      rig.load(program_start + at, phrase(random));
    }
    return usual(rig, random);
  };
  return programs;
}

}  // namespace
}  // namespace eccvp::armv6m

namespace eccvp::stimulus {

std::vector<RandomPrograms> armv6m_programs(bool is_extended) {
  const RandomPrograms ordinary = armv6m::with_values(is_extended, armv6m::ordinary_value);
  return {ordinary,
          armv6m::with_values(is_extended, armv6m::system_value),
          armv6m::with_options(ordinary),
          armv6m::rewriting(is_extended),
          armv6m::with_phrases(ordinary),
          armv6m::in_a_storm(ordinary)};
}

}  // namespace eccvp::stimulus
