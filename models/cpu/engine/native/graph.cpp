#include "eccvp/models/cpu/engine/native/graph.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "eccvp/models/common/bits.hpp"
#include "eccvp/models/cpu/engine/evaluate.hpp"

namespace eccvp::engine::native {
namespace {

constexpr std::uint64_t anything = ~0ULL;

struct Bounds {
  std::uint64_t ones = anything;
  std::uint64_t most = anything;
};

[[gnu::always_inline]] inline Bounds bounds_of(Opcode opcode, Bounds a, Bounds b, bool b_is_constant) {
  std::uint64_t most = 0;
  switch (opcode) {
    case Opcode::constant: return b;
    case Opcode::add: return {anything, __builtin_add_overflow(a.most, b.most, &most) ? anything : most};
    case Opcode::multiply: return {anything, __builtin_mul_overflow(a.most, b.most, &most) ? anything : most};
    case Opcode::and_: return {a.ones & b.ones, std::min(a.most, b.most)};
    case Opcode::or_:
    case Opcode::xor_: return {a.ones | b.ones};
    case Opcode::shift_left: return {b_is_constant ? a.ones << b.most % 64 : anything};
    case Opcode::shift_right:
      return b_is_constant ? Bounds{a.ones >> b.most % 64, a.most >> b.most % 64} : Bounds{anything, a.most};
    case Opcode::rotate_right: return {low_bits(32)};
    case Opcode::divide: return {anything, a.most};
    default: return {compares(opcode) ? 1 : anything};
  }
}

bool may_be_negative(Term term) { return bit(term.is_constant() ? term.payload : term.graph->ones(term), 63); }
bool is_power_of_two(Term term) { return term.is_constant() && __builtin_popcountll(term.payload) == 1; }

/// Whether a term is its own lowest bits, with their sign copied upwards.
bool is_extended(Graph& graph, Term term, unsigned bits) {
  if (const Node* shift = graph.match(term, Opcode::shift_signed))
    return is_extended(graph, graph.term(shift->a), bits);
  const Node* extension = graph.match(term, Opcode::extend);
  return extension != nullptr && extension->immediate <= bits;
}

/// The condition that another only negates, if any.
std::optional<Term> negated_by(Graph& graph, Term condition) {
  const Node* node = graph.match(condition, Opcode::xor_);
  if (node == nullptr || node->immediate != 1 || graph[node->a].ones != 1) return std::nullopt;
  return graph.term(node->a);
}

}  // namespace

void refuse() { throw Refusal(); }

Term apply(Opcode opcode, Term a, Term b) {
  Graph* graph = a.is_constant() ? b.graph : a.graph;
  return graph == nullptr ? Term::of(evaluate(opcode, a.payload, b.payload)) : graph->binary(opcode, a, b);
}

Term choose(Term condition, Term if_true, Term if_false) {
  if (condition.is_constant()) return condition.payload != 0 ? if_true : if_false;
  return condition.graph->select(condition, if_true, if_false);
}

Term divide(Term dividend, Term divisor) {
  if (may_be_negative(dividend) || may_be_negative(divisor)) refuse();
  return is_power_of_two(divisor) ? apply(Opcode::shift_right, dividend, Term::of(__builtin_ctzll(divisor.payload)))
                                  : apply(Opcode::divide, dividend, divisor);
}

Term remainder(Term dividend, Term divisor) {
  if (is_power_of_two(divisor) && !may_be_negative(dividend)) {
    return apply(Opcode::and_, dividend, Term::of(divisor.payload - 1));
  }
  return apply(Opcode::subtract, dividend, apply(Opcode::multiply, divide(dividend, divisor), divisor));
}

NodeId Graph::node_of(Term term) {
  return (term.is_constant() ? intern(Opcode::constant, 0, 0, term.payload) : term).payload;
}

const Node* Graph::match(Term term, Opcode opcode) const {
  if (term.is_constant()) return nullptr;
  const Node& node = nodes_[term.payload];
  return node.opcode == opcode && node.b == 0 ? &node : nullptr;
}

NodeId Graph::append(const Node& node) {
  if (nodes_.size() == std::numeric_limits<NodeId>::max() / 4) refuse();  // which leaves a schedule room to grow
  nodes_.push_back(node);
  return nodes_.size() - 1;
}

Term Graph::binary(Opcode opcode, Term a, Term b) {
  if (a.is_constant() && commutes(opcode)) std::swap(a, b);
  if (opcode == Opcode::shift_signed && !bit(ones(a), 63)) opcode = Opcode::shift_right;
  if (opcode == Opcode::less && !bit(ones(a) | ones(b), 63)) opcode = Opcode::below;
  if (b.is_constant()) return with_constant(opcode, a, b.payload);

  if (a.is(b) && (opcode == Opcode::xor_ || opcode == Opcode::subtract)) return Term::of(0);
  if (a.is(b) && opcode == Opcode::equal) return Term::of(1);
  if (a.is(b) && (opcode == Opcode::and_ || opcode == Opcode::or_)) return a;
  if (opcode == Opcode::unequal && (ones(a) | ones(b)) == 1) opcode = Opcode::xor_;
  if (opcode == Opcode::or_ || opcode == Opcode::xor_ || opcode == Opcode::add) {
    if (const std::optional<Term> rotated = rotation(a, b)) return *rotated;
    if (const std::optional<Term> rotated = rotation(b, a)) return *rotated;
  }
  if (opcode == Opcode::or_) return rejoined(a, b);
  if (opcode == Opcode::below && a.is_constant() && a.payload == smear(ones(b)) >> 1) {  // a test of b's highest bit
    return with_constant(Opcode::shift_right, b, __builtin_popcountll(a.payload));
  }
  return intern(opcode, node_of(a), b.payload, 0);
}

Term Graph::with_constant(Opcode opcode, Term a, std::uint64_t constant) {
  switch (opcode) {
    case Opcode::subtract: return with_constant(Opcode::add, a, -constant);
    case Opcode::add:
      if (const Node* sum = match(a, Opcode::add))
        return with_constant(opcode, term(sum->a), sum->immediate + constant);
      [[fallthrough]];
    case Opcode::or_:
    case Opcode::xor_:
    case Opcode::shift_left:
    case Opcode::shift_right:
    case Opcode::shift_signed:
      if (constant == 0) return a;
      break;
    case Opcode::and_: return mask(a, constant);
    case Opcode::extend:
      if (constant == 64 || ones(a) >> (constant - 1) == 0) return a;
      if (const Term inner = unwrapped(a, low_bits(constant)); is_extended(*this, inner, constant)) return inner;
      break;
    case Opcode::less:
      if (const Node* shift = match(a, Opcode::shift_signed); shift != nullptr && constant == 0)
        return with_constant(opcode, term(shift->a), 0);
      break;
    case Opcode::equal:
    case Opcode::unequal:
      if (ones(a) == 1 && constant <= 1) return with_constant(Opcode::xor_, a, constant ^ (opcode == Opcode::equal));
      break;
    default: break;
  }
  return intern(opcode, a.payload, 0, constant);
}

/// A pointer that is stepped again and again stays its first value plus a constant, so that one check covers it.
Term Graph::mask(Term a, std::uint64_t bits) {
  if ((ones(a) & ~bits) == 0) return a;
  if ((ones(a) & bits) == 0) return Term::of(0);
  if (const Node* inner = match(a, Opcode::and_)) return mask(term(inner->a), inner->immediate & bits);
  const std::uint64_t width = smear(bits);
  a = unwrapped(a, width);
  if (const Node node = nodes_[a.payload];
      node.opcode == Opcode::add && node.b != 0) {  // a scaled index keeps an alignment
    if ((nodes_[node.a].ones & width) == 0) return mask(term(node.b), bits);
    if ((nodes_[node.b].ones & width) == 0) return mask(term(node.a), bits);
  }
  if (const Node* sum = match(a, Opcode::add)) {
    std::uint64_t step = sum->immediate;
    Term start = unwrapped(term(sum->a), width);
    if (const Node* earlier = match(start, Opcode::add)) {
      step += earlier->immediate;
      start = term(earlier->a);
    }
    if ((step & width) == 0) return mask(start, bits);
    a = intern(Opcode::add, start.payload, 0, step & width);
  }
  return (ones(a) & ~bits) == 0 ? a : intern(Opcode::and_, a.payload, 0, bits);
}

/// Looks through conversions that leave these bits as they are.
Term Graph::unwrapped(Term a, std::uint64_t bits) {
  const Node& node = nodes_[a.payload];
  const bool keeps = (match(a, Opcode::and_) != nullptr && (bits & ~node.immediate) == 0) ||
                     (match(a, Opcode::extend) != nullptr && (bits & ~low_bits(node.immediate)) == 0);
  return keeps ? unwrapped(term(node.a), bits) : a;
}

/// An OR, which may only put together what was split: a register pair.
Term Graph::rejoined(Term low, Term high) {
  if (const Node* up = match(high, Opcode::shift_left)) {
    const Node* down = match(term(up->a), Opcode::shift_right);
    if (down != nullptr && down->immediate == up->immediate) {
      const Term whole = term(down->a);
      if (mask(whole, low_bits(up->immediate % 64)).is(low)) return whole;
    }
  }
  return intern(Opcode::or_, low.payload, high.payload, 0);
}

/// If the two are the parts of a rotated word, as hashes have them all the time.
std::optional<Term> Graph::rotation(Term low, Term high) {
  const Node* down = match(low, Opcode::shift_right);
  const Node* word = match(high, Opcode::and_);
  if (down == nullptr || word == nullptr || word->immediate != low_bits(32)) return std::nullopt;
  const Node* up = match(term(word->a), Opcode::shift_left);
  if (up == nullptr || up->a != down->a || up->immediate + down->immediate != 32 || nodes_[up->a].ones >> 32 != 0)
    return std::nullopt;
  return intern(Opcode::rotate_right, down->a, 0, down->immediate);
}

Term Graph::select(Term condition, Term if_true, Term if_false) {
  if (if_true.is(if_false)) return if_true;
  if (const std::optional<Term> opposite = negated_by(*this, condition)) return select(*opposite, if_false, if_true);
  Node node;
  node.opcode = Opcode::select;
  node.a = condition.payload;
  node.b = node_of(if_true);
  node.c = node_of(if_false);
  node.after = std::max({nodes_[node.a].after, nodes_[node.b].after, nodes_[node.c].after});
  node.sample = sample(sample(condition) != 0 ? if_true : if_false);
  node.ones = node.most = ones(if_true) | ones(if_false);
  return term(append(node));
}

Term Graph::given(Term value, Term condition, bool holds) {
  if (value.is_constant()) return value;
  if (const std::optional<Term> opposite = negated_by(*this, condition)) return given(value, *opposite, !holds);
  const Node& node = nodes_[value.payload];
  if (node.opcode != Opcode::select || node.a != condition.payload) return value;
  const NodeId chosen = holds ? node.b : node.c;
  return nodes_[chosen].opcode == Opcode::constant ? Term::of(nodes_[chosen].immediate) : term(chosen);
}

Term Graph::intern(Opcode opcode, NodeId a, NodeId b, std::uint64_t immediate) {
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  const std::uint64_t key = (immediate * golden) ^ (std::uint64_t{a} << 24 | b << 8 | static_cast<unsigned>(opcode));
  NodeId& recent = recent_[key * golden >> 52];
  if (recent != 0 && recent < nodes_.size()) {
    const Node& known = nodes_[recent];
    if (known.opcode == opcode && known.a == a && known.b == b && known.immediate == immediate) return term(recent);
  }
  const Node& left = nodes_[a];
  const Node& right = nodes_[b];
  const Bounds second = b == 0 ? Bounds{immediate, immediate} : Bounds{right.ones, right.most};
  const Bounds bounds = bounds_of(opcode, {left.ones, left.most}, second, b == 0);
  const std::uint64_t possible = bounds.ones & smear(bounds.most);
  if (possible == 0 && opcode != Opcode::constant) return Term::of(0);
  recent = append({opcode, 0, false, a, b, 0, std::max(left.after, right.after), immediate,
                   evaluate(opcode, left.sample, b == 0 ? immediate : right.sample), possible,
                   std::min(bounds.most, possible)});
  return term(recent);
}

}  // namespace eccvp::engine::native
