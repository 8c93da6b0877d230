#include "models/cpu/armv6m/arm_rig.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "support/program.hpp"

namespace eccvp::armv6m {
namespace {

constexpr const char* program_frame = R"(
    .syntax unified
    .thumb
    .macro put address, value
      ldr r6, =\address; ldr r7, =\value; str r7, [r6]
    .endm
    .macro get register, address
      ldr \register, =\address; ldr \register, [\register]
    .endm
    .equ SYST_CSR, 0xE000E010; .equ SYST_RVR, 0xE000E014; .equ SYST_CVR, 0xE000E018
    .equ ISER, 0xE000E100; .equ ICER, 0xE000E180; .equ ISPR, 0xE000E200; .equ ICPR, 0xE000E280; .equ IPR0, 0xE000E400
    .equ ICSR, 0xE000ED04; .equ VTOR, 0xE000ED08; .equ AIRCR, 0xE000ED0C; .equ SCR, 0xE000ED10; .equ SHPR3, 0xE000ED20
    .equ MODE, 0xE000EF80

    table: .word {stack_top}
    .irp handler, start, nmi, hard_fault, none, none, none, none, none, none, none, sv_call, none, none, pend_sv, sys_tick, irq0, irq1
      .word \handler - table + 1
    .endr
    .org {code_start}
    start:
    {source}
    .irp handler, none, nmi, hard_fault, sv_call, pend_sv, sys_tick, irq0, irq1
      .ifndef \handler
        \handler:
      .endif
    .endr
    b .
)";

std::string assemble(const std::string& source) {
  const test::Scratch scratch;
  const std::string text = fmt::format(program_frame, fmt::arg("stack_top", stack_top),
                                       fmt::arg("code_start", code_start), fmt::arg("source", source));
  const std::string object = scratch.path("program.o");
  for (const test::Words& command : {
           test::Words{"arm-none-eabi-as", "-mcpu=cortex-m0plus", "-o", object, scratch.write("program.s", text)},
           test::Words{"arm-none-eabi-objcopy", "-O", "binary", object},
       }) {
    if (const test::Ended tool = test::execute(command); tool.status != 0) throw std::runtime_error(tool.err);
  }
  return scratch.read("program.o");
}

}  // namespace

test::CoreSystem system_of(const Options& options, Cycles rom_wait_states) {
  return {[options](Board& board) { return std::make_unique<Core>("cpu", board, options); },
          {{"rom", memory_space, 0, rom_size, false, 4, rom_wait_states},
           {"ram", memory_space, ram_start, ram_size, true, 4}}};
}

ArmRig::ArmRig(const std::string& source, const test::CoreSystem& system, const BoardSettings& settings)
    : CoreRig(system, settings) {
  const std::string image = assemble(source);
  std::copy(image.begin(), image.end(), buses[memory_space].memories[0].bytes.begin());
  core().reset();
}

void randomise(test::CoreRig& rig, std::mt19937_64& random) {
  State& state = static_cast<Core&>(rig.core()).state;
  constexpr std::array<std::uint32_t, 10> edges{0, 1, 31, 32, 33, 64, 0x100, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
  const auto in_ram = [&]() -> std::uint32_t { return ram_start + 0x100 + random() % 0x800 / 4 * 4; };
  for (std::uint32_t& value : state.r) {
    const std::array<std::uint64_t, 5> kinds{random(), edges[random() % edges.size()], in_ram(), in_ram(),
                                             random() % 0x200};
    value = kinds[random() % kinds.size()];
  }
  for (bool& flag : state.flags) flag = random() % 2 == 0;
  state.r[sp_register] = in_ram();
  state.other_sp = in_ram();
  state.thumb = true;
}

}  // namespace eccvp::armv6m
