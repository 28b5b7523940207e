#include "Object/GccLaunches.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace occ;

namespace {
struct TableRow {
  support::ulittle64_t Name;
  support::ulittle16_t Gangs, Workers, VectorLength, Padding;
};
} // namespace

StringMap<LaunchSite> occ::readGccLaunches(const ElfView &View) {
  constexpr StringLiteral Mark = "$_omp_fn$";
  constexpr size_t LongestName = 4096, Pointer = 8;
  std::map<uint64_t, StringRef> Data, Names;
  for (const Elf::Shdr &Section : View.Sections)
    if (StringRef Name = View.nameOf(Section);
        Name == ".rodata" || Name == ".data.rel.ro")
      if (auto Bytes =
              expectedToOptional(View.File.getSectionContents(Section)))
        Data[Section.sh_addr] = toStringRef(*Bytes);
  for (auto [Address, Bytes] : Data)
    for (StringRef Text : split(Bytes, '\0'))
      if (Text.size() < LongestName && Text.contains(Mark))
        Names[Address + (Text.data() - Bytes.data())] = Text;
  if (Names.empty())
    return {};

  // A position-independent program keeps its pointers' values in relocations.
  std::map<uint64_t, uint64_t> Relocated;
  for (const Elf::Shdr &Section : View.Sections)
    for (const Elf::Rela &Entry : View.relocationsIn(Section))
      if (Names.count(Entry.r_addend))
        Relocated[Entry.r_offset] = Entry.r_addend;

  StringMap<LaunchSite> Launches;
  for (auto [Address, Bytes] : Data)
    for (size_t At = 0; At + sizeof(TableRow) <= Bytes.size(); At += Pointer) {
      const auto &Row = *reinterpret_cast<const TableRow *>(Bytes.data() + At);
      auto Moved = Relocated.find(Address + At);
      auto Name = Names.find(Moved == Relocated.end() ? uint64_t(Row.Name)
                                                      : Moved->second);
      // Skip the rows of OpenMP regions, whose sizes are all zero.
      if (Name == Names.end() || !Row.VectorLength || Row.Padding)
        continue;
      // A size of 0 means that the runtime chooses it.
      LaunchSite Site;
      if (Row.Workers)
        Site.BlockSize = uint64_t(Row.Workers) * Row.VectorLength;
      if (Row.Gangs)
        Site.GridBlocks = Row.Gangs;
      // Local routines of two files can share a name. Drop launches that clash.
      if (auto [Known, IsNew] = Launches.try_emplace(Name->second, Site);
          !IsNew && !Known->second.isSameLaunch(Site))
        Known->second = {};
    }
  return Launches;
}
