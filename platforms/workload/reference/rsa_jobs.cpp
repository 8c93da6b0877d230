// The RSA primitives of PKCS #1, section 5.1, without padding.

#include "eccvp/platforms/workload/reference/job.hpp"

namespace eccvp::reference {
namespace {

constexpr unsigned public_exponent = 65537;

/// At least 3/4 of the way up, so that the product of two has all its bits.
Number draw_factor(const Job& job, const Dice& dice, std::string_view name) {
  const auto bits = job.bits / 2;
  Number prime = dice.of_length(name, bits) | power_of_two(bits - 2);
  do {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  } while (prime % public_exponent == 1);
  return prime;
}

Number inverse_or_zero(const Number& number, const Number& modulus) {
  return modulus > 0 ? inverse(number, modulus).value_or(0) : 0;
}

void complete_public(Job& job, const Dice& dice) {
  if (!job.has("n")) job.set_default("n", draw_factor(job, dice, "p") * draw_factor(job, dice, "q"));
  job.set_default("m", dice.below("m", job["n"]));
}

Answer solve_public(const Job& job) {
  if (!bit(job["n"], 0)) return Answer::refusal("n is even");
  if (job["m"] >= job["n"]) return Answer::refusal("m is not below n");
  return {Numbers{{"r", power(job["m"], public_exponent, job["n"])}}, {}};
}

void complete_private(Job& job, const Dice& dice) {
  for (const std::string name : {"p", "q"}) {
    if (!job.has(name)) job.set_default(name, draw_factor(job, dice, name));
    job.set_default("d" + name, inverse_or_zero(public_exponent, job[name] - 1));
  }
  job.set_default("qinv", inverse_or_zero(job["q"], job["p"]));
  job.set_default("c", dice.below("c", job["p"] * job["q"]));
}

Answer solve_private(const Job& job) {
  const auto &p = job["p"], &q = job["q"], &c = job["c"];
  if (!bit(p, 0) || !bit(q, 0)) return Answer::refusal("p or q is even");
  if (c >= p * q) return Answer::refusal("c is not below pq");
  const auto modulo_p = power(c, job["dp"], p), modulo_q = power(c, job["dq"], q);
  return {Numbers{{"r", modulo_q + q * residue((modulo_p - modulo_q) * job["qinv"], p)}},
          job["qinv"] < p ? "" : "qinv is not below p"};
}

}  // namespace

Operations rsa_operations() {
  const Names keys{"bits", "kernel"};
  return {
      {"rsa-public", keys, {"n", "m"}, {"r"}, complete_public, solve_public},
      {"rsa-private", keys, {"p", "q", "dp", "dq", "qinv", "c"}, {"r"}, complete_private, solve_private},
  };
}

}  // namespace eccvp::reference
