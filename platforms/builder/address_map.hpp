#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eccvp/platforms/builder/blueprint.hpp"

namespace eccvp {

/// Where a component answers.
struct Window {
  const ComponentPlan* component;
  Address base;
  std::uint64_t size;

  std::uint64_t end() const { return base + size; }
  /// "ram (0x100-0x10ff)"
  std::string describe() const;
};

/// The windows of one address space.
class AddressMap {
 public:
  explicit AddressMap(const Space& space) : space_(&space) {}

  /// Throws InputError if the window leaves the space or overlaps another.
  void add(const Window& window);

  /// The parts of a window that no other takes.
  std::vector<Window> free_parts(const Window& window) const;

  /// The window that holds `address`, or null.
  const Window* find(std::uint64_t address) const;
  const std::vector<Window>& windows() const { return windows_; }

  /// "the data space has ram (0x100-0x10ff)": its memories, for a message about an address outside them.
  std::string describe_memories() const;

 private:
  const Space* space_;
  std::vector<Window> windows_;
};

}  // namespace eccvp
