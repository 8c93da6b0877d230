#include "eccvp/models/cpu/engine/observer.hpp"
#include "eccvp/models/rtl/rtl_device.hpp"
#include "eccvp/models/tlm/device.hpp"
#include "eccvp/platforms/support/vcd_merger.hpp"
#include "eccvp/platforms/support/waveform_file.hpp"
#include "eccvp/platforms/tools/trace/power_meter.hpp"
#include "eccvp/platforms/tools/trace/tracer.hpp"

namespace eccvp {
namespace {

class Waveforms final : public Tracer, Observer {
 public:
  Waveforms(Simulation& simulation, const std::filesystem::path& file, Cycles window)
      : vcd_(file, WaveformFile::Format::vcd),
        clocks_(simulation.board().clocks),
        meter_(simulation, window, [this](const PowerSample& sample) { show(sample); }) {
    Platform& platform = simulation.platform();
    const std::string& cpu = platform.blueprint().processor().name;
    pc_ = vcd_.declare({cpu}, "pc", 32);
    asleep_ = vcd_.declare({cpu}, "asleep", 1);
    for (const Space& space : platform.architecture().spaces) declare_bus(space);
    for (std::size_t i = 0; i < platform.blueprint().components().size(); ++i) {
      if (const auto* device = dynamic_cast<const Device*>(&platform.component(i))) declare_registers(*device);
      if (rtl::Block* block = platform.block(i)) declare_block(platform.component(i), *block);
    }
    for (const PinPort& port : simulation.board().part.ports) declare_pins(port);
    total_power_ = vcd_.declare({"power"}, "total_w", 0);
    for (const ComponentCost& each : meter_.components())
      powers_.push_back(vcd_.declare({"power"}, each.name + "_w", 0));
    platform.processor().attach(*this);
  }

  void finish(const Result& /*result*/) override {
    meter_.sample();
    merger_.write_before(never);
    vcd_.commit();
  }

 private:
  using Signal = WaveformFile::Signal;

  struct Bus {
    Signal address, data, read, write;
  };

  struct Block {
    std::string scope;
    rtl::Block* block;
    rtl::RtlDevice* device;
  };

  void declare_bus(const Space& space) {
    const auto declare = [&](const char* name, unsigned bits) {
      const Signal signal = vcd_.declare({space.name + "_bus"}, name, bits);
      set(signal, 0);
      return signal;
    };
    buses_.push_back(
        {declare("address", 32), declare("data", 8 * space.data_bytes), declare("read", 1), declare("write", 1)});
  }

  void declare_registers(const Device& device) {
    for (const auto& [offset, each] : device.registers().registers()) {
      registers_.emplace_back(vcd_.declare({device.basename()}, each.name, 8 * each.bytes), &each);
    }
  }

  /// A processor's own scope has its PC, so all blocks' signals get a scope apart.
  void declare_block(Component& component, rtl::Block& block) {
    const Block& added = blocks_.emplace_back(
        Block{std::string(component.basename()) + "_rtl", &block, dynamic_cast<rtl::RtlDevice*>(&component)});
    block.record_from(0);
    merger_.add(added.scope, block.take_waveform());
  }

  void collect_blocks(Cycles until) {
    for (const Block& each : blocks_) {
      if (each.device != nullptr) each.device->run_until(until);
    }
    for (const Block& each : blocks_) merger_.add(each.scope, each.block->take_waveform());
  }

  void at(Cycles cycle) {
    merger_.write_before(2 * cycle);
    vcd_.at(picoseconds_at(cycle));
  }

  struct ShownPort {
    const PinPort* port;
    std::vector<Signal> pins = {};
    std::optional<PinPort::Levels> shown = {};
  };

  void declare_pins(const PinPort& port) {
    std::vector<Signal>& pins = ports_.emplace_back(ShownPort{&port}).pins;
    for (unsigned pin = 0; pin < port.pins; ++pin) {
      pins.push_back(vcd_.declare({"pins"}, port.prefix + std::to_string(pin), 1));
    }
  }

  void show_pins() {
    for (auto& [port, pins, shown] : ports_) {
      const PinPort::Levels levels = port->levels();
      if (shown && shown->high == levels.high && shown->defined == levels.defined) continue;
      shown = levels;
      for (unsigned pin = 0; pin < pins.size(); ++pin) {
        vcd_.set(pins[pin], std::string(!bit(levels.defined, pin) ? "z" : bit(levels.high, pin) ? "1" : "0"));
      }
    }
  }

  double picoseconds_at(Cycles cycle) const { return clocks_.seconds_at(cycle) * 1e12; }
  void set(Signal signal, double value) { vcd_.set(signal, value); }

  /// Time that passes between instructions is sleep.
  void move_to(Cycles cycle) {
    if (cycle > awake_until_) set(asleep_, 1);
    at(cycle);
  }

  void retired(Processor& processor, const Retirement& retirement) override {
    collect_blocks(processor.now());
    move_to(retirement.start);
    set(asleep_, 0);
    set(pc_, retirement.pc);
    for (const DataAccess& access : retirement.accesses) {
      const Bus& bus = buses_[access.space];
      const Signal strobe = access.kind == AccessKind::write ? bus.write : bus.read;
      at(access.cycle);
      set(bus.address, access.address);
      set(bus.data, access.value);
      set(strobe, 1);
      at(access.cycle + 1);
      set(strobe, 0);
    }
    at(awake_until_ = processor.now());
    show_pins();
    for (const auto& [signal, each] : registers_) {
      set(signal, static_cast<std::uint32_t>(each->peek(processor.now()) & low_bits(8 * each->bytes)));
    }
  }

  void show(const PowerSample& sample) {
    collect_blocks(sample.end);
    move_to(sample.end);
    const auto set_power = [&](Signal signal, const std::optional<double>& joules) {
      if (joules) set(signal, *joules / sample.seconds);
    };
    set_power(total_power_, sample.energy_j);
    for (std::size_t i = 0; i < powers_.size(); ++i) set_power(powers_[i], sample.components_j[i]);
  }

  WaveformFile vcd_;
  const Clocks& clocks_;
  VcdMerger merger_{vcd_, [this](std::uint64_t half_cycles) {
                      return (picoseconds_at(half_cycles / 2) + picoseconds_at((half_cycles + 1) / 2)) / 2;
                    }};
  std::vector<Block> blocks_;
  PowerMeter meter_;
  Signal pc_ = 0;
  Signal asleep_ = 0;
  Signal total_power_ = 0;
  std::vector<Signal> powers_;
  std::vector<Bus> buses_;
  std::vector<std::pair<Signal, const Register*>> registers_;
  std::vector<ShownPort> ports_;
  Cycles awake_until_ = 0;
};

}  // namespace

std::unique_ptr<Tracer> trace_waveforms(Simulation& simulation, const std::filesystem::path& file, Cycles window) {
  return std::make_unique<Waveforms>(simulation, file, window);
}

}  // namespace eccvp
