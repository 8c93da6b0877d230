// Execution: the run loop, its fast paths through whole blocks, and its path through one instruction at a time.

#include "eccvp/models/cpu/engine/engine.hpp"

#include <utility>

#include "eccvp/models/common/flash_lines.hpp"
#include "eccvp/models/cpu/engine/native/translator.hpp"
#include "eccvp/models/cpu/engine/unpredictable.hpp"

namespace eccvp::engine {
namespace {

/// The handlers finish a block that has no more instructions than this after one that the translator refused.
constexpr std::size_t short_rest = 4;

}  // namespace

void Engine::run(Cycles about, Cycles at_most) {
  space(architecture_.code_space).check_code();
  while (!board_.stopped()) {
    cache_.sweep();
    if (!fault_ && now_ >= board_.settings.max_cycles) return board_.stop(StopReason::limit);
    if (!fault_ && now_ >= std::min(about, board_.timeline.horizon())) return;
    try {
      if (fault_) {
        handle_fault(std::exchange(fault_, std::nullopt).value());
      } else {
        advance(about, std::min(at_most, board_.settings.max_cycles));
      }
    } catch (const Fault& fault) {
      abandon();
      fault_ = fault;
    }
  }
}

/// Goes from one instruction boundary at which anything can happen to the next.
void Engine::advance(Cycles about, Cycles at_most) {
  retimed_ = nullptr;
  retimed_by_ = 0;
  if (std::exchange(stack_loaded_, false)) follow_stack_load(now_);
  if (sampler_ != nullptr && sampler_->due <= now_) sampler_->fall_due(now_);
  board_.timeline.advance(now_, sampler_ != nullptr ? std::min(at_most, sampler_->due) : at_most);
  if (board_.stopped()) return;
  if (holding_ && !asleep_) return execute_one();
  holding_ = false;
  const bool stuck = std::exchange(stuck_, false);
  if (take_interrupt()) return;
  if (stuck) return halt();
  if (asleep_) begin_sleep(sleep_state(*this), now_);
  if (asleep_ && !interrupt_can_arrive()) {
    if (!interruptible() || !fails_for_lack_of_device(awaited_lines(*this))) halt();
    return;
  }
  if (asleep_) return sleep_until_next_event(at_most);
  if (observers_.empty() && !shows_stores_ && pinned_.ready()) return run_blocks(about);
  do {
    execute_one();
  } while (now_ < about && now_ < board_.timeline.deadline());
}

inline const Site& Engine::site_at(SiteKey key) {
  const Site* site = cache_.find(key);
  return site != nullptr ? *site : decode(key);
}

inline void Engine::enter(const Site& site) {
  block_ = site.block;
  __builtin_prefetch(block_);  // for when it retires
  base_ = now_ - site.offset;
  if (Context& context = board_.ledger.current(); site.context != &context) {
    site.context = &context;
    site.edges = block_->edges_in(context, accounts_);
  }
  edges_ = site.edges;
  ++edges_[Tally::first_site + site.index];
  if (accounts_.profiler != nullptr) profile_entry(site);
}

inline bool Engine::straddles(const BasicBlock& block, Address target) {
  if (block.straddled_timing == nullptr || (target & (architecture_.fetch_bytes - 1)) == 0) return false;
  const Code code = space(architecture_.code_space).code_at(target, now_);
  return code.size != 0 && architecture_.straddles(code.bytes[0]);
}

/// After a jump to `pc_`: charges the second fetch of an instruction that lies across two words there.
inline void Engine::land(const BasicBlock& block) {
  if (!straddles(block, pc_)) return;
  now_ += 1 + block.fetch_stall;
  accounts_.of(*block.taken_timing).cycles.add();
  accounts_.stall_cycles.add(block.fetch_stall);
  if (block.fetch_counter) block.fetch_counter->add(block.fetch_transfers);
  profile_extra(block.sites.back().pc(), 1 + block.fetch_stall);
}

inline void Engine::retire(const BasicBlock& block, Exit exit) {
  current_ = nullptr;
  if (exit == fell_through) {
    pc_ = block.end;
    now_ = base_ + block.cycles;
  } else if (exit != left_early) {
    ++edges_[Tally::taken];
    pc_ = static_cast<Address>(exit);
    now_ = base_ + block.taken_cycles;
    land(block);
    if (block.flow != Flow::branch) follow(block);
  }
}

inline void Engine::run_handlers(const Site& site) {
  if (site.block->lines != nullptr) return run_one_by_one(site, site.block->sites.size());
  enter(site);
  retire(*site.block, site.op->handler(*this, site.op));
}

/// Runs a block, or as much of it as the deadline allows; in native code, also those that follow it.
[[gnu::always_inline]] inline void Engine::run_block(const Site& first, Cycles about) {
  const auto is_in_time = [this](const Site& site) { return now_ + site.to_last < board_.timeline.deadline(); };
  if (first.translation == nullptr && !first.refused && hot_ && is_in_time(first)) warm(first);
  const Site* site = first.translation != nullptr ? run_native(first, about) : &first;
  if (site == nullptr) return;
  if (!is_in_time(*site)) return run_to_deadline(*site);
  if (!site->refused) return run_handlers(*site);
  const std::vector<Site>& sites = site->block->sites;
  std::size_t past = site->index + 1;
  while (past < sites.size() && sites[past].refused) ++past;
  past + short_rest < sites.size() ? run_part(*site, past) : run_handlers(*site);
}

void Engine::run_blocks(Cycles about) {
  const Timeline& timeline = board_.timeline;
  const SiteKey in_mode = key_of(0, mode());
  do {
    const Site& site = site_at(in_mode | pc_);
    const Context& context = board_.ledger.current();
    const bool goes_on = site.marks == 0
                             ? site.owner == context.owner
                             : site.marks == static_cast<std::uint8_t>(Mark::function) && context.function == pc_;
    if (!goes_on && !arrive(site.marks, now_)) return;
    site.direct ? run_block(site, about) : execute_alone(site);
  } while (now_ < about && now_ < timeline.deadline());
}

/// Executes the instructions from a site up to another in its block, or fewer if one leaves the fast path.
void Engine::run_part(const Site& site, std::size_t past) {
  if (site.block->lines != nullptr) return run_one_by_one(site, past);
  // Each has its own handler here, which computes every flag.
  const std::size_t with_all_flags = decoder().set().flag_sets.size() - 1;
  const std::size_t count = past - site.index;
  if (part_.size() <= count) part_.resize(count + 1);
  std::copy_n(site.op, count + 1, part_.begin());
  for (std::size_t i = 0; i < count; ++i) part_[i].handler = (&site)[i].instruction->fast[with_all_flags];
  part_[count].handler = [](Engine& engine, const Op* op) { return engine.leave_after(op - 1); };
  enter(site);
  retire(*site.block, part_[0].handler(*this, part_.data()));
}

void Engine::run_to_deadline(const Site& site) {
  const Cycles base = now_ - site.offset;
  const Cycles deadline = board_.timeline.deadline();
  const std::vector<Site>& sites = site.block->sites;
  const auto in_time = [&](const Site& each) { return base + each.offset < deadline; };
  const auto late = std::partition_point(sites.begin() + site.index + 1, sites.end(), in_time);
  paused_at_ = late != sites.end() ? &*late : nullptr;
  run_part(site, late - sites.begin());
}

/// For code in a flash with lines, which must see each fetch in its cycle.
void Engine::run_one_by_one(const Site& first, std::size_t past) {
  for (const Site* site = &first;;) {
    execute_alone(*site);
    if (site++->index + 1U == past) return;
    if (now_ < board_.timeline.deadline()) continue;
    paused_at_ = site;
    return;
  }
}

const Site& Engine::decode(SiteKey key) {
  const Site& site = cache_.add(builder().decode(static_cast<Address>(key), static_cast<Mode>(key >> 32), now_));
  if (site.block->memory_begin == nullptr) return site;
  for (AddressSpace& each : spaces_) {
    if (each.watch_code(site.block->memory_begin, site.block->memory_end) && translator_) translator_->forget_all();
  }
  return site;
}

void Engine::follow(const BasicBlock& block) {
  if (block.flow == Flow::call) {
    calls_.call(pc_, block.end, stack_pointer(), now_);
  } else if (block.flow == Flow::ret) {
    if (!calls_.ret_as_called(pc_, now_)) follow_return(block.sites.back().pc(), now_);
  } else if (block.flow == Flow::jump && pc_ == block.sites.back().pc() && !interrupt_can_arrive()) {
    stuck_ = true;
    leave_fast_path();
  }
}

Exit Engine::leave_after(const Op* op) {
  if (op->index + 1 == block_->sites.size()) return fell_through;
  const Site& next = site_of(op + 1);
  --edges_[Tally::first_site + next.index];
  pc_ = next.pc();
  now_ = base_ + next.offset;
  if (accounts_.profiler != nullptr)
    progress_ = {progress_.instructions - (block_->sites.size() - next.index), site_of(op).pc()};
  return left_early;
}

void Engine::execute_one() {
  const Site& site = site_at(key_of(pc_, mode()));
  if (&site == paused_at_) paused_at_ = site.pc() != site.block->sites.back().pc() ? &site + 1 : nullptr;
  if ((site.marks == 0 && site.owner == board_.ledger.current().owner) || arrive(site.marks, now_)) execute_alone(site);
}

void Engine::execute_alone(const Site& site) {
  if (!site.direct && space(architecture_.code_space).code_at(pc_, now_) != site.block->code) {
    cache_.condemn(*site.block);
    return leave_fast_path();
  }
  holding_ = false;
  begin_alone(site);
  end_alone(site.op, site.instruction->observed(*this, site.op));
  report();
}

const Op* Engine::begin_sequence(TimingId timing) {
  builder().sequence(pc_, timing, sequence_);
  if (sequence_.tallies.empty())
    sequence_.tallies.push_back({nullptr, std::vector<std::int64_t>(Tally::first_site + 1)});
  sequence_.tallies.front().context = &board_.ledger.current();
  sequence_.tallies.front().open = true;  // and settled when it ends, rather than with the others
  begin_alone(sequence_.sites.front());
  return sequence_.ops.data();
}

void Engine::end_sequence(Exit exit) {
  end_alone(sequence_.ops.data(), exit);
  report();
}

void Engine::begin_alone(const Site& site) {
  alone_ = true;
  fetches_done_ = 0;
  retimed_ = nullptr;
  retimed_by_ = 0;
  retirement_.pc = pc_;
  retirement_.start = now_;
  retirement_.instruction = site.instruction;
  retirement_.operands = &site.op->operands;
  retirement_.end = site.block->end;
  retirement_.bytes = site.block->end_of(site) - site.pc();
  retirement_.context = &board_.ledger.current();
  retirement_.accesses.clear();
  enter(site);
}

void Engine::end_alone(const Op* op, Exit exit) {
  const Site& site = site_of(op);
  retirement_.timing = exit == fell_through                             ? &timing_of(site)
                       : straddles(*block_, static_cast<Address>(exit)) ? block_->straddled_timing
                                                                        : block_->taken_timing;
  retirement_.timing_id = retirement_.timing - &accounts_.timings[0];
  if (fetches_are_timed(site)) make_fetches(site, *retirement_.timing, retirement_.timing->fetches.size());
  retire(*block_, exit == fell_through ? leave_after(op) : exit);
  if (site.instruction == nullptr) block_->settle(*block_->tallies.front().context, accounts_);
}

void Engine::report() {
  alone_ = false;
  retirement_.next_pc = pc_;
  retirement_.cycles = now_ - retirement_.start;
  observers_.tell(*this, retirement_);
}

/// After a fault: charges the instruction in full, and leaves the PC on it.
void Engine::abandon() {
  if (current_ == nullptr) return;
  const Address at = site_of(current_).pc();
  end_alone(current_, fell_through);
  pc_ = at;
  if (alone_) report();
}

void Engine::sleep_until_next_event(Cycles at_most) {
  const Cycles until = std::min({board_.timeline.next_alarm(), board_.timeline.horizon(), at_most});
  count_sleep(until - now_);
  profile_sleep(until - now_);
  now_ = until;
}

inline RegisterAccess Engine::begin_access(const Op* op, unsigned nth, unsigned bytes) {
  current_ = op;
  const Site& site = site_of(op);
  const Timing::Access& slot = timing_of(site).data_access(nth);
  if (fetches_are_timed(site)) make_fetches(site, timing_of(site), slot.fetches_before);
  return {base_ - retimed_by_ + site.offset + slot.cycle + Cycles{slot.fetches_before} * block_->fetch_stall, bytes};
}

inline void Engine::stall(Cycles cycles) {
  if (cycles == 0) return;
  base_ += cycles;
  accounts_.stall_cycles.add(cycles);
  profile_extra(pc(), cycles);
}

void Engine::freeze(Cycles cycles) {
  stall(cycles);
  leave_fast_path();
}

void Engine::retime(TimingId timing) {
  const Timing& usual = *site_of(current_).timing;
  retimed_ = &accounts_.timings[timing];
  retimed_by_ = Cycles{retimed_->cycles} - usual.cycles;
  base_ += retimed_by_;
  accounts_.of(usual).cycles.add(retimed_by_);
  profile_extra(pc(), retimed_by_);
  leave_fast_path();
}

std::uint32_t Engine::read(const Op* op, unsigned nth, std::size_t index, Address address, unsigned bytes) {
  RegisterAccess access = begin_access(op, nth, bytes);
  const std::uint32_t value = space(index).read(address, access);
  stall(access.stall);
  return value;
}

void Engine::write(const Op* op, unsigned nth, std::size_t index, Address address, unsigned bytes,
                   std::uint32_t value) {
  RegisterAccess access = begin_access(op, nth, bytes);
  const Site& site = site_of(op);
  const Address next = &site != &block_->sites.back() ? (&site + 1)->pc() : block_->end;
  // The rest of an instruction's last word was fetched with it, and no store reaches that copy.
  const unsigned ahead = site.instruction != nullptr ? -next & (architecture_.fetch_bytes - 1) : 0;
  const bool hits =
      index == architecture_.code_space && ahead != 0 && (next - address < bytes || address - next < ahead);
  const auto fetched = [&] { return hits ? code_at(next) & low_bits(8 * ahead) : 0; };
  const std::uint64_t before = fetched();
  space(index).write(address, value, access);
  stall(access.stall);
  if (fetched() == before) return;
  board_.stop(StopReason::fault, unpredictable,
              "a store has changed the next instruction, which was already fetched; put a barrier between the two");
}

std::uint32_t Engine::observed_access(AccessKind kind, const Op* op, unsigned nth, std::size_t index, Address address,
                                      unsigned bytes, std::uint32_t value) {
  // A sequence comes here even if nothing observes it.
  const FastWindow& window = kind == AccessKind::write ? space(index).fast_write : space(index).fast_read;
  if (observers_.empty() && !shows_stores_ && window.holds(address, bytes)) {
    current_ = op;
    if (kind != AccessKind::write) return from_bytes(window.access(address), bytes);
    to_bytes(value, window.access(address), bytes);
    return value;
  }
  const Cycles cycle = begin_access(op, nth, bytes).now;
  const Cycles unstalled = base_;
  if (kind == AccessKind::write) {
    write(op, nth, index, address, bytes, value);
    if (shows_stores_) calls_.stored(address, bytes);
  } else {
    value = read(op, nth, index, address, bytes);
  }
  const std::uint32_t moved = value & low_bits(8 * bytes);
  retirement_.accesses.emplace_back() = {kind,  index, address,          bytes,
                                         moved, cycle, base_ - unstalled};  // a copy would stall
  return value;
}

/// Makes those of the instruction's first `count` fetches that are still due.
void Engine::make_fetches(const Site& site, const Timing& timing, std::size_t count) {
  const unsigned bytes = architecture_.fetch_bytes;
  for (; fetches_done_ < count; ++fetches_done_) {
    const Address address = block_->fetch_address(site, fetches_done_, bytes);
    const Cycles cycle = base_ - retimed_by_ + site.offset + timing.fetches[fetches_done_].cycle +
                         (fetches_done_ + 1) * block_->fetch_stall;
    stall(site.direct ? block_->lines->access(AccessKind::fetch, address - block_->lines_base, bytes, cycle)
                      : space(architecture_.code_space).fetch(address, bytes, cycle));
  }
}

}  // namespace eccvp::engine
