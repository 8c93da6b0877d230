#include "eccvp/models/cpu/engine/native/backend.hpp"

namespace eccvp::engine::native {

std::unique_ptr<Backend> Backend::create(const Surroundings& /*surroundings*/) { return nullptr; }

}  // namespace eccvp::engine::native
