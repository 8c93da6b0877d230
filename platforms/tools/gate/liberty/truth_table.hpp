#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string_view>

namespace eccvp::gate {

struct Statement;

/// A cell's inputs and the bit that it may store.
constexpr unsigned max_variables = 9;

/// A Boolean function. Bit `s` is its value where each variable `v` has the value of bit `v` of `s`.
using TruthTable = std::bitset<1U << max_variables>;

const TruthTable& variable(unsigned index);
bool depends_on(const TruthTable& function, unsigned index);
/// What is left of a function where that variable has this value.
TruthTable cofactor(const TruthTable& function, unsigned index, bool value);

struct Literal {
  unsigned index;
  bool inverted;
};

/// The variable that a function equals or is the inverse of, if there is one.
std::optional<Literal> as_literal(const TruthTable& function);

using NameResolver = std::function<std::optional<TruthTable>(std::string_view name)>;

/// The expression in an attribute such as `function : "!(A & B)"`.
TruthTable parse_function(const Statement& attribute, const NameResolver& resolve);

}  // namespace eccvp::gate
