#include "eccvp/platforms/builder/platform.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <stdexcept>

#include <systemc>

#include "eccvp/models/bus/arbiter.hpp"
#include "eccvp/models/bus/router.hpp"
#include "eccvp/models/cpu/module/cpu.hpp"
#include "eccvp/models/rtl/rtl_device.hpp"
#include "eccvp/models/rtl/rtl_unit.hpp"
#include "eccvp/models/tlm/adapter.hpp"
#include "eccvp/platforms/builder/rtl_component.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/input_files.hpp"

namespace eccvp {

/// The parent of a platform's modules, which keeps their names apart from another platform's.
struct Platform::Hardware : sc_core::sc_module {
  /// Each takes the addresses that those before it leave free, so that a stub or a device can hide a part's register.
  enum class Layer : std::uint8_t { front, peripherals, background };

  static Layer layer_of(const ComponentPlan& plan, const Component::Target& target) {
    if (target.background) return Layer::background;
    return plan.type->role == Role::peripheral ? Layer::peripherals : Layer::front;
  }

  Hardware(const sc_core::sc_module_name& name, const Blueprint& blueprint, Board& board, std::vector<AddressMap>& maps)
      : sc_module(name) {
    for (const ComponentPlan& plan : blueprint.components()) create(plan, blueprint, board);
    cpu().hold();
    cpu().on_synchronised = [this] {
      for (Adapter* adapter : adapters) adapter->collect_counts();
    };
#if SC_VERSION_MAJOR < 3
    SC_HAS_PROCESS(Hardware);
#endif
    SC_METHOD(pause_kernel);
    sensitive << cpu().stopped();
    dont_initialize();
    for (const Space& space : blueprint.architecture().spaces) {
      maps.emplace_back(space);
      // No component's name has a colon.
      routers.emplace_back(("bus:" + space.name).c_str());
    }
    for (const Layer layer : {Layer::front, Layer::peripherals, Layer::background}) place_all(blueprint, maps, layer);
    for (std::size_t i = 1; i < components.size(); ++i) {
      const ComponentPlan& plan = blueprint.components()[i];
      for (std::size_t port = 0; port < plan.connections.size(); ++port) connect(plan, *components[i], port, board);
    }
    for (std::size_t space = 0; space < routers.size(); ++space) {
      const auto shared = arbiters.find(space);
      if (shared == arbiters.end()) {
        cpu().socket(space).bind(routers[space].socket);
      } else {
        cpu().socket(space).bind(shared->second.from_processor);
        for (const Window& window : maps[space].windows()) {
          if (window.component->type->role == Role::program_memory) shared->second.exempt(window.base, window.size);
        }
      }
    }
  }

  Cpu& cpu() const { return *processor; }

  /// A model with processes of its own would run on without the processor, and perhaps for ever.
  void pause_kernel() { sc_core::sc_pause(); }

  void create(const ComponentPlan& plan, const Blueprint& blueprint, Board& board) {
    try {
      if (plan.type->extend) plan.type->extend(plan.name, cpu().core(), plan.settings);
      const auto& block = blocks.emplace_back(plan.rtl ? load_block(*plan.rtl) : nullptr);
      components.push_back(block ? wrap_block(plan, blueprint, *block, board)
                                 : plan.type->create(plan.name, board, plan.settings));
      if (auto* unit = dynamic_cast<rtl::RtlUnit*>(components.back().get())) {
        unit->follow(cpu().core());
        rtl_units.push_back(unit);
      }
      if (auto* device = dynamic_cast<rtl::RtlDevice*>(components.back().get())) rtl_devices.push_back(device);
    } catch (const std::invalid_argument& error) {
      plan.source.fail(error.what());
    } catch (const InputError&) {
      throw;
    } catch (const InputAsOutput&) {
      throw;
    } catch (const std::exception& error) {
      plan.source.fail(fmt::format("the type {} has failed to make its model: {}", plan.type->name, error.what()));
    }
    if (processor == nullptr) processor = &dynamic_cast<Cpu&>(*components.front());
    if (auto* adapter = dynamic_cast<Adapter*>(components.back().get())) adapters.push_back(adapter);
  }

  void place_all(const Blueprint& blueprint, std::vector<AddressMap>& maps, Layer layer) {
    for (std::size_t i = 1; i < components.size(); ++i) {
      const ComponentPlan& plan = blueprint.components()[i];
      for (const Component::Target& target : components[i]->targets()) {
        if (target.size != 0 && layer_of(plan, target) == layer) {
          place(plan, target, maps[plan.space], routers[plan.space]);
        }
      }
    }
  }

