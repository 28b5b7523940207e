#include "Disassembly/HostImage.h"

using namespace llvm;
using namespace occ;

// The made-up addresses are below 2 GiB, so an object's 32-bit relocations
// reach them. A program reaches undefined symbols only by 64-bit pointers.
static constexpr uint64_t FirstSection = 0x1000'0000, ObjectTable = 0x6000'0000,
                          FirstUndefined = 0x7000'0000, Pointer = 8;

uint64_t HostImage::placeUndefined(StringRef Name) {
  auto [Entry, IsNew] =
      Undefined.try_emplace(Name, FirstUndefined + Pointer * Undefined.size());
  if (IsNew)
    Symbols.emplace(Entry->second, Symbol{Name});
  return Entry->second;
}

ArrayRef<uint8_t> HostImage::bytesAt(uint64_t Address,
                                     bool OnlyConstant) const {
  auto After = Sections.upper_bound(Address);
  if (After == Sections.begin())
    return {};
  const auto &[Start, S] = *std::prev(After);
  if (Address - Start >= S.Bytes.size() || (OnlyConstant && !S.IsConstant))
    return {};
  return S.Bytes.drop_front(Address - Start);
}

const HostImage::Symbol *HostImage::symbolAt(uint64_t Address) const {
  auto Found = Symbols.find(Address);
  return Found == Symbols.end() ? nullptr : &Found->second;
}

void HostImage::write(uint64_t Address, uint64_t Value, unsigned Size) {
  if (bytesAt(Address, /*OnlyConstant=*/false).size() < Size)
    return;
  auto &[Start, S] = *std::prev(Sections.upper_bound(Address));
  if (S.Changed.empty())
    S.Bytes = S.Changed = S.Bytes.vec();
  for (unsigned I = 0; I < Size; ++I)
    S.Changed[Address - Start + I] = Value >> (8 * I);
}

/// \p Addresses has each section's address, or 0 if the section is not loaded.
void HostImage::loadObject(const ElfView &View, ArrayRef<uint64_t> Addresses) {
  Section &Table = Sections[ObjectTable] = {".got", {}, true};
  Table.Changed.resize(Pointer * View.Symbols.size());
  Table.Bytes = Table.Changed;
  for (const Elf::Shdr &Header : View.Sections) {
    if (Header.sh_info >= Addresses.size() || !Addresses[Header.sh_info])
      continue;
    for (const Elf::Rela &Entry : View.relocationsIn(Header)) {
      uint32_t Index = Entry.getSymbol(false);
      if (Index >= View.Symbols.size())
        continue;
      const Elf::Sym &To = View.Symbols[Index];
      uint64_t Target = To.st_shndx && To.st_shndx < Addresses.size()
                            ? Addresses[To.st_shndx] + To.st_value
                            : placeUndefined(View.nameOf(To));
      uint64_t At = Addresses[Header.sh_info] + Entry.r_offset;
      uint64_t Slot = ObjectTable + Pointer * Index;
      switch (Entry.getType(false)) {
      case ELF::R_X86_64_64:
        write(At, Target + Entry.r_addend, Pointer);
        break;
      case ELF::R_X86_64_32:
      case ELF::R_X86_64_32S:
        write(At, Target + Entry.r_addend, 4);
        break;
      case ELF::R_X86_64_PC32:
      case ELF::R_X86_64_PLT32:
        write(At, Target + Entry.r_addend - At, 4);
        break;
      case ELF::R_X86_64_GOTPCREL:
      case ELF::R_X86_64_GOTPCRELX:
      case ELF::R_X86_64_REX_GOTPCRELX:
        Detours[Slot] = Target;
        write(Slot, Target, Pointer);
        write(At, Slot + Entry.r_addend - At, 4);
        break;
      default:
        break;
      }
    }
  }
}

