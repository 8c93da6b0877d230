#include "eccvp/models/cpu/neptun/timing.hpp"

namespace eccvp::neptun {

// There is no pipeline. The program ROM is combinational, so a word is fetched, decoded and executed in one cycle, and
// a jump costs nothing. Data memory is synchronous: what one cycle reads, the next can use.
engine::TimingTable stock_timing() {
  return {
      {timing::alu, "alu", "f"},
      {timing::alu_load, "alu", "fr"},
      {timing::alu_store, "alu", "fw"},
      {timing::binary, "binary_multiply", "f"},
      {timing::binary_load, "binary_multiply", "fr"},
      {timing::binary_store, "binary_multiply", "fw"},
      {timing::integer, timing::integer_class, "f"},
      {timing::integer_load, timing::integer_class, "fr"},
      {timing::integer_store, timing::integer_class, "fw"},
      {timing::load_register, "load", "fr -"},
      {timing::push, "stack", "f w"},
      {timing::pop, "stack", "fr -"},
      {timing::jump, "branch", "f"},
      {timing::call, "call", "f w -"},
      {timing::ret, "call", "fr -"},
  };
}

}  // namespace eccvp::neptun
