#include "eccvp/platforms/builder/component_types.hpp"

#include "eccvp/models/accel/dma.hpp"
#include "eccvp/models/accel/ecau.hpp"
#include "eccvp/models/accel/hw_multiplier.hpp"
#include "eccvp/models/cpu/armv6m/types.hpp"
#include "eccvp/models/cpu/avr/types.hpp"
#include "eccvp/models/cpu/mcs51/types.hpp"
#include "eccvp/models/cpu/msp430/types.hpp"
#include "eccvp/models/cpu/neptun/types.hpp"
#include "eccvp/models/mem/flash.hpp"
#include "eccvp/models/mem/memory.hpp"
#include "eccvp/models/periph/host_port.hpp"
#include "eccvp/models/periph/parts.hpp"
#include "eccvp/models/periph/placeholders.hpp"
#include "eccvp/models/periph/random_source.hpp"

namespace eccvp {
namespace {

/// Types are listed here, rather than registering themselves, because static linking would drop such objects.
std::vector<ComponentType> list_component_types() {
  const std::vector<std::vector<ComponentType>> families{
      avr::component_types(),
      msp430::component_types(),
      armv6m::component_types(),
      neptun::component_types(),
      mcs51::component_types(),
      {rom_type(), flash_type(), ram_type()},
      {hw_multiplier_type(), ecau_type(), dma_type()},
      {host_port_type(), random_source_type()},
      peripheral_types(),
      placeholder_types(),
  };
  std::vector<ComponentType> types;
  for (const auto& family : families) types.insert(types.end(), family.begin(), family.end());
  return types;
}

}  // namespace

const std::vector<ComponentType>& component_types() {
  static const std::vector<ComponentType> types = list_component_types();
  return types;
}

}  // namespace eccvp
