#include "eccvp/platforms/builder/platform.hpp"

#include <deque>
#include <stdexcept>

#include <systemc>

#include "eccvp/models/bus/router.hpp"
#include "eccvp/models/cpu/module/cpu.hpp"
#include "eccvp/platforms/config/input_error.hpp"

namespace eccvp {

/// The parent of a platform's modules, which keeps their names apart from another platform's.
struct Platform::Hardware : sc_core::sc_module {
  Hardware(const sc_core::sc_module_name& name, const Blueprint& blueprint, Board& board, std::vector<AddressMap>& maps)
      : sc_module(name) {
    for (const ComponentPlan& plan : blueprint.components()) create(plan, board);
    cpu().hold();
    for (const Space& space : blueprint.architecture().spaces) {
      maps.emplace_back(space);
      // No component's name has a colon.
      Router& router = routers.emplace_back(("bus:" + space.name).c_str());
      cpu().socket(routers.size() - 1).bind(router.socket);
    }
    for (std::size_t i = 1; i < components.size(); ++i) {
      const ComponentPlan& plan = blueprint.components()[i];
      place(plan, *components[i], maps[plan.space], routers[plan.space]);
    }
  }

  Cpu& cpu() { return dynamic_cast<Cpu&>(*components.front()); }

  void create(const ComponentPlan& plan, Board& board) {
    try {
      components.push_back(plan.type->create(plan.name, board, plan.settings));
    } catch (const std::invalid_argument& error) {
      plan.source.fail(error.what());
    }
  }

  static void place(const ComponentPlan& plan, Component& component, AddressMap& map, Router& router) {
    for (const Component::Target& target : component.targets()) {
      if (target.size == 0) continue;
      for (const Address base : plan.bases) {
        map.add({&plan, base, target.size});
        router.map(*target.socket, base, target.size);
      }
    }
  }

  std::vector<std::unique_ptr<Component>> components;
  std::deque<Router> routers;
};

Platform::Platform(const Blueprint& blueprint, const BoardSettings& settings)
    : blueprint_(blueprint),
      board_(settings),
      hardware_(std::make_unique<Hardware>(sc_core::sc_gen_unique_name("platform"), blueprint, board_, maps_)) {}

Platform::~Platform() = default;

void Platform::elaborate() {
  if (!sc_core::sc_start_of_simulation_invoked()) sc_core::sc_start(sc_core::SC_ZERO_TIME);
}

Component& Platform::component(std::size_t index) { return *hardware_->components.at(index); }

Cpu& Platform::cpu() { return hardware_->cpu(); }

Processor& Platform::processor() { return cpu().core(); }

void Platform::check_moved(Architecture::Location start, std::size_t moved, std::size_t wanted) const {
  if (moved == wanted) return;
  throw InputError("no memory is at {:#x}; {}", start.address + moved, map(start.space).describe_memories());
}

std::vector<std::uint8_t> Platform::read(Architecture::Location from, std::size_t bytes) {
  std::vector<std::uint8_t> data(bytes);
  check_moved(from, processor().peek(from.space, from.address, data.data(), bytes), bytes);
  return data;
}

void Platform::write(Architecture::Location to, const std::vector<std::uint8_t>& bytes) {
  check_moved(to, processor().poke(to.space, to.address, bytes.data(), bytes.size()), bytes.size());
}

void Platform::run() {
  cpu().release();
  sc_core::sc_start();
}

}  // namespace eccvp
