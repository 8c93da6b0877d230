// The back end for x86-64 with BMI2, under the System V calling convention: how translations begin, end and link.
//
// rbx points into the core's state, r15 has the cycle at which the running translation began, r14 the row of tallies,
// and rax is scratch. All other registers hold steps' values, until ebp carries the PC from one translation to the
// next.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <utility>
#include <vector>

#include <sys/mman.h>

#include "eccvp/models/cpu/engine/native/backend.hpp"
#include "eccvp/models/cpu/engine/native/register_allocator.hpp"
#include "eccvp/models/cpu/engine/native/x86_64_assembler.hpp"

namespace eccvp::engine::native {
namespace {

constexpr std::size_t arena_bytes = 128 << 20;        // of addresses: only the pages that are used take memory
constexpr std::size_t aside_begin = arena_bytes / 2;  // what is seldom reached lies apart
constexpr std::size_t largest_translation = 1 << 20;
constexpr std::size_t longest_step = 128;  // in bytes, with every register spilled around it
constexpr unsigned frame_slots = 255;      // odd, which aligns the stack for calls

constexpr unsigned kept_by_calls = 0x3020;  // rbp, r12 and r13
constexpr unsigned lost_in_calls = 0x0FC6;  // rcx, rdx, rsi, rdi and r8 to r11

class X64Backend final : public Backend, X64Assembler, RegisterAllocator::Mover {
 public:
  X64Backend(void* arena, const Surroundings& surroundings)
      : X64Assembler(arena, arena_bytes, surroundings.state),
        arena_(arena),
        now_(host_address(surroundings.now)),
        engine_(host_address(surroundings.engine)),
        exchange_(*surroundings.exchange),
        stack_pointer_(surroundings.stack_pointer),
        callbacks_(surroundings.callbacks) {
    const std::array<Reg64, 6> saved{rbx, rbp, r12, r13, r14, r15};
    unlinked = getCurr();
    xor_(ecx, ecx);
    leave_ = getCurr();
    mov(at(8, now_), r15);
    mov(rax, rcx);
    mov(edx, ebp);
    add(rsp, 8 * frame_slots);
    std::for_each(saved.rbegin(), saved.rend(), [this](const Reg64& each) { pop(each); });
    ret();

    run = getCurr<decltype(run)>();
    for (const Reg64& each : saved) push(each);
    sub(rsp, 8 * frame_slots);
    set_anchor();
    mov(r15, at(8, now_));
    mov(r14, shared(exchange_.row));
    jmp(rdi);

    list_tally_ = getCurr();  // the one at rax, and keeps all other registers
    push(rcx);
    mov(rcx, shared(exchange_.touched));
    mov(qword[rcx + offsetof(Exchange::Touched, tally)], rax);
    mov(qword[rcx + offsetof(Exchange::Touched, row)], r14);
    add(shared(exchange_.touched), sizeof(Exchange::Touched));
    pop(rcx);
    ret();
    main_end_ = empty_size_ = getSize();
  }

  ~X64Backend() override { munmap(arena_, arena_bytes); }

  bool full() const override {
    return std::max(main_end_, aside_end_ - aside_begin) + largest_translation > aside_begin;
  }

  void clear() override {
    main_end_ = empty_size_;
    aside_end_ = aside_begin;
  }

  const Emitted& emit(const Schedule& schedule, const Frame& frame) override {
    if (schedule.steps.size() * longest_step > largest_translation / 2) refuse();
    schedule_ = &schedule;
    steps_ = schedule.steps.data();
    frame_ = &frame;
    emitted_.jumps.clear();
    last_exit_ = {};
    aside_limit_ = aside_end_ + largest_translation / 2;
    registers_.begin(schedule);

    setSize((main_end_ + 15) & ~std::size_t{15});
    emit_entries();
    auto exit = schedule.exits.begin();
    for (StepId id = 1; id < schedule.exits.back().past; ++id) {
      if (id < exit->first || exit->kind == TraceExit::Kind::onward) {
        emit_step(id);
      } else {
        registers_.release(steps_[id]);
        if (id + 1 == exit->past) ++exit;
      }
    }
    main_end_ = getSize();
    return emitted_;
  }

  void redirect(Label jump, Label target) override {
    const std::int32_t distance = host_address(target) - host_address(jump);
    std::memcpy(const_cast<std::uint8_t*>(static_cast<const std::uint8_t*>(jump)) - sizeof distance, &distance,
                sizeof distance);
  }

 private:
  /// The code for an exit, which guards share while its values stay where they are.
  struct EmittedExit {
    Label label = nullptr;
    std::array<unsigned, 3> key{};
  };

  Label next_aside() const { return getCode() + aside_end_; }

  template <class Code>
  Label aside(Code code) {
    if (aside_end_ > aside_limit_) refuse();
    const std::size_t main = getSize();
    const Label label = next_aside();
    setSize(aside_end_);
    code();
    aside_end_ = getSize();
    setSize(main);
    return label;
  }

  // The ways into a translation, and out of it.

  void call_host(std::uint64_t function) {
    mov(rax, function);
    call(rax);
  }

