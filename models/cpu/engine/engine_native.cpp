// The way into native code, and what that calls to follow the program and reach devices without coming back.

#include <utility>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/native/translator.hpp"

namespace eccvp::engine {

/// Whenever the context may have changed.
inline void Engine::prepare_native() {
  exchange_.frame_floor = calls_.frame_floor();
  if (accounts_.profiler != nullptr) profile_context();
}

/// Each passage first tries the call tracker's usual move, which calls nothing and so saves no register.
struct Engine::NativeCalls {
  using Row = std::uint64_t*;

  static Row call(Engine& engine, Address pc, Address return_to, Cycles now, Address sp,
                  const std::uint64_t* row) noexcept {
    native::Exchange& exchange = engine.exchange_;
    const native::Exchange::Shortcut& known = exchange.shortcut(row, pc);
    const bool is_usual = known.from == row && known.pc == pc && pc != return_to &&
                          engine.calls_.call_natively(*known.callee, return_to, sp, now, exchange.frame_floor);
    if (__builtin_expect(is_usual, 1)) return moved(engine, known.row, now);
    return in_general(engine, pc, return_to, now, sp, [](Engine& self, Address next_pc, Address top) {
      learn_shortcut(self);
      self.calls_.call(self.pc_, next_pc, top, self.now_);
      return true;
    });
  }

  static Row ret(Engine& engine, Address pc, Address from, Cycles now, Address /*sp*/,
                 const std::uint64_t* /*row*/) noexcept {
    const Row row = engine.calls_.return_natively(pc, now, engine.exchange_.frame_floor);
    return __builtin_expect(row != nullptr, 1) ? moved(engine, row, now) : ret_from_tail(engine, pc, from, now);
  }

  [[gnu::noinline]] static Row ret_from_tail(Engine& engine, Address pc, Address from, Cycles now) noexcept {
    const Row row = engine.calls_.return_from_tail_natively(pc, now, engine.exchange_.frame_floor);
    if (row != nullptr) return moved(engine, row, now);
    return in_general(engine, pc, from, now, 0, [](Engine& self, Address at, Address /*top*/) {
      if (!self.calls_.ret_as_called(self.pc_, self.now_)) self.follow_return(at, self.now_);
      return true;
    });
  }

  static Row arrive(Engine& engine, Address pc, Address owner, Cycles now, Address sp,
                    const std::uint64_t* row) noexcept {
    native::Exchange& exchange = engine.exchange_;
    if (pc != owner) {
      if (const Row back = engine.calls_.jump_back_natively(owner, sp, now, exchange.frame_floor))
        return moved(engine, back, now);
    } else if (const native::Exchange::Shortcut& known = exchange.shortcut(row, pc);
               known.from == row && known.pc == pc && known.callee->owner == owner &&
               engine.calls_.jump_natively(*known.callee, pc, sp, now, exchange.frame_floor)) {
      return moved(engine, known.row, now);
    }
    return in_general(engine, pc, owner, now, sp, [](Engine& self, Address function, Address top) {
      learn_shortcut(self);
      self.calls_.arrive_in(function, self.pc_, top, self.now_);
      return self.board_.ledger.current().owner == function;
    });
  }

  static void learn_shortcut(Engine& engine) {
    Context* callee = engine.calls_.plain_callee(engine.pc_);
    if (callee == nullptr || callee->tallies == nullptr) return;
    const Row row = engine.board_.ledger.current().tallies;
    engine.exchange_.shortcut(row, engine.pc_) = {row, engine.pc_, callee, callee->tallies};
    engine.exchange_.has_shortcuts = true;
  }

  static Row moved(Engine& engine, Row row, Cycles now) noexcept {
    return __builtin_expect(engine.accounts_.profiler == nullptr, 1) ? row : tell_profiler(engine, row, now);
  }

