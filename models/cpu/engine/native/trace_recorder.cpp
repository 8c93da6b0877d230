#include "eccvp/models/cpu/engine/native/trace_recorder.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace eccvp::engine::native {
namespace {

/// Between instructions that are refused, fewer than this are not worth entering native code for.
constexpr std::size_t shortest_part = 3;

/// A block may be in many traces, and each costs time to translate. None goes on to a block that ends beyond these.
constexpr std::size_t longest_trace = 48;
constexpr std::size_t most_segments = 8;
constexpr std::size_t longest_callee = 32;

/// Both arms of a fork together take about as long as a jump that the host mispredicts half the time.
constexpr std::size_t longest_arms = 10;

std::size_t rest_of_block(const Site& site) { return site.block->sites.size() - site.index; }

std::size_t length_of(const std::vector<const Site*>& blocks) {
  std::size_t sum = 0;
  for (const Site* site : blocks) sum += rest_of_block(*site);
  return sum;
}

/// Whether the handlers have gone that way from the block less than once in so many times.
bool is_rare(const Site& site, const Way& way, std::int64_t once_in) {
  if (site.edges == nullptr) return false;
  const std::int64_t* entries = site.edges + Tally::first_site;
  const std::int64_t runs = std::accumulate(entries, entries + site.block->sites.size(), std::int64_t{0});
  return once_in * (way.jumps ? site.edges[Tally::taken] : runs - site.edges[Tally::taken]) < runs;
}

bool is_last(const Site& site) { return &site == &site.block->sites.back(); }

}  // namespace

const Recording* TraceRecorder::record(const Site& head, bool is_bold) {
  is_bold_ = is_bold;
  unforked_.clear();
  const std::size_t worthwhile = std::min(shortest_part, rest_of_block(head));
  for (most_ = ~std::size_t{0}; most_ >= worthwhile;) {
    try {
      record_at_most(head);
      return &builder_.recording();
    } catch (const Refusal&) {  // again, without the fork or the last instruction
      if (instructions_ == 0) break;
      if (forking_ != nullptr) {
        unforked_.push_back(std::exchange(forking_, nullptr));
      } else {
        most_ = instructions_ - 1;
      }
    }
  }
  return nullptr;
}

void TraceRecorder::record_at_most(const Site& head) {
  builder_.begin();
  instructions_ = 0;
  for (const Site* site = &head; site != nullptr;) {
    builder_.begin_segment(*site);
    record_rest_of_block(*site);
    Segment& segment = builder_.find_ways();
    while (const std::optional<Arms> arms = arms_of(segment)) record_fork(*arms);
    const Site& last = builder_.site();
    if (const Sites callee = straight_callee(last, segment.onward); !callee.empty()) {
      const std::size_t more = length_of(callee);
      if (is_bold_ && instructions_ + more <= most_) {
        instructions_ += more;  // first, so that a refusal leaves all of it out
        record_callee(last, callee);
      }
    }
    site = instructions_ < most_ ? successor(segment, head) : nullptr;
    builder_.end_segment(site == nullptr);
  }
}

void TraceRecorder::record_rest_of_block(const Site& first) {
  for (const Site* site = &first;; ++site) {
    ++instructions_;
    record_instructions(*site, 1);
    if (is_last(*site) || instructions_ == most_ || builder_.has_used_device()) return;
    // A series of forks is cut just before a branch, where the next trace can go on with a fork; and where one
    // already does, so that each branch is in few traces.
    const Site& next = site[1];
    const bool is_in_series = !builder_.recording().forks.empty() && is_last(next) && next.block->flow == Flow::branch;
    if (is_in_series && (next.translation != nullptr || instructions_ >= longest_trace)) {
      most_ = instructions_;
      return;
    }
  }
}

void TraceRecorder::record_instructions(const Site& first, std::size_t count) {
  for (const Site* site = &first; site != &first + count; ++site) {
    builder_.next(*site);
    site->instruction->record(engine_, builder_, site->op->operands);
  }
}

/// The site at an address, if a trace that has another can go on to it.
const Site* TraceRecorder::site_within(const Site& neighbour, Address pc) {
  const Site* site = cache_.find(key_of(pc, neighbour.mode()));
  const bool fits =
      site != nullptr && site->direct && !site->refused && site->marks == 0 && site->owner == neighbour.owner;
  return fits ? site : nullptr;
}

/// Where a segment leads, if the trace is to go on there.
const Site* TraceRecorder::successor(Segment& segment, const Site& head) {
  const Site& first = *builder_.recording().stretches.back().first;
  const bool has_returned = builder_.recording().stretches.back().callee != 0;
  if (!segment.strays.is_constant() && segment.onward.jumps != segment.other.jumps &&
      is_rare(first, segment.onward, 4)) {
    std::swap(segment.onward, segment.other);
    segment.strays = apply(Opcode::equal, segment.strays, Term::of(0));
    return nullptr;
  }
  const bool changes_context = segment.onward.jumps && first.block->flow >= Flow::call && !has_returned;
  if (changes_context || !segment.onward.pc.is_constant()) return nullptr;
  const Site* next = site_within(head, segment.onward.pc.payload);
  if (next == nullptr) return nullptr;
  // A loop is gone round again only if the whole round fits.
  const std::size_t more = next == &head ? instructions_ : rest_of_block(*next);
  const std::size_t segments = builder_.recording().segments.size();
  return instructions_ + more <= longest_trace && (next == &head ? 2 * segments : segments + 1) <= most_segments
             ? next
             : nullptr;
}

