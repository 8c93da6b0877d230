#include "eccvp/platforms/builder/address_map.hpp"

#include <fmt/format.h>

namespace eccvp {

std::string Window::describe() const { return fmt::format("{} ({:#x}-{:#x})", component->name, base, end() - 1); }

void AddressMap::add(const Window& window) {
  const JsonValue& source = window.component->source;
  if (window.end() > space_->size) {
    source.fail(fmt::format("{} ends beyond the {} space, whose last address is {:#x}", window.describe(), space_->name,
                            space_->size - 1));
  }
  for (const Window& other : windows_) {
    if (window.base < other.end() && other.base < window.end()) {
      source.fail(fmt::format("{} overlaps {} in the {} space; change a base or a size", window.describe(),
                              other.describe(), space_->name));
    }
  }
  windows_.push_back(window);
}

std::vector<Window> AddressMap::free_parts(const Window& window) const {
  std::vector<Window> parts;
  for (std::uint64_t at = window.base; at < window.end();) {
    if (const Window* taken = find(at)) {
      at = taken->end();
      continue;
    }
    std::uint64_t end = window.end();
    for (const Window& other : windows_) {
      if (at < other.base && other.base < end) end = other.base;
    }
    parts.push_back({window.component, static_cast<Address>(at), end - at});
    at = end;
  }
  return parts;
}

const Window* AddressMap::find(std::uint64_t address) const {
  for (const Window& window : windows_) {
    if (window.base <= address && address < window.end()) return &window;
  }
  return nullptr;
}

std::string AddressMap::describe_memories() const {
  Names memories;
  for (const Window& window : windows_) {
    if (window.component->is_memory()) memories.push_back(window.describe());
  }
  return fmt::format("the {} space has {}", space_->name, memories.empty() ? "no memory" : joined(memories));
}

}  // namespace eccvp
