#include "eccvp/models/cpu/engine/native/tallies.hpp"

#include <algorithm>

#include <boost/smart_ptr/make_unique.hpp>

#include "eccvp/models/cpu/engine/context_tree.hpp"

namespace eccvp::engine::native {
namespace {

/// It keeps a program with very many contexts, and no symbols to divide its code, from filling the host's memory.
constexpr std::size_t most_places = 1 << 22;

template <class T>
T& object_at(std::uint64_t host) {
  return *reinterpret_cast<T*>(host);
}

}  // namespace

std::size_t Tallies::add(Address owner, const Route& route) { return add(functions_[owner], {route}); }

std::size_t Tallies::add(Function& function, Tallied tallied) {
  const std::size_t place = first_route + function.routes.size();
  if (place == function.places) {
    drop_rows(function);
    function.places *= 2;
  }
  function.routes.push_back(std::move(tallied));
  return place;
}

std::size_t Tallies::add_callee(Address owner, const Site& entry) {
  Function& function = functions_[owner];
  const auto known = function.callees.find(entry.pc());
  if (known != function.callees.end() && function.at(known->second).owner == entry.owner) return known->second;
  const std::size_t place = add(function, {{}, entry.pc(), entry.owner});
  return function.callees[entry.pc()] = place;
}

std::uint64_t Tallies::callee_of(Context& caller, const Tallied& callee) {
  Context* found = ContextTree::known_callee(caller, callee.entry);
  const bool is_plain = found != nullptr && found->parent == &caller && found->regions == caller.regions &&
                        found->function == callee.entry && found->owner == callee.owner;
  return is_plain ? host_address(found) : none;
}

bool Tallies::find_callee(Context& context, std::size_t place) {
  std::uint64_t& known = row_of(context)[place];
  if (known != none) return false;
  known = callee_of(context, functions_[context.owner].at(place));
  return known != none;
}

std::uint64_t* Tallies::open(Context& context) {
  if (places_ > most_places) drop_rows();
  Function& function = functions_[context.owner];
  if (places_ + function.places > most_touched_) {
    settle();
    const std::size_t more = 2 * (places_ + function.places);
    touched_ = boost::make_unique_noinit<Exchange::Touched[]>(more);  // NOLINT(*-avoid-c-arrays)
    most_touched_ = more;
    exchange_.touched = touched_.get();
  }
  std::vector<std::uint64_t>& row = function.rows.emplace_back(function.places, none);
  places_ += row.size();
  row[owners] = std::uint64_t{context.function == context.owner ? context.owner : no_function} << 32 | context.owner;
  row[context_place] = host_address(&context);
  row[function_place] = host_address(&function);
  for (const auto& [entry, place] : function.callees) row[place] = callee_of(context, function.at(place));
  return context.tallies = row.data();
}

void Tallies::settle() {
  for (const auto* each = touched_.get(); each != exchange_.touched; ++each) {
    const auto [row, tally] = *each;
    charge(row, object_at<Function>(row[function_place]).at(tally - row), std::exchange(*tally, none) - none);
  }
  exchange_.touched = touched_.get();
}

void Tallies::drop_rows(Function& function) {
  if (function.rows.empty()) return;
  settle();
  if (std::exchange(exchange_.has_shortcuts, false)) exchange_.shortcuts.fill({});
  for (const std::vector<std::uint64_t>& row : function.rows) {
    context_in(row.data()).tallies = nullptr;
    places_ -= row.size();
  }
  function.rows.clear();
}

void Tallies::drop_rows() {
  for (auto& [owner, function] : functions_) drop_rows(function);
}

void Tallies::clear() {
  drop_rows();
  functions_.clear();
}

void Tallies::itemise(Tallied& tallied) const {
  std::vector<Share>& shares = tallied.shares;
  shares.push_back({0, 0});
  Address last_pc = 0;
  std::size_t last_callee = 0;
  tallied.route.for_each_instruction(
      [&](const Stretch& stretch, const Site& site, const Timing& timing, auto access, auto past) {
        if (stretch.callee != 0 && last_callee == 0) shares.push_back({stretch.callee, last_pc});
        last_pc = site.pc();
        last_callee = stretch.callee;
        Share& share = stretch.callee != 0 ? shares.back() : shares.front();
        const auto count = [&counts = share.counts](Counter counter, std::uint64_t more) {
          const auto known =
              std::find_if(counts.begin(), counts.end(), [&](const auto& each) { return each.first == counter; });
          (known != counts.end() ? *known : counts.emplace_back(counter, 0)).second += more;
        };
        ++share.instructions;
        share.uses_lines |= site.block->lines != nullptr;
        share.cycles += site.block->cycles_of(timing);
        site.block->itemise(site, timing, accounts_, count);
        for (; access != past; ++access) {
          count(access->counter, access->transfers);
          if (access->stall != 0) count(accounts_.stall_cycles, access->stall);
          share.cycles += access->stall;
          share.uses_lines |= access->in_lines.has_value();
        }
      });
}

void Tallies::charge(const std::uint64_t* row, Tallied& tallied, std::uint64_t runs) {
  Profiler* const profiler = accounts_.profiler;
  if (tallied.shares.empty()) itemise(tallied);
  for (const auto& [callee, site, instructions, cycles, uses_lines, counts] : tallied.shares) {
    Context& context = context_in(row, callee);
    instructions_ += runs * instructions;
    context.instructions += runs * instructions;
    for (const auto& [counter, count] : counts) counter.add_unnoted(context, runs * count);
    accounts_.ledger.note_change(context);
    if (callee == 0) continue;
    // The call tracker, which has not seen these calls, charges their cycles to the caller.
    context_in(row).cycles -= runs * cycles;
    context.cycles += runs * cycles;
    context.calls += runs;
    if (!uses_lines) {
      context.shortest_call = std::min(context.shortest_call, cycles);
      context.longest_call = std::max(context.longest_call, cycles);
    }
    if (profiler != nullptr) profiler->add_calls(context, site, runs, runs * cycles, runs * instructions);
  }
  if (profiler == nullptr) return;
  tallied.route.for_each_instruction(
      [&](const Stretch& stretch, const Site& site, const Timing& timing, auto access, auto past) {
        Cycles cycles = site.block->cycles_of(timing);
        for (; access != past; ++access) cycles += access->stall;
        profiler->spend(context_in(row, stretch.callee), site.pc(), runs * cycles, runs);
      });
}

}  // namespace eccvp::engine::native