  void pass(Callbacks::Passage passage, Address argument, Label if_stopped) {
    lea(rdi, at(8, engine_));
    mov(esi, ebp);
    mov(edx, argument);
    mov(rcx, r15);
    load(r8, stack_pointer_.bytes, at(stack_pointer_.bytes, host_address(stack_pointer_.place)));
    if (stack_pointer_.scale != 1) imul(r8d, r8d, stack_pointer_.scale);
    mov(r9, r14);
    call_host(host_address(passage));
    test(rax, rax);
    jz(if_stopped);
    mov(r14, rax);
  }

  void check_limit() {
    lea(rax, ptr[r15 + frame_->to_last]);
    cmp(rax, shared(exchange_.limit));
    jae(unlinked);
  }

  void fail(std::size_t segment, unsigned logged) {
    mov(ebp, Return::failure(segment, logged));
    mov(rcx, host_address(frame_->translation));
    jmp(leave_, T_NEAR);
  }

  void emit_entries() {
    const Label declined = aside([this] { fail(0, 0); });
    Entries& entries = emitted_.entries;
    entries.looked_up = getCurr();
    cmp(ebp, frame_->pc);
    jne(unlinked);
    entries.from_afar = getCurr();
    cmp(dword[r14 + (frame_->begins_function ? 4 : 0)], frame_->owner);
    jne(next_aside());
    entries.from_within = frame_->begins_function ? entries.from_afar : getCurr();
    check_limit();
    entries.direct = getCurr();
    aside([&] {
      check_limit();
      pass(callbacks_.arrive, frame_->owner, declined);
      jmp(entries.direct, T_NEAR);
    });
    if (schedule_->exits.front().kind == TraceExit::Kind::failure && schedule_->exits.front().segment == 0) {
      last_exit_ = {declined, {0, 0, registers_.evictions()}};
    }
  }

  Label exit_for(const Step& guard) {
    const std::array<unsigned, 3> key{guard.exit, guard.logged, registers_.evictions()};
    if (last_exit_.label != nullptr && last_exit_.key == key) return last_exit_.label;
    const TraceExit& exit = schedule_->exits[guard.exit];
    registers_.branch_off();
    const Label label = aside([&] {
      for (StepId id = exit.first; id + 1 < exit.past; ++id) emit_step(id);
      finish(steps_[exit.past - 1], guard.logged);
    });
    registers_.come_back();
    last_exit_ = {label, key};
    return label;
  }

  void finish(const Step& step, unsigned logged) {
    const TraceExit& exit = schedule_->exits[step.exit];
    if (exit.kind == TraceExit::Kind::failure && exit.segment == 0) return fail(0, logged);
    const Ending& ending = frame_->endings[step.exit];
    ending.pc ? mov(ebp, *ending.pc) : mov(ebp, fetch(step.operands[0]).cvt32());
    account(ending);
    if (logged != 0) return fail(exit.segment, logged);
    if (ending.flow == Flow::call) pass(callbacks_.call, ending.next_pc, unlinked);
    if (ending.flow == Flow::ret) pass(callbacks_.ret, ending.last_pc, unlinked);
    if (ending.pc) {
      jmp(unlinked, T_NEAR);
      emitted_.jumps.emplace_back(step.exit, getCurr());
    } else {
      const unsigned unit = frame_->table->unit_bytes;
      mov(ecx, ebp);
      and_(ecx, (JumpTable::size - 1) * unit);
      mov(rax, host_address(frame_->table->labels.data()));
      jmp(qword[rax + rcx * static_cast<int>(8 / unit)]);
    }
  }

  void account(const Ending& ending) {
    if (ending.replay != nullptr) {
      mov(rdi, host_address(ending.replay));
      mov(rsi, r15);
      mov(rdx, r14);
      call_host(host_address(ending.replay->run));
      mov(r15, rax);
    } else {
      add(r15, ending.cycles);
    }
    count(r14 + 8 * ending.tally);
    if (Profiler::Progress* progress = frame_->progress) {
      add(shared(progress->instructions), ending.instructions);
      mov(at(4, host_address(&progress->last_pc)), ending.last_pc);
    }
  }

  /// A tally's first increment carries.
  void count(const Xbyak::RegExp& tally) {
    add(qword[tally], 1);
    if (getSize() < aside_begin) {
      jc(next_aside());
      aside([&, back = getCurr()] {
        lea(rax, ptr[tally]);
        call(list_tally_);
        jmp(back, T_NEAR);
      });
    } else {
      constexpr std::size_t jump_and_call_bytes = 6 + 5;
      lea(rax, ptr[tally]);
      jnc(getCurr() + jump_and_call_bytes);
      call(list_tally_);
    }
  }

  void count_arm(const Step& step) {
    const Reg64 taken = fetch(step.operands[0]);
    const Detour& detour = frame_->detours[step.immediate];
    count(r14 + taken * 8 + 8 * detour.tally);
    if (detour.cycles == 1) {
      add(r15, taken);
    } else if (detour.cycles != 0) {
      imul(rax, taken, detour.cycles);
      add(r15, rax);
    }
    if (frame_->progress != nullptr) {
      imul(rax, taken, detour.instructions);
      add(shared(frame_->progress->instructions), rax);
    }
    registers_.release(step);
  }

