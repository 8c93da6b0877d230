// Random programs on our core and on Unicorn, compared after every instruction.

#include <set>

#include <gtest/gtest.h>
#include <unicorn/unicorn.h>

#include "models/cpu/armv6m/arm_rig.hpp"
#include "support/random_code.hpp"

namespace eccvp::armv6m {
namespace {

/// Unicorn hands exceptions and sleep to its caller, and takes YIELD for undefined. Directed tests cover those.
bool unicorn_can_run(const engine::Decoded& decoded) {
  const std::string_view syntax = decoded.instruction->row->syntax.text();
  const std::string_view name = syntax.substr(0, syntax.find(' '));
  if (name == "mrs" || name == "msr") {  // of the others, it has more bits than this core
    return decoded.operands.k <= xpsr_view || decoded.operands.k == msp || decoded.operands.k == primask;
  }
  return std::set<std::string_view>{"svc", "bkpt", "wfi", "wfe", "yield"}.count(name) == 0;
}

int unicorn_register(unsigned number) {
  if (number < sp_register) return UC_ARM_REG_R0 + static_cast<int>(number);
  return number == sp_register ? UC_ARM_REG_SP : UC_ARM_REG_LR;
}

class AgainstUnicorn : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    ASSERT_EQ(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &peer), UC_ERR_OK);
    ASSERT_EQ(uc_ctl_set_cpu_model(peer, UC_CPU_ARM_CORTEX_M0), UC_ERR_OK);
    for (std::uint8_t& byte : ram()) byte = random();
    peer_ram = ram();
    uc_mem_map_ptr(peer, 0, rom_size, UC_PROT_READ | UC_PROT_EXEC, rig.buses[0].memories[0].bytes.data());
    uc_mem_map_ptr(peer, ram_start, ram_size, UC_PROT_READ | UC_PROT_WRITE, peer_ram.data());
  }

  void TearDown() override { uc_close(peer); }

  std::vector<std::uint8_t>& ram() { return rig.buses[0].memories[1].bytes; }

  std::uint32_t peer_register(int id) const {
    std::uint32_t value = 0;
    uc_reg_read(peer, id, &value);
    return value;
  }

  void start_at(Address pc) {
    rig.board.resume();
    rig.core().reset();
    randomise(rig, random);
    rig.core().set_pc(pc);
    std::copy(ram().begin(), ram().end(), peer_ram.begin());
    for (unsigned i = 0; i < pc_register; ++i) uc_reg_write(peer, unicorn_register(i), &rig.state().r[i]);
    const std::uint32_t flags = rig.reg("xpsr");
    const std::uint32_t unmasked = 0;
    uc_reg_write(peer, UC_ARM_REG_APSR_NZCV, &flags);
    uc_reg_write(peer, UC_ARM_REG_PRIMASK, &unmasked);
  }

  void expect_same_state() {
    // Unicorn lets the SP's lowest bits be set, and has the Q flag of larger cores.
    const std::uint32_t sp = peer_register(UC_ARM_REG_SP) & ~3U;
    const std::uint32_t flags = peer_register(UC_ARM_REG_APSR_NZCV) & 0xF0000000;
    uc_reg_write(peer, UC_ARM_REG_APSR, &flags);
    uc_reg_write(peer, UC_ARM_REG_SP, &sp);
    for (unsigned i = 0; i < pc_register; ++i) ASSERT_EQ(rig.state().r[i], peer_register(unicorn_register(i))) << i;
    ASSERT_EQ(rig.nzcv(), flags >> 28);
    ASSERT_EQ(rig.reg("primask"), peer_register(UC_ARM_REG_PRIMASK));
    ASSERT_EQ(rig.core().pc(), peer_register(UC_ARM_REG_PC));
    ASSERT_TRUE(ram() == peer_ram);
  }

  std::mt19937_64 random{static_cast<std::uint64_t>(GetParam())};
  ArmRig rig{""};
  uc_engine* peer = nullptr;
  std::vector<std::uint8_t> peer_ram;
};

TEST_P(AgainstUnicorn, RandomProgramsAgreeAfterEachInstruction) {
  test::RandomCode code(rig.core(), random, unicorn_can_run);
  ASSERT_EQ(code.entries().size(), instruction_set().instructions.size() - 6);  // those five, and MULACC
  const auto program = code.program(2 * code_start, rom_size - 3 * code_start);
  for (const auto& each : program) rig.core().poke(memory_space, each.decoded.pc, each.bytes.data(), each.bytes.size());

  std::set<const engine::Instruction*> compared;
  std::size_t next = 0;
  for (int i = 0; i < 40'000; ++i) {
    if (next == program.size() || rig.core().pc() != program[next].decoded.pc || random() % 8 == 0) {
      next = random() % program.size();
      start_at(program[next].decoded.pc);
    }
    const engine::Decoded& decoded = program[next++].decoded;
    rig.step();
    if (rig.core().pc() == decoded.pc || rig.core().pc() >= 0xF0000000) continue;  // a fault, or what may be a return
    uc_emu_start(peer, decoded.pc | 1, 0, 0, 1);
    ASSERT_NO_FATAL_FAILURE(expect_same_state()) << rig.core().disassemble(decoded.pc).value().text;
    compared.insert(decoded.instruction);
    if (!rig.state().thumb) next = program.size();
  }
  EXPECT_EQ(compared.size(), code.entries().size());
}

INSTANTIATE_TEST_SUITE_P(Seeds, AgainstUnicorn, testing::Values(1, 2, 3));

}  // namespace
}  // namespace eccvp::armv6m
