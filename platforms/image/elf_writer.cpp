#include "eccvp/platforms/image/elf_writer.hpp"

#include <algorithm>
#include <cstring>

#include <elf.h>

namespace eccvp {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "ELF's structures are written as the host holds them");

class ElfWriter {
 public:
  explicit ElfWriter(const Image& image)
      : image_(image), file_(sizeof(Elf32_Ehdr) + image.segments.size() * sizeof(Elf32_Phdr), '\0') {}

  std::string write() {
    for (const Segment& segment : image_.segments) add_segment(segment);
    add_symbols();
    const Elf32_Word name = add_name(".strtab");
    const auto size = static_cast<Elf32_Word>(names_.size());
    sections_.push_back({name, SHT_STRTAB, 0, 0, append(names_), size, 0, 0, 1, 0});

    Elf32_Ehdr header{{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                      ET_EXEC,
                      static_cast<Elf32_Half>(image_.elf_machine.value_or(EM_NONE)),
                      EV_CURRENT,
                      image_.entry.value_or(0),
                      sizeof(Elf32_Ehdr),
                      append(sections_),
                      0,
                      sizeof(Elf32_Ehdr),
                      sizeof(Elf32_Phdr),
                      static_cast<Elf32_Half>(segments_.size()),
                      sizeof(Elf32_Shdr),
                      static_cast<Elf32_Half>(sections_.size()),
                      static_cast<Elf32_Half>(sections_.size() - 1)};
    std::memcpy(file_.data(), &header, sizeof header);
    std::memcpy(&file_[sizeof header], segments_.data(), segments_.size() * sizeof(Elf32_Phdr));
    return file_;
  }

 private:
  /// Returns where the items begin.
  template <class Items>
  Elf32_Off append(const Items& items) {
    const auto offset = static_cast<Elf32_Off>((file_.size() + 3) / 4 * 4);
    file_.resize(offset);
    file_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    return offset;
  }

  /// Sections and symbols share one string table.
  Elf32_Word add_name(const std::string& name) {
    names_ += name + '\0';
    return names_.size() - name.size() - 1;
  }

  static bool holds(const Segment& segment, std::uint32_t address) {
    return address - segment.run_address < segment.run_size;
  }

  void add_segment(const Segment& segment) {
    const bool code = image_.entry && holds(segment, *image_.entry);
    const bool blank = segment.bytes.empty();
    const Elf32_Off offset = append(segment.bytes);
    const Elf32_Word access = PF_R | (code ? PF_X : 0) | (blank ? PF_W : 0);
    const Elf32_Word flags = SHF_ALLOC | (code ? SHF_EXECINSTR : 0) | (blank ? SHF_WRITE : 0);
    const Elf32_Word type = blank ? SHT_NOBITS : SHT_PROGBITS;
    segments_.push_back({PT_LOAD, offset, segment.run_address, segment.load_address,
                         static_cast<Elf32_Word>(segment.bytes.size()), segment.run_size, access, 1});
    const char* name = code ? ".text" : blank ? ".bss" : ".rodata";
    sections_.push_back({add_name(name), type, flags, segment.run_address, offset, segment.run_size, 0, 0, 1, 0});
  }

  void add_symbols() {
    const auto& all = image_.segments;
    std::vector<Elf32_Sym> table(1);
    for (const Symbol& symbol : image_.symbols) {
      const auto home =
          std::find_if(all.begin(), all.end(), [&](const Segment& s) { return holds(s, symbol.address); });
      const auto section = static_cast<Elf32_Section>(home == all.end() ? SHN_ABS : home - all.begin() + 1);
      const unsigned char info =
          ELF32_ST_INFO(STB_GLOBAL, symbol.kind == Symbol::Kind::function ? STT_FUNC : STT_OBJECT);
      table.push_back({add_name(symbol.name), symbol.address, symbol.size, info, STV_DEFAULT, section});
    }
    const auto size = static_cast<Elf32_Word>(table.size() * sizeof(Elf32_Sym));
    const auto strings = static_cast<Elf32_Word>(sections_.size() + 1);
    sections_.push_back({add_name(".symtab"), SHT_SYMTAB, 0, 0, append(table), size, strings, 1, 4, sizeof(Elf32_Sym)});
  }

  const Image& image_;
  std::string file_;
  std::string names_ = std::string(1, '\0');
  std::vector<Elf32_Phdr> segments_;
  std::vector<Elf32_Shdr> sections_ = std::vector<Elf32_Shdr>(1);
};

}  // namespace

std::string elf_bytes(const Image& image) { return ElfWriter(image).write(); }

}  // namespace eccvp
