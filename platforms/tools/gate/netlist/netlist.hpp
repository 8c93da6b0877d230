#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eccvp/platforms/tools/gate/liberty/cell.hpp"
#include "eccvp/platforms/tools/gate/netlist/layout.hpp"

namespace eccvp::gate {

constexpr Net always_low = 0, always_high = 1;

struct Instance {
  const Cell* cell;
  std::vector<Net> inputs, outputs;  ///< one for each of the cell's pins
};

/// One of an instance's inputs.
struct Terminal {
  std::size_t instance, pin;
};

struct Port {
  std::string name;
  bool is_input;
  std::vector<Net> bits;  ///< the lowest first
};

/// What each instance of a netlist stores; false for one that stores nothing.
using StoredBits = std::vector<bool>;

/// A flat block of library cells.
struct Netlist {
  std::string name;
  std::vector<Port> ports;
  std::string clock = "clk_i";  ///< one of the ports, unless nothing is stored
  std::vector<Instance> instances;
  /// For each net, its name in the RTL; empty if it has none.
  std::vector<std::string> labels{"0", "1"};
  /// For each net, the capacitance of its wire.
  std::vector<double> wire_f{0, 0};
  std::optional<Layout> layout;  ///< if it is placed

  std::size_t net_count() const { return labels.size(); }
  Net add_net(std::string label = {});
  /// Adds an instance with a new net on each output, and returns the first of those.
  Net add_cell(const Cell& cell, std::vector<Net> inputs);

  std::optional<std::size_t> find_port(std::string_view port) const;
  /// For each net.
  std::vector<std::vector<Terminal>> sinks() const;
  std::size_t count(Storage::Kind kind) const;
  /// In the library's own unit.
  double area() const;
};

}  // namespace eccvp::gate
