#include "eccvp/platforms/tools/gate/liberty/truth_table.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "eccvp/platforms/support/names.hpp"
#include "eccvp/platforms/tools/gate/liberty/syntax.hpp"

namespace eccvp::gate {
namespace {

constexpr unsigned deepest_expression = 64;

/// Liberty binds inversion tightest, then XOR, then AND, which a mere space means too, and then OR.
class FunctionParser {
 public:
  FunctionParser(const Statement& attribute, const NameResolver& resolve)
      : attribute_(attribute), resolve_(resolve), rest_(attribute.text()) {}

  TruthTable whole() {
    const TruthTable value = sum(0);
    if (!rest_.empty()) fail("unexpected " + in_quotes(rest_));
    return value;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    attribute_.fail(fmt::format("{} {}: {}", attribute_.name, in_quotes(attribute_.text()), cause));
  }

  bool next_is(std::string_view marks) {
    rest_ = trimmed(rest_);
    return !rest_.empty() && marks.find(rest_.front()) != std::string_view::npos;
  }

  bool accept(std::string_view marks) {
    if (!next_is(marks)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  TruthTable sum(unsigned depth) {
    TruthTable value = product(depth);
    while (accept("+|")) value |= product(depth);
    return value;
  }

  TruthTable product(unsigned depth) {
    TruthTable value = parity(depth);
    while (accept("&*") || !(next_is("+|)") || rest_.empty())) value &= parity(depth);
    return value;
  }

  TruthTable parity(unsigned depth) {
    TruthTable value = factor(depth);
    while (accept("^")) value ^= factor(depth);
    return value;
  }

  TruthTable factor(unsigned depth) {
    if (depth == deepest_expression) fail(fmt::format("is nested more than {} deep", deepest_expression));
    if (accept("!")) return ~factor(depth + 1);
    TruthTable value;
    if (accept("(")) {
      value = sum(depth + 1);
      if (!accept(")")) fail("a ')' is missing");
    } else {
      value = operand();
    }
    while (accept("'")) value.flip();
    return value;
  }

  TruthTable operand() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of(" \t!'^&*+|()"));
    rest_.remove_prefix(name.size());
    if (name.empty()) fail("an operand is missing");
    if (name == "0" || name == "1") return name == "0" ? TruthTable() : ~TruthTable();
    const std::optional<TruthTable> value = resolve_(name);
    if (!value) fail(in_quotes(name) + " is no pin of this cell");
    return *value;
  }

  const Statement& attribute_;
  const NameResolver& resolve_;
  std::string_view rest_;
};

}  // namespace

const TruthTable& variable(unsigned index) {
  static const auto all = [] {
    std::array<TruthTable, max_variables> tables;
    for (unsigned each = 0; each < max_variables; ++each) {
      for (std::size_t state = 0; state < tables[each].size(); ++state) tables[each][state] = (state >> each & 1) != 0;
    }
    return tables;
  }();
  return all.at(index);
}

bool depends_on(const TruthTable& function, unsigned index) {
  return ((function ^ function << (1U << index)) & variable(index)).any();
}

TruthTable cofactor(const TruthTable& function, unsigned index, bool value) {
  const TruthTable half = function & (value ? variable(index) : ~variable(index));
  return half | (value ? half >> (1U << index) : half << (1U << index));
}

std::optional<Literal> as_literal(const TruthTable& function) {
  for (unsigned index = 0; index < max_variables; ++index) {
    if (function == variable(index) || function == ~variable(index)) return Literal{index, function[0]};
  }
  return std::nullopt;
}

TruthTable parse_function(const Statement& attribute, const NameResolver& resolve) {
  return FunctionParser(attribute, resolve).whole();
}

}  // namespace eccvp::gate