  [[gnu::noinline]] static Row tell_profiler(Engine& engine, Row row, Cycles now) noexcept {
    engine.now_ = now;
    return without_throwing(engine, [&] { engine.profile_context(); }) ? row : nullptr;
  }

  template <class Step>
  [[gnu::noinline]] static Row in_general(Engine& engine, Address pc, Address argument, Cycles now, Address sp,
                                          Step step) noexcept {
    engine.pc_ = pc;
    engine.now_ = now;
    Row row = nullptr;
    without_throwing(engine, [&] {
      Ledger& ledger = engine.board_.ledger;
      ledger.note_change(ledger.current());
      if (!step(engine, argument, sp) || engine.board_.timeline.deadline() < engine.exchange_.limit) return;
      engine.prepare_native();
      row = engine.translator_->tallies().row_of(ledger.current());
    });
    return row;
  }

  /// Native code goes on beyond this instruction only if the device has changed nothing about its timing.
  template <AccessKind kind>
  static void access_device(Engine& engine, Cycles cycle) noexcept {
    native::Exchange::DeviceAccess& wanted = engine.exchange_.access;
    const Cycles deadline = engine.board_.timeline.deadline();
    RegisterAccess access{cycle + engine.native_stall_, wanted.bytes};
    engine.pc_ = wanted.pc;
    engine.now_ = access.now;
    without_throwing(engine, [&] {
      if constexpr (kind == AccessKind::write) {
        wanted.target->write(wanted.value, access);
      } else {
        wanted.value = wanted.target->read(access);
      }
      if (access.stall == 0) return;
      engine.native_stall_ += access.stall;
      engine.accounts_.stall_cycles.add(access.stall);
      engine.profile_extra(wanted.pc, access.stall);
    });
    if (access.stall != 0 || engine.board_.timeline.deadline() != deadline || engine.translator_->flash_has_changed())
      engine.exchange_.limit = 0;
  }

  template <class Work>
  static bool without_throwing(Engine& engine, Work work) noexcept {
    try {
      work();
      return true;
    } catch (...) {
      engine.native_error_ = std::current_exception();
      engine.exchange_.limit = 0;
      return false;
    }
  }
};

/// Counts an entry, and translates the trace from there once that is worth it.
void Engine::warm(const Site& site) {
  // In time, a timer's deadlines fall on every instruction.
  if (&site == paused_at_) {
    paused_at_ = nullptr;
    return;
  }
  if (!hot_ || site.heat++ < *hot_) return;
  if (const auto state_of = decoder().set().state_of; !translator_ && state_of != nullptr) {
    auto* state = static_cast<std::uint8_t*>(state_of(*this));
    const native::Callbacks calls{NativeCalls::call, NativeCalls::ret, NativeCalls::arrive,
                                  NativeCalls::access_device<AccessKind::read>,
                                  NativeCalls::access_device<AccessKind::write>};
    const native::Surroundings surroundings{
        this,       state, &custom_state_, stack_pointer_place(), &calls_.stacks(), &stack_writes_, &marks_,
        &exchange_, &now_, calls};
    translator_ = native::Translator::create({surroundings, cache_, accounts_, progress_});
  }
  if (translator_) {
    exchange_.frame_floor = calls_.frame_floor();
    translator_->translate(site);
  } else {
    hot_.reset();
  }
}

/// Returns the site that the handlers must run next, if any.
const Site* Engine::run_native(const Site& site, Cycles about) {
  if (other_half_at_ || !translator_->fits(*site.translation)) return &site;
  pinned_.settle();
  prepare_native();
  exchange_.limit = std::min(about, board_.timeline.deadline());
  const auto [pc, declined] = translator_->run(site);
  pc_ = pc;
  now_ += std::exchange(native_stall_, 0);
  board_.ledger.note_change(board_.ledger.current());
  if (native_error_) std::rethrow_exception(std::exchange(native_error_, nullptr));
  return declined;
}

}  // namespace eccvp::engine
