#include "eccvp/models/cpu/msp430/timing.hpp"

#include <array>
#include <string>
#include <vector>

namespace eccvp::msp430 {
namespace {

/// A schedule for each `timing::Source`.
struct Family {
  engine::TimingId first;
  std::string name;
  std::array<std::string, timing::source_count> schedules;
};

void set_families(engine::TimingTable& table, const std::vector<Family>& families) {
  for (const Family& family : families) {
    engine::TimingId id = family.first;
    for (const std::string& schedule : family.schedules) table.set({{id++, family.name, schedule}});
  }
}

}  // namespace

// There is one bus, so a cycle has at most one access, whose data arrives in the next. An instruction begins in the
// cycle in which its first word arrives, and its last cycle fetches that of its successor. No fetch is discarded.
engine::TimingTable stock_timing() {
  engine::TimingTable table{
      {timing::jump, "branch", "- f"},
      {timing::ret, "call", "r - f"},
      {timing::reti, "call", "r r - - f"},
      {timing::interrupt, "interrupt", "- w w r - f"},
  };
  // clang-format off
  set_families(table, {
      //                                   Rn         @Rn          @Rn+         #N           x(Rn)
      {timing::to_register,    "alu",    {"f",       "r f",       "r f",       "f f",       "f r f"}},
      {timing::to_pc,          "branch", {"- f",     "r f",       "r - f",     "f - f",     "f r f"}},
      {timing::move_to_memory, "store",  {"f - w f", "r f - w f", "r f - w f", "f f - w f", "f r f - w f"}},
      {timing::update_memory,  "update", {"f r w f", "r f r w f", "r f r w f", "f f r w f", "f r f r w f"}},
      {timing::test_memory,    "test",   {"f r - f", "r f r - f", "r f r - f", "f f r - f", "f r f r - f"}},
      {timing::single_operand, "shift",  {"f",       "r w f",     "r w f",     "",          "f r w f"}},
      {timing::push,           "stack",  {"- w f",   "r - w f",   "r - - w f", "f - w f",   "f r - w f"}},
      {timing::call,           "call",   {"- - w f", "r - w f",   "r - - w f", "f - - w f", "f r - w f"}},
  });
  // clang-format on
  return table;
}

engine::TimingTable extended_timing() {
  engine::TimingTable table = stock_timing().set({
      {timing::jump, "branch", "f"},
      {timing::ret, "call", "r f"},
      {timing::mulacc, "multiply", "r r f"},
  });
  // clang-format off
  set_families(table, {
      {timing::to_pc,          "branch", {"f",       "r f",       "r f",       "f f",       "f r f"}},
      {timing::move_to_memory, "store",  {"f w f",   "r f w f",   "r f w f",   "f f w f",   "f r f w f"}},
      {timing::push,           "stack",  {"w f",     "r w f",     "r w f",     "f w f",     "f r w f"}},
      {timing::call,           "call",   {"w f",     "r w f",     "r w f",     "f w f",     "f r w f"}},
  });
  // clang-format on
  return table;
}

}  // namespace eccvp::msp430
