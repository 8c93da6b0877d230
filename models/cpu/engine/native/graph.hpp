#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "eccvp/models/cpu/engine/native/term.hpp"

namespace eccvp::engine::native {

/// An index into a graph, where 0 is no node.
using NodeId = std::uint16_t;

struct Node {
  Opcode opcode = Opcode::constant;
  std::uint8_t bytes = 0;  ///< Of a load or a store.
  bool stable =
      false;  ///< A load that may be repeated, as the trace leaves its place alone; or a store that need not be undone.

  /// Without `b`, the second operand is `immediate`. A load or a store is at `immediate` plus `a`, and stores `b`. A
  /// call is of `immediate`, with `a` and `b`. A selection gives `b` if `a`, else `c`.
  NodeId a = 0;
  NodeId b = 0;
  NodeId c = 0;
  NodeId after = 0;  ///< The last load that must keep its place for this to be computed.
  std::uint64_t immediate = 0;

  std::uint64_t sample = 0;  ///< Its value, were the trace to run now.
  std::uint64_t ones = 0;    ///< The bits that can ever be set,
  std::uint64_t most = 0;    ///< and its largest value, unsigned.
};

/// What a trace computes, in single-assignment form and in program order. Equal computations are mostly one node.
class Graph {
 public:
  Graph() { clear(); }
  void clear() { nodes_.assign(1, {}); }

  NodeId size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  Node& operator[](NodeId id) { return nodes_[id]; }

  Term term(NodeId id) { return {this, id}; }
  NodeId node_of(Term term);
  std::uint64_t sample(Term term) const { return term.is_constant() ? term.payload : nodes_[term.payload].sample; }
  std::uint64_t ones(Term term) const { return term.is_constant() ? term.payload : nodes_[term.payload].ones; }

  /// The node, if the term is that operation with a constant. The pointer holds until the graph grows.
  const Node* match(Term term, Opcode opcode) const;

  /// Adds a node as it is.
  NodeId append(const Node& node);

  /// Not both may be constant.
  Term binary(Opcode opcode, Term a, Term b);
  Term select(Term condition, Term if_true, Term if_false);

  /// The same value, where a condition is known to hold or not: it looks through a selection by that.
  Term given(Term value, Term condition, bool holds);

 private:
  Term with_constant(Opcode opcode, Term a, std::uint64_t constant);
  Term mask(Term a, std::uint64_t bits);
  Term unwrapped(Term a, std::uint64_t bits);
  Term rejoined(Term low, Term high);
  std::optional<Term> rotation(Term low, Term high);
  Term intern(Opcode opcode, NodeId a, NodeId b, std::uint64_t immediate);

  std::vector<Node> nodes_;
  std::array<NodeId, 4096> recent_{};  ///< Direct-mapped. An entry is checked before use, so none is ever cleared.
};

inline Term plus(Term term, std::int64_t constant) { return apply(Opcode::add, term, Term::of(constant)); }
inline Term negation(Term condition) { return apply(Opcode::equal, condition, Term::of(0)); }

template <class T>
std::uint64_t host_address(T* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

/// The highest bit of a value, and all below it.
constexpr std::uint64_t smear(std::uint64_t value) { return value == 0 ? 0 : ~0ULL >> __builtin_clzll(value); }

}  // namespace eccvp::engine::native
