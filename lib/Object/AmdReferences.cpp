#include "Object/AmdReferences.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace occ;

static References fromRelocations(const ElfView &View) {
  std::map<std::pair<unsigned, uint64_t>, const Elf::Sym *> ByStart;
  for (const Elf::Sym &Symbol : View.Symbols)
    if (Symbol.isDefined() && Symbol.getType() == ELF::STT_FUNC)
      ByStart[{Symbol.st_shndx, Symbol.st_value}] = &Symbol;
  auto FunctionAt = [&](unsigned Section, uint64_t Offset) {
    auto After = ByStart.upper_bound({Section, Offset});
    return After == ByStart.begin() || std::prev(After)->first.first != Section
               ? nullptr
               : std::prev(After)->second;
  };
  References Graph;
  for (const Elf::Shdr &Section : View.Sections) {
    for (const Elf::Rela &Entry : View.relocationsIn(Section)) {
      if (Entry.getSymbol(false) >= View.Symbols.size())
        continue;
      const Elf::Sym *To = &View.Symbols[Entry.getSymbol(false)];
      if (To->getType() == ELF::STT_SECTION)
        To = FunctionAt(To->st_shndx, Entry.r_addend);
      if (const Elf::Sym *User = FunctionAt(Section.sh_info, Entry.r_offset);
          User && To)
        Graph[User].insert(To);
    }
  }
  return Graph;
}

std::map<uint64_t, const Elf::Sym *> occ::targetsIn(const ElfView &View) {
  std::map<uint64_t, const Elf::Sym *> Targets;
  StringMap<const Elf::Sym *> ByName;
  for (const Elf::Sym &Symbol : View.Symbols) {
    if (Symbol.isDefined() && Symbol.getType() == ELF::STT_FUNC)
      Targets[Symbol.st_value] = &Symbol;
    ByName[View.nameOf(Symbol)] = &Symbol;
  }
  for (const Elf::Shdr &Section : View.Sections) {
    if (Section.sh_type != ELF::SHT_RELA ||
        Section.sh_link >= View.Sections.size())
      continue;
    // These relocations index the dynamic symbol table, so match by name.
    const Elf::Shdr &Table = View.Sections[Section.sh_link];
    auto Dynamic = expectedToOptional(View.File.symbols(&Table));
    auto Names = expectedToOptional(View.File.getStringTableForSymtab(Table));
    if (!Dynamic || !Names)
      continue;
    for (const Elf::Rela &Entry : View.relocationsIn(Section))
      if (uint32_t Index = Entry.getSymbol(false);
          Index && Index < Dynamic->size())
        if (const Elf::Sym *To = ByName.lookup(
                Names->substr((*Dynamic)[Index].st_name).split('\0').first))
          Targets[Entry.r_offset] = To;
  }
  return Targets;
}

/// Finds references in linked code, which has no relocations. A call reads the
/// program counter and adds a constant that lies up to three words later. So
/// try each word of the code as such a constant.
static References fromCode(const ElfView &View) {
  constexpr uint64_t Word = 4;
  std::map<uint64_t, const Elf::Sym *> Targets = targetsIn(View);
  References Graph;
  for (const Elf::Sym &Symbol : View.Symbols) {
    if (!Symbol.isDefined() || Symbol.getType() != ELF::STT_FUNC)
      continue;
    ArrayRef<uint8_t> Code = View.contentsOf(Symbol, Symbol.st_size);
    for (uint64_t At = 0; At + Word <= Code.size(); At += Word) {
      auto Distance = int64_t(int32_t(support::endian::read32le(&Code[At])));
      for (uint64_t Back : {Word, 2 * Word, 3 * Word})
        if (auto To = Targets.find(Symbol.st_value + At - Back + Distance);
            To != Targets.end() && Distance != 0)
          Graph[&Symbol].insert(To->second);
    }
  }
  return Graph;
}

bool occ::isStripped(const ElfView &View) {
  return none_of(View.Sections, [](const Elf::Shdr &Section) {
    return Section.sh_type == ELF::SHT_SYMTAB;
  });
}

std::optional<References> occ::referencesIn(const ElfView &View) {
  if (View.header().e_type == ELF::ET_REL)
    return fromRelocations(View);
  if (isStripped(View))
    return std::nullopt;
  return fromCode(View);
}

std::set<const Elf::Sym *> occ::reachedFrom(const Elf::Sym *From,
                                            const References &Graph) {
  std::set<const Elf::Sym *> Reached;
  for (std::vector<const Elf::Sym *> Work = {From}; !Work.empty();) {
    const Elf::Sym *User = Work.back();
    Work.pop_back();
    if (auto Used = Graph.find(User);
        Reached.insert(User).second && Used != Graph.end())
      append_range(Work, Used->second);
  }
  return Reached;
}