void HostImage::loadProgram(const ElfView &View) {
  for (const Elf::Shdr &Header : View.Sections) {
    if (Header.sh_type != ELF::SHT_RELA ||
        !(Header.sh_flags & ELF::SHF_ALLOC) ||
        Header.sh_link >= View.Sections.size())
      continue;
    const Elf::Shdr &Table = View.Sections[Header.sh_link];
    auto Dynamic = expectedToOptional(View.File.symbols(&Table));
    auto Names = expectedToOptional(View.File.getStringTableForSymtab(Table));
    for (const Elf::Rela &Entry : View.relocationsIn(Header)) {
      uint32_t Index = Entry.getSymbol(false);
      uint64_t Target = Entry.r_addend;
      if (Index && Dynamic && Names && Index < Dynamic->size()) {
        const Elf::Sym &To = (*Dynamic)[Index];
        Target +=
            To.isDefined()
                ? uint64_t(To.st_value)
                : placeUndefined(Names->substr(To.st_name).split('\0').first);
      }
      write(Entry.r_offset, Target, Pointer);
    }
  }
  for (const auto &[Start, S] : Sections)
    if (S.Name.starts_with(".got"))
      for (size_t At = 0; At + Pointer <= S.Bytes.size(); At += Pointer)
        Detours[Start + At] = support::endian::read64le(&S.Bytes[At]);
  // An entry of a linkage table is `jmp *slot(%rip)`, at times after endbr64.
  constexpr size_t Jump = 6, Step = 8;
  for (const auto &[Start, S] : Sections)
    if (S.Name.starts_with(".plt"))
      for (size_t At = 0; At + Jump <= S.Bytes.size(); ++At)
        if (S.Bytes[At] == 0xff && S.Bytes[At + 1] == 0x25)
          if (auto Slot = Detours.find(
                  Start + At + Jump +
                  int32_t(support::endian::read32le(&S.Bytes[At + 2])));
              Slot != Detours.end())
            Detours[Start + alignDown(At, Step)] = Slot->second;
}

std::optional<HostImage> HostImage::create(StringRef Bytes) {
  std::optional<ElfView> View = expectedToOptional(ElfView::create(Bytes));
  if (!View || View->header().e_machine != ELF::EM_X86_64 ||
      errorToBool(View->readSections()) ||
      errorToBool(View->readSectionNames()) || errorToBool(View->readSymbols()))
    return std::nullopt;
  bool IsObject = View->header().e_type == ELF::ET_REL;
  HostImage Image;
  std::vector<uint64_t> Addresses(View->Sections.size());
  uint64_t Next = FirstSection;
  for (auto [Header, Address] : zip_equal(View->Sections, Addresses)) {
    StringRef Name = View->nameOf(Header);
    // Skip fatbins, which can be larger than the range of made-up addresses.
    if (!(Header.sh_flags & ELF::SHF_ALLOC) || Name.contains("fatbin") ||
        Name.ends_with(".eh_frame"))
      continue;
    Address = IsObject ? Next : uint64_t(Header.sh_addr);
    Next = alignTo(Next + Header.sh_size + 1, 64);
    if (IsObject && (Header.sh_size > ObjectTable || Next > ObjectTable))
      return std::nullopt;
    if (Header.sh_type != ELF::SHT_PROGBITS)
      continue;
    if (auto Contents =
            expectedToOptional(View->File.getSectionContents(Header)))
      Image.Sections[Address] = {Name, *Contents,
                                 !(Header.sh_flags & ELF::SHF_WRITE) ||
                                     Name.starts_with(".got") ||
                                     Name.starts_with(".data.rel.ro")};
  }
  for (const Elf::Sym &S : View->Symbols)
    if (S.st_shndx < Addresses.size() && Addresses[S.st_shndx] &&
        (S.getType() == ELF::STT_FUNC || S.getType() == ELF::STT_OBJECT))
      Image.Symbols.emplace(S.st_value + (IsObject ? Addresses[S.st_shndx] : 0),
                            Symbol{View->nameOf(S), S.st_size,
                                   S.getType() == ELF::STT_FUNC, true});
  if (IsObject)
    Image.loadObject(*View, Addresses);
  else
    Image.loadProgram(*View);
  return Image;
}