// Forks.

std::optional<Address> TraceRecorder::fixed_target(const Site& jump) {
  if (jump.block->flow != Flow::jump || jump.block->straddled_timing != nullptr) return std::nullopt;
  try {
    probe_.begin();
    probe_.begin_segment(jump);
    probe_.next(jump);
    jump.instruction->record(engine_, probe_, jump.op->operands);
    const Segment& segment = probe_.find_ways();
    if (!segment.onward.jumps || !segment.onward.pc.is_constant() || !segment.strays.is_constant()) return std::nullopt;
    return segment.onward.pc.payload;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// The first few instructions from an address on, as far as the way is certain.
TraceRecorder::Sites TraceRecorder::straight_way(const Site& branch, Address pc) {
  Sites sites;
  for (std::optional<Address> next = pc; next && sites.size() <= longest_arms;) {
    const Site* site = site_within(branch, *next);
    if (site == nullptr) break;
    sites.push_back(site);
    next = is_last(*site) && ends_block(site->block->flow) ? fixed_target(*site) : site->block->end_of(*site);
  }
  return sites;
}

/// If the segment ends with a branch that is worth a fork.
std::optional<TraceRecorder::Arms> TraceRecorder::arms_of(const Segment& segment) {
  const Site& branch = builder_.site();
  if (!is_bold_ || segment.strays.is_constant() || branch.block->straddled_timing != nullptr ||
      builder_.has_used_device() || std::count(unforked_.begin(), unforked_.end(), &branch) != 0) {
    return std::nullopt;
  }
  Arms arms{};
  for (const Way& way : {segment.onward, segment.other}) {
    if (is_rare(*builder_.recording().stretches.back().first, way, 16))
      return std::nullopt;  // the host will foresee it
    arms.sites[way.jumps] = straight_way(branch, way.pc.payload);
  }
  auto& [straight, taken] = arms.sites;
  const auto join = std::find_first_of(straight.begin(), straight.end(), taken.begin(), taken.end());
  if (join == straight.end()) return std::nullopt;
  arms.join = *join;
  straight.erase(join, straight.end());
  taken.erase(std::find(taken.begin(), taken.end(), arms.join), taken.end());
  const std::size_t length = straight.size() + taken.size();
  if (length > longest_arms || instructions_ + length >= std::min(most_, 2 * longest_trace)) return std::nullopt;
  return arms;
}

void TraceRecorder::record_fork(const Arms& arms) {
  forking_ = &builder_.site();
  builder_.begin_fork();
  for (const bool taken : {false, true}) {
    for (const Site* site : arms.sites[taken]) {
      ++instructions_;
      builder_.next_in_arm(taken, *site);
      site->instruction->record(engine_, builder_, site->op->operands);
    }
  }
  builder_.join(*arms.join);
  forking_ = nullptr;
  record_rest_of_block(*arms.join);
  builder_.find_ways();
}

// Calls.

/// The blocks of a short function that runs straight to its return, if that way is a call of one; or straight to a
/// jump, if that way is a jump to one.
TraceRecorder::Sites TraceRecorder::straight_callee(const Site& call, const Way& way) {
  const bool calls = call.block->flow == Flow::call;
  if (!way.jumps || (!calls && call.block->flow != Flow::jump) || !way.pc.is_constant() ||
      way.pc.payload == call.block->end) {
    return {};
  }
  const Site* site = cache_.find(key_of(way.pc.payload, call.mode()));
  if (site == nullptr) return {};
  const Address owner = site->owner;
  const bool is_named = owner == site->pc() && owner != call.owner;
  const bool is_unnamed = calls && owner == no_function && site->marks == 0;
  if (is_named ? site->marks != static_cast<std::uint8_t>(Mark::function) : !is_unnamed) return {};
  Sites blocks{site};
  while (site->direct && !site->refused && length_of(blocks) <= longest_callee) {
    if (site->block->flow == (calls ? Flow::ret : Flow::jump)) return blocks;
    site = ends_block(site->block->flow) ? nullptr : cache_.find(key_of(site->block->end, call.mode()));
    if (site == nullptr || site->marks != 0 || site->owner != owner) break;
    blocks.push_back(site);
  }
  return {};
}

void TraceRecorder::record_callee(const Site& call, const Sites& blocks) {
  builder_.enter_callee(tallies_.add_callee(call.owner, *blocks.front()));
  for (const Site* site : blocks) {
    builder_.continue_segment(*site);
    record_instructions(*site, rest_of_block(*site));
    if (site == blocks.back()) builder_.leave_callee(call.block->end, call.owner);
    builder_.find_ways();
  }
}

}  // namespace eccvp::engine::native
