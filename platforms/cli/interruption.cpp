#include "eccvp/platforms/cli/interruption.hpp"

#include <csignal>

namespace eccvp {
namespace {

volatile std::sig_atomic_t interruption_seen = 0;

}  // namespace

void catch_interruption() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interruption_seen = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() { return interruption_seen != 0; }

}  // namespace eccvp