  // Registers.

  bool is_constant(StepId id) const { return id != 0 && steps_[id].opcode == Opcode::constant; }
  Reg64 fetch(StepId id) { return Reg64(registers_.fetch(id)); }

  void spill(unsigned number, unsigned from) override { mov(slot(number), Reg64(from)); }
  void reload(unsigned to, unsigned number) override { mov(Reg64(to), slot(number)); }

  void redo(unsigned to, const Step& step) override {
    if (step.opcode == Opcode::constant) return mov(Reg64(to), step.immediate);
    if (step.immediate == now_) return mov(Reg64(to), r15);
    if (step.immediate == host_address(&exchange_.row)) return mov(Reg64(to), r14);
    load(Reg64(to), step.bytes, at(step.bytes, step.immediate));
  }

  // Steps.

  void emit_step(StepId id) {
    const Step& step = steps_[id];
    if (registers_.can_be_redone(id)) return;  // until it is needed
    if (step.opcode == Opcode::call) {
      emit_call(step);
    } else if (step.opcode == Opcode::store) {
      emit_store(step);
    } else if (step.opcode == Opcode::guard) {
      emit_guard(step);
    } else if (step.opcode == Opcode::count_arm) {
      count_arm(step);
    } else if (step.opcode == Opcode::finish) {
      finish(step, 0);
    } else {
      emit_operation(id, step);
    }
    registers_.end_step();
  }

  void emit_call(const Step& step) {
    const auto [first, second, unused] = step.operands;
    const Reg64 argument = fetch(second);
    registers_.release(step);
    registers_.save_for_call();
    mov(rsi, argument);
    registers_.copy(rdi.getIdx(), first);
    call_host(step.immediate);
  }

  void emit_guard(const Step& step) {
    const Reg64 a = fetch(step.operands[0]);
    const Reg64 b = step.operands[1] != 0 ? fetch(step.operands[1]) : rax;
    registers_.release(step);
    registers_.end_step();
    const Label exit = exit_for(step);
    step.relation == Opcode::and_ ? test(a.cvt32(), static_cast<std::uint32_t>(step.immediate)) : compare(a, b, step);
    switch (step.relation) {
      case Opcode::equal: return step.leaves_if ? je(exit) : jne(exit);
      case Opcode::less: return step.leaves_if ? jl(exit) : jge(exit);
      case Opcode::below: return step.leaves_if ? jb(exit) : jae(exit);
      default: return step.leaves_if ? jne(exit) : je(exit);
    }
  }

  void emit_store(const Step& step) {
    const auto [index, value, unused] = step.operands;
    const Reg64 offset = index != 0 ? fetch(index) : rax;
    const Reg64* indexed = index != 0 ? &offset : nullptr;
    if (is_constant(value) && step.bytes < 8) {
      mov(at(step.bytes, step.immediate, indexed), steps_[value].immediate & low_bits(8 * step.bytes));
    } else {
      const Reg64 source = fetch(value);
      mov(at(step.bytes, step.immediate, indexed), source.changeBit(8 * step.bytes));
    }
    registers_.release(step);
  }

  void emit_operation(StepId id, const Step& step) {
    const auto [first, second, third] = step.operands;
    Reg64 a = first != 0 ? fetch(first) : rax;
    Reg64 b = second != 0 ? fetch(second) : rax;
    const Reg64 c = third != 0 ? fetch(third) : rax;
    registers_.release(step);
    if (commutes(step.opcode) && second != 0 && registers_.is_free(b.getIdx())) std::swap(a, b);
    const Reg64 to(registers_.result(id, (step.opcode == Opcode::select ? c : a).getIdx()));
    operate(step, to, a, b, c);
  }

  void* arena_;
  std::uint64_t now_;
  std::uint64_t engine_;
  const Exchange& exchange_;
  StackPointerPlace stack_pointer_;
  Callbacks callbacks_;
  Label leave_ = nullptr;
  Label list_tally_ = nullptr;
  std::size_t empty_size_ = 0;
  std::size_t main_end_ = 0;
  std::size_t aside_end_ = aside_begin;

  // Of the translation that is being emitted.
  const Schedule* schedule_ = nullptr;
  const Step* steps_ = nullptr;
  const Frame* frame_ = nullptr;
  std::size_t aside_limit_ = 0;
  EmittedExit last_exit_;
  Emitted emitted_;
  RegisterAllocator registers_{{kept_by_calls, lost_in_calls, own_slots, frame_slots}, *this};
};

}  // namespace

std::unique_ptr<Backend> Backend::create(const Surroundings& surroundings) {
  if (!__builtin_cpu_supports("bmi2")) return nullptr;
  void* arena = mmap(nullptr, arena_bytes, PROT_READ | PROT_WRITE | PROT_EXEC,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return arena == MAP_FAILED ? nullptr : std::make_unique<X64Backend>(arena, surroundings);
}

}  // namespace eccvp::engine::native
