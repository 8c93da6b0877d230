// Runs a built-in Cortex-M0+ image on Unicorn. It has no hooks, which would slow it, only a page of devices.

#include <array>
#include <random>

#include <unicorn/unicorn.h>

#include "eccvp/platforms/image/image.hpp"

#include "runner.hpp"

int main(int argc, char* argv[]) {  // NOLINT(bugprone-exception-escape): the benchmark wrote the command line
  const eccvp::bench::RunnerJob job({argv, argv + argc});

  uc_engine* arm = nullptr;
  if (uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &arm) != UC_ERR_OK) return 1;
  uc_ctl_set_cpu_model(arm, UC_CPU_ARM_CORTEX_M0);
  uc_mem_map(arm, 0, 0x40000, UC_PROT_READ | UC_PROT_EXEC);
  uc_mem_map(arm, 0x20000000, 0x8000, UC_PROT_READ | UC_PROT_WRITE);
  for (const eccvp::Segment& segment : eccvp::read_image(job.image).segments) {
    uc_mem_write(arm, segment.load_address, segment.bytes.data(), segment.bytes.size());
  }
  for (const auto& [address, bytes] : job.inputs) uc_mem_write(arm, address, bytes.data(), bytes.size());

  // The firmware reads only the random source, and writes only to end the run.
  std::mt19937 random(std::random_device{}());
  const auto draw = [](uc_engine*, std::uint64_t, unsigned, void* source) -> std::uint64_t {
    return (*static_cast<std::mt19937*>(source))();
  };
  const auto finish = [](uc_engine* core, std::uint64_t, unsigned, std::uint64_t, void*) { uc_emu_stop(core); };
  uc_mmio_map(arm, 0x40000000, 0x1000, draw, &random, finish, nullptr);

  std::array<std::uint32_t, 2> vectors{};
  uc_mem_read(arm, 0, vectors.data(), sizeof vectors);
  uc_reg_write(arm, UC_ARM_REG_SP, vectors.data());
  if (uc_emu_start(arm, vectors[1], 0, 0, 0) != UC_ERR_OK) return 1;

  std::vector<std::uint8_t> answer(job.answer_bytes);
  uc_mem_read(arm, job.answer_address, answer.data(), answer.size());
  job.print_answer(answer.data());
}
