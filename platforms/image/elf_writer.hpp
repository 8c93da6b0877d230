#pragma once

#include <string>

#include "eccvp/platforms/image/image.hpp"

namespace eccvp {

/// An image as a little-endian ELF32 executable, with a section for each segment and every symbol global.
/// The segment that holds the entry is `.text`; another is `.rodata` if it has bytes, and `.bss` if not.
std::string elf_bytes(const Image& image);

}  // namespace eccvp