  static void place(const ComponentPlan& plan, const Component::Target& target, AddressMap& map, Router& router) {
    for (const Address base : plan.bases) {
      const Window whole{&plan, static_cast<Address>(base + target.offset), target.size};
      const auto is_in_the_way = [&](const Window& other) {
        const bool may_hide = !other.component->is_memory() && other.component->type->role != Role::peripheral;
        return !may_hide && whole.base < other.end() && other.base < whole.end();
      };
      const bool yields =
          target.background || (layer_of(plan, target) == Layer::peripherals &&
                                std::none_of(map.windows().begin(), map.windows().end(), is_in_the_way));
      const std::vector<Window> windows = yields ? map.free_parts(whole) : std::vector{whole};
      if (windows.empty() && target.background)
        plan.source.fail("other components take all of its addresses; remove it");
      for (const Window& window : windows) {
        map.add(window);
        router.map(*target.socket, window.base, window.size, window.base - base);
      }
    }
  }

  static Component::Initiator initiator_of(const ComponentPlan& plan, Component& component, const Port& port) {
    for (const Component::Initiator& initiator : component.initiators()) {
      if (initiator.name == port.name && (initiator.agent != nullptr || port.kind != Port::Kind::space))
        return initiator;
    }
    plan.source.fail(fmt::format("the type {} has a port {}, but its model's initiators() has no {} of that name",
                                 plan.type->name, in_quotes(port.name),
                                 port.kind == Port::Kind::space ? "DmaPort" : "socket"));
  }

  void connect(const ComponentPlan& plan, Component& component, std::size_t port, const Board& board) {
    const Component::Initiator initiator = initiator_of(plan, component, plan.type->ports[port]);
    const JsonValue where = plan.source.at("connect").at(initiator.name);
    const std::size_t index = plan.connections[port];
    if (plan.type->ports[port].kind == Port::Kind::space) {
      const std::string name = "arbiter:" + std::to_string(index);
      const auto [entry, is_new] = arbiters.try_emplace(index, name.c_str(), board, *initiator.agent);
      if (!is_new) where.fail("another device shares this space with the processor already, and only one can");
      agents.push_back(initiator.agent);
      initiator.socket->bind(entry->second.from_agent);
      return entry->second.bus.bind(routers[index].socket);
    }
    for (const Component::Target& target : components[index]->targets()) {
      if (target.size != 0 || target.name != initiator.name) continue;
      if (!linked.insert(target.socket).second) where.fail("another device is connected to it already");
      return initiator.socket->bind(*target.socket);
    }
    where.fail_expecting(fmt::format("a component that has a port {}", in_quotes(initiator.name)));
  }

  std::vector<std::unique_ptr<rtl::Block>> blocks;
  std::vector<std::unique_ptr<Component>> components;
  Cpu* processor = nullptr;  ///< The first of them.
  std::deque<Router> routers;
  std::map<std::size_t, Arbiter> arbiters;  ///< By space.
  std::vector<BusAgent*> agents;
  std::vector<Adapter*> adapters;
  std::vector<rtl::RtlDevice*> rtl_devices;
  std::vector<rtl::RtlUnit*> rtl_units;
  std::set<const void*> linked;
};

Platform::Platform(const Blueprint& blueprint, const BoardSettings& settings)
    : blueprint_(blueprint),
      board_(settings),
      hardware_(std::make_unique<Hardware>(sc_core::sc_gen_unique_name("platform"), blueprint, board_, maps_)) {}

Platform::~Platform() = default;

void Platform::elaborate() {
  if (sc_core::sc_start_of_simulation_invoked()) return;
  try {
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
  } catch (const std::exception& error) {  // such as a port that a plug-in has left unbound
    throw InputError("SystemC cannot start the platform's models: {}", error.what());
  }
}

Component& Platform::component(std::size_t index) { return *hardware_->components.at(index); }

Cpu& Platform::cpu() { return hardware_->cpu(); }

Processor& Platform::processor() { return cpu().core(); }

rtl::Block* Platform::block(std::size_t index) { return hardware_->blocks.at(index).get(); }

void Platform::settle() {
  for (BusAgent* agent : hardware_->agents) agent->catch_up(processor().now());
  for (rtl::RtlDevice* device : hardware_->rtl_devices) device->run_until(processor().now());
  for (rtl::RtlUnit* unit : hardware_->rtl_units) unit->run_until(processor().now());
  processor().settle();
}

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

bool Platform::keeps_kernel_time() const { return !hardware_->adapters.empty(); }

void Platform::run(std::function<bool()> on_limit) {
  cpu().on_limit = std::move(on_limit);
  release();
  while (run_kernel() && !has_stopped()) {
  }
}

void Platform::release() { cpu().release(); }

bool Platform::run_kernel() {
  std::string cause = "a model waits in an access for an event that never comes";
  try {
    sc_core::sc_start();
    if (sc_core::sc_get_status() == sc_core::SC_STOPPED) {
      cause = "a model has called sc_stop()";
    } else if (cpu().held() || sc_core::sc_pending_activity()) {
      return true;
    }
  } catch (const sc_core::sc_report& report) {
    cause = fmt::format("a SystemC process has failed: {}", report.get_msg());
  }
  board_.stop(StopReason::fault, 0, cause);
  return false;
}

bool Platform::has_stopped() {
  if (const std::exception_ptr error = cpu().error()) std::rethrow_exception(error);
  return cpu().held();
}

}  // namespace eccvp
