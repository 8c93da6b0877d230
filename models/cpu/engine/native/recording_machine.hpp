#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "eccvp/models/cpu/engine/native/graph_builder.hpp"
#include "eccvp/models/cpu/engine/symbolic.hpp"

namespace eccvp::engine::native {

template <class T>
using Symbolic = symbolic::Symbolic<T, Term>;

/// The twin of `BasicMachine`, on which semantics change nothing and tell a `GraphBuilder` what they would do.
template <class Core>
class RecordingMachine {
  using State = decltype(Core::state);
  static_assert(sizeof(State) <= GraphBuilder::largest_state);

 public:
  template <class T>
  using Value = Symbolic<T>;
  using Word = Symbolic<std::uint32_t>;

  RecordingMachine(Core& core, GraphBuilder& builder) : core_(core), state_(core.state), builder_(builder) {}

  template <class T>
  Symbolic<T> get(T State::* field) const {
    return get_at(state_.*field);
  }

  template <class T, std::size_t size>
  Symbolic<T> get(std::array<T, size> State::* field, unsigned index) const {
    return get_at((state_.*field)[index]);
  }

  template <class T, class V>
  void set(T State::* field, V value) const {
    set_at(state_.*field, value);
  }

  template <class T, std::size_t size, class V>
  void set(std::array<T, size> State::* field, unsigned index, V value) const {
    set_at((state_.*field)[index], value);
  }

  Symbolic<bool> flag(unsigned position) const { return get(&State::flags, position); }
  void set_flag(unsigned position, Symbolic<bool> value) const { set(&State::flags, position, value); }

  template <class A, class B>
  static auto select(Symbolic<bool> condition, A if_true, B if_false) {
    return symbolic::select(condition, if_true, if_false);
  }

  template <class T>
  T known(Symbolic<T> value) const {
    return static_cast<T>(builder_.assume(value.term));
  }

  Address pc() const { return builder_.site().pc(); }
  Address next_pc() const { return builder_.site().block->end; }

  Word load(std::size_t space, Word address, unsigned bytes) { return Word(builder_.load(space, address.term, bytes)); }

  void store(std::size_t space, Word address, unsigned bytes, Word value) {
    builder_.store(space, address.term, bytes, value.term);
  }

  Word load_latched(std::size_t space, Word address, unsigned bytes) {
    return Word(builder_.load_latched(space, address.term, bytes));
  }

  void store_latched(std::size_t space, Word address, unsigned bytes, Word value) {
    builder_.store_latched(space, address.term, bytes, value.term);
  }

  Symbolic<std::uint8_t> load_pinned(std::size_t space, Address address) { return load(space, address, 1); }
  void store_pinned(std::size_t space, Address address, Word value) { store(space, address, 1, value); }

  [[noreturn]] static Core& control() { refuse(); }
  [[noreturn]] static Cycles now() { refuse(); }

  void stop_if(Symbolic<bool> condition, const char* /*cause*/) const {
    if (known(condition)) refuse();
  }

  void stack_moved(Word sp) const { builder_.keep_within_stack(sp.term); }
  void stack_written(Word /*from*/, Word sp) const { builder_.write_stack_pointer(sp.term); }

  void jump(Word target) { branch(true, target); }
  void branch(Symbolic<bool> taken, Word target) { builder_.branch(taken.term, target.term); }

 protected:
  void* custom_state() const { return core_.custom_state(*builder_.site().instruction); }

  template <class T>
  Symbolic<T> get_at(const T& place) const {
    static_assert(!std::is_signed_v<T>);
    return Symbolic<T>(builder_.get(&place, sizeof(T), most<T>));
  }

  template <class T, class V>
  void set_at(const T& place, V value) const {
    builder_.set(&place, sizeof(T), most<T>, Symbolic<T>(value).term);
  }

 private:
  template <class T>
  static constexpr std::uint64_t most = std::numeric_limits<T>::max();

  Core& core_;
  const State& state_;
  GraphBuilder& builder_;
};

}  // namespace eccvp::engine::native
