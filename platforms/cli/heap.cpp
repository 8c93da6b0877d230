// Most of a short run's time would go into page faults: SystemC clears 3 MiB as it is loaded, and the heap
// then grows a page at a time. So it begins as a few huge pages.

#include <cstdint>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

// Other allocators, AddressSanitizer's among them, do not take their memory from there.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)

namespace {

constexpr std::uintptr_t page = 4096;
constexpr std::uintptr_t huge_page = 2 << 20;
constexpr std::uintptr_t first_heap = 8 * huge_page;  // of which only those that are used cost anything

void prepare_heap() {
  auto* const end = static_cast<char*>(sbrk(0));
  // The heap's first page is written before the advice can be given, so it must lie below the huge ones.
  const std::uintptr_t padding = -reinterpret_cast<std::uintptr_t>(end + page) % huge_page;
  if (sbrk(static_cast<std::intptr_t>(padding)) != end) return;
  mallopt(M_MMAP_THRESHOLD, first_heap);
  mallopt(M_TRIM_THRESHOLD, 2 * first_heap);
  mallopt(M_TOP_PAD, first_heap);
  void* volatile first = std::malloc(1);  // which makes the heap
  std::free(first);
  madvise(end + padding + page, first_heap, MADV_HUGEPAGE);
}

/// The loader calls these before it initialises any library.
[[gnu::used, gnu::section(".preinit_array")]] void (*const at_start)() = prepare_heap;

}  // namespace

#endif
