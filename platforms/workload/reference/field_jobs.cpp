// Arithmetic in a curve's field.

#include "eccvp/platforms/workload/reference/job.hpp"

namespace eccvp::reference {
namespace {

void draw_element(Job& job, const Dice& dice) {
  job.set_default("a", dice.nonzero_below("a", job.curve->field.order()));
}

void draw_two_elements(Job& job, const Dice& dice) {
  draw_element(job, dice);
  job.set_default("b", dice.nonzero_below("b", job.curve->field.order()));
}

Answer field_answer(const Job& job, const Number& result) {
  Answer answer{Numbers{{"r", result}}, {}};
  for (const auto& [name, value] : job.inputs) {
    if (!job.curve->field.contains(value)) answer.objection = name + " is not below the modulus";
  }
  return answer;
}

template <Number (Field::*Compute)(const Number&, const Number&) const>
Answer solve_binary(const Job& job) {
  return field_answer(job, (job.curve->field.*Compute)(job["a"], job["b"]));
}

Answer solve_square(const Job& job) { return field_answer(job, job.curve->field.sqr(job["a"])); }

Answer solve_inverse(const Job& job) {
  const auto result = job.curve->field.inv(job["a"]);
  return result ? field_answer(job, *result) : Answer::refusal("zero has no inverse");
}

}  // namespace

Operations field_operations() {
  return {
      {"field-add", {"curve"}, {"a", "b"}, {"r"}, draw_two_elements, solve_binary<&Field::add>},
      {"field-sub", {"curve"}, {"a", "b"}, {"r"}, draw_two_elements, solve_binary<&Field::sub>},
      {"field-mul", {"curve", "kernel"}, {"a", "b"}, {"r"}, draw_two_elements, solve_binary<&Field::mul>},
      {"field-sqr", {"curve", "kernel"}, {"a"}, {"r"}, draw_element, solve_square},
      {"field-inv", {"curve", "kernel"}, {"a"}, {"r"}, draw_element, solve_inverse},
  };
}

}  // namespace eccvp::reference
