// Runs a built-in AVR image on libsimavr, with the host port's exit and the random source as I/O hooks.

#include <algorithm>
#include <random>

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>

#include "runner.hpp"

int main(int argc, char* argv[]) {  // NOLINT(bugprone-exception-escape): the benchmark wrote the command line
  constexpr avr_io_addr_t host_exit = 0xF0;
  constexpr avr_io_addr_t host_reject = 0xF1;
  constexpr avr_io_addr_t random_data = 0xF8;
  const eccvp::bench::RunnerJob job({argv, argv + argc});

  elf_firmware_t firmware{};
  if (elf_read_firmware(job.image.c_str(), &firmware) != 0) return 1;
  avr_t* avr = avr_make_mcu_by_name("atmega128");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  const auto data_at = [avr](std::uint16_t address) { return avr->data + address; };
  for (const auto& [address, bytes] : job.inputs) std::copy(bytes.begin(), bytes.end(), data_at(address));

  std::mt19937 random(std::random_device{}());
  const auto finish = [](avr_t* core, avr_io_addr_t, std::uint8_t, void*) { core->state = cpu_Done; };
  const auto draw = [](avr_t*, avr_io_addr_t, void* source) -> std::uint8_t {
    return (*static_cast<std::mt19937*>(source))();
  };
  avr_register_io_write(avr, host_exit, finish, nullptr);
  avr_register_io_write(avr, host_reject, finish, nullptr);
  avr_register_io_read(avr, random_data, draw, &random);

  while (avr->state != cpu_Done && avr->state != cpu_Crashed) avr_run(avr);
  job.print_answer(data_at(job.answer_address));
  return avr->state == cpu_Done ? 0 : 1;
}
