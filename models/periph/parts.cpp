#include "eccvp/models/periph/parts.hpp"

#include <cmath>

#include "eccvp/models/periph/avr_timer1.hpp"
#include "eccvp/models/periph/avr_usart.hpp"
#include "eccvp/models/periph/mcs51_serial.hpp"
#include "eccvp/models/periph/msp430_timer_a.hpp"
#include "eccvp/models/periph/msp430_usart.hpp"
#include "eccvp/models/periph/msp430_watchdog.hpp"
#include "eccvp/models/tlm/device.hpp"

namespace eccvp {
namespace {

class Part : public Device {
 protected:
  Part(const sc_core::sc_module_name& name, Board& board) : Device(name, board) {
    board.on_reset.emplace_back([this](Cycles) { registers().reset(); });
  }

  Chip chip() { return {basename(), board(), registers()}; }
};

class Atmega128Part final : public Part {
 public:
  Atmega128Part(const sc_core::sc_module_name& name, Board& board, const Settings& /*settings*/) : Part(name, board) {}

 private:
  AvrUsart usart_{chip()};
  AvrTimer1 timer_{chip()};
};

class Mcs51Part final : public Part {
 public:
  Mcs51Part(const sc_core::sc_module_name& name, Board& board, const Settings& settings)
      : Part(name, board), timers_(chip(), settings.flag("ckcon")) {}

 private:
  Mcs51Timers timers_;
  Mcs51Serial serial_{chip(), timers_};
};

class Msp430Part final : public Part {
 public:
  Msp430Part(const sc_core::sc_module_name& name, Board& board, const Settings& settings)
      : Part(name, board),
        system_{{settings.number("aclk_hz"), static_cast<Cycles>(std::llround(board.settings.clock_hz))},
                add_shared("IE1", 0x00, 0),
                add_shared("IFG1", 0x02, /*UTXIFG0 and OFIFG*/ 0x82),
                add_shared("ME1", 0x04, 0)},
        watchdog_(chip(), system_, settings.flag("watchdog_from_reset")) {}

 private:
  Register& add_shared(const char* label, Address address, std::uint8_t reset_value) {
    Register& added = registers().add(label, address, 1, reset_value);
    return added
        .reads([this, &added](Cycles now) {
          catch_up(now);
          return added.value;
        })
        .writes([this, &added](std::uint8_t value, RegisterAccess& access) {
          catch_up(access.now);
          added.value = value;
          catch_up(access.now);
        });
  }

  void catch_up(Cycles now) {
    usart_.catch_up(now);
    watchdog_.catch_up(now);
  }

  Msp430System system_;
  Msp430Usart usart_{chip(), system_};
  Msp430TimerA timer_{chip(), system_};
  Msp430Watchdog watchdog_;
};

}  // namespace

std::vector<ComponentType> peripheral_types() {
  return {
      {"atmega128-peripherals", "The ATmega128's USART0 and Timer1", Role::peripheral, {}, factory_of<Atmega128Part>()},
      {"msp430-peripherals",
       "The MSP430F1611's USART0, Timer_A and watchdog",
       Role::peripheral,
       {Parameter::number("aclk_hz", "The auxiliary clock", 32768, 1, 16'000'000),
        Parameter::flag("watchdog_from_reset", "Whether the watchdog runs until it is stopped, as the part's does",
                        false)},
       factory_of<Msp430Part>()},
      {"mcs51-peripherals",
       "The 8051's two timers and serial port",
       Role::peripheral,
       {Parameter::flag("ckcon", "Whether CKCON can speed the timers up, as on the CC1010", false)},
       factory_of<Mcs51Part>()},
  };
}

}  // namespace eccvp
