// Long multiplication, and the jobs that firmware does in Montgomery's arithmetic.

#include "eccvp/platforms/workload/reference/job.hpp"

namespace eccvp::reference {
namespace {

void complete_factors(Job& job, const Dice& dice) {
  for (const auto* name : {"a", "b"}) job.set_default(name, dice.below(name, power_of_two(job.bits)));
}

Answer solve_product(const Job& job) { return {Numbers{{"r", job["a"] * job["b"]}}, {}}; }

void complete_residues(Job& job, const Dice& dice, const Names& operands) {
  job.set_default("modulus", dice.of_length("modulus", job.bits) | 1);
  for (const auto& name : operands) job.set_default(name, dice.below(name, job["modulus"]));
}

void complete_modular_product(Job& job, const Dice& dice) { complete_residues(job, dice, {"a", "b"}); }

void complete_power(Job& job, const Dice& dice) {
  complete_residues(job, dice, {"base"});
  job.set_default("exponent", dice.of_length("exponent", job.bits));
}

Answer modular_answer(const Job& job, const Names& operands, const Number& base, const Number& exponent) {
  const auto& modulus = job["modulus"];
  if (modulus == 0) return Answer::refusal("the modulus is zero");
  Answer answer{Numbers{{"r", power(base, exponent, modulus)}}, {}};
  for (const auto& name : operands) {
    if (job[name] >= modulus) answer.objection = name + " is not below the modulus";
  }
  if (!bit(modulus, 0)) answer.objection = "the modulus is even";
  return answer;
}

Answer solve_modular_product(const Job& job) { return modular_answer(job, {"a", "b"}, job["a"] * job["b"], 1); }

Answer solve_power(const Job& job) { return modular_answer(job, {"base"}, job["base"], job["exponent"]); }

}  // namespace

Operations integer_operations() {
  const Names keys{"bits", "kernel"};
  return {
      {"int-mul", keys, {"a", "b"}, {"r"}, complete_factors, solve_product},
      {"mod-mul", keys, {"a", "b", "modulus"}, {"r"}, complete_modular_product, solve_modular_product},
      {"modexp", keys, {"base", "exponent", "modulus"}, {"r"}, complete_power, solve_power},
  };
}

}  // namespace eccvp::reference
