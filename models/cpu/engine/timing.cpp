#include "eccvp/models/cpu/engine/timing.hpp"

#include <stdexcept>
#include <utility>

namespace eccvp::engine {
namespace {

/// One word for each cycle, with repeats written out.
std::vector<std::string_view> cycles_of(std::string_view schedule) {
  std::vector<std::string_view> words;
  while (!schedule.empty()) {
    const std::string_view word = schedule.substr(0, schedule.find(' '));
    schedule.remove_prefix(std::min(word.size() + 1, schedule.size()));
    const std::size_t star = word.find('*');
    const std::size_t repeats = star == std::string_view::npos ? 1 : std::stoul(std::string(word.substr(star + 1)));
    if (!word.empty()) words.insert(words.end(), repeats, word.substr(0, star));
  }
  return words;
}

}  // namespace

Timing::Timing(std::string class_name, std::string_view schedule) : name(std::move(class_name)) {
  const auto here = [this](AccessKind kind, unsigned cycle) {
    return Access{kind, static_cast<std::uint8_t>(cycle), static_cast<std::uint8_t>(fetches.size())};
  };
  for (const std::string_view word : cycles_of(schedule)) {
    for (const char letter : word) {
      if (letter == 'f') {
        fetches.push_back(here(AccessKind::fetch, cycles));
      } else if (letter == 'r' || letter == 'w') {
        data_.at(data_accesses++) = here(letter == 'r' ? AccessKind::read : AccessKind::write, cycles);
      } else if (letter != '-') {
        throw std::logic_error("bad schedule for timing class " + name);
      }
    }
    ++cycles;
  }
  std::fill(data_.begin() + data_accesses, data_.end(), here(AccessKind::read, std::max(cycles, 1U) - 1));
}

TimingTable& TimingTable::set(const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) {
    timings_.resize(std::max<std::size_t>(timings_.size(), entry.id + 1));
    timings_[entry.id] = Timing(entry.name, entry.schedule);
  }
  return *this;
}

}  // namespace eccvp::engine
