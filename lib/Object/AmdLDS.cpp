#include "Object/AmdLDS.h"
#include "Hardware/Chips.h"
#include "Object/AmdReferences.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace occ;

static bool hasLDSWord(ArrayRef<uint8_t> Code, bool IsRDNA) {
  constexpr uint32_t Encoding = 0b110110;
  // ds_swizzle, ds_permute and ds_bpermute only move data between lanes.
  static constexpr uint8_t OnGCN[] = {0x3d, 0x3e, 0x3f};
  static constexpr uint8_t OnRDNA[] = {0x35, 0xb2, 0xb3};
  for (size_t At = 0; At + 4 <= Code.size(); At += 4)
    if (uint32_t Word = support::endian::read32le(&Code[At]);
        Word >> 26 == Encoding &&
        !is_contained(IsRDNA ? OnRDNA : OnGCN,
                      uint8_t(Word >> (IsRDNA ? 18 : 17))))
      return true;
  return false;
}

std::vector<LDSSuspect> occ::findLDSSuspects(StringRef Image,
                                             ArrayRef<KernelFacts> Facts) {
  auto DeclaresNone = [](const KernelFacts &F) {
    return F.From == Evidence::Binary && F.Resources.SharedBytes == 0U &&
           F.DynamicShared == DynamicShared::Unseen && findAmdChip(F.Target);
  };
  const KernelFacts *First = find_if(Facts, DeclaresNone);
  std::optional<ElfView> View = expectedToOptional(ElfView::create(Image));
  if (First == Facts.end() || !View || errorToBool(View->readSections()) ||
      errorToBool(View->readSymbols()))
    return {};
  StringMap<const Elf::Sym *> Entries;
  for (const KernelFacts &F : Facts)
    Entries[F.Symbol] = nullptr;
  auto CodeOf = [&](const Elf::Sym &Symbol) {
    return View->contentsOf(Symbol, Symbol.st_size);
  };
  auto IsSuspect =
      [&, IsRDNA = findAmdChip(First->Target)->IsRDNA](const Elf::Sym &Symbol) {
        return hasLDSWord(CodeOf(Symbol), IsRDNA);
      };
  std::set<const Elf::Sym *> Callees;
  for (const Elf::Sym &Symbol : View->Symbols) {
    if (!Symbol.isDefined() || Symbol.getType() != ELF::STT_FUNC)
      continue;
    if (auto Entry = Entries.find(View->nameOf(Symbol)); Entry != Entries.end())
      Entry->second = &Symbol;
    else if (IsSuspect(Symbol))
      Callees.insert(&Symbol);
  }
  References Graph;
  if (!Callees.empty())
    Graph = referencesIn(*View).value_or(References());
  std::vector<LDSSuspect> Suspects;
  for (const KernelFacts &F : make_filter_range(Facts, DeclaresNone)) {
    const Elf::Sym *Entry = Entries[F.Symbol];
    LDSSuspect One{&F, {}};
    for (const Elf::Sym *Reached : reachedFrom(Entry, Graph))
      if (Reached &&
          (Reached == Entry ? IsSuspect(*Entry) : Callees.count(Reached)))
        One.Functions.push_back(CodeOf(*Reached));
    if (!One.Functions.empty())
      Suspects.push_back(std::move(One));
  }
  return Suspects;
}
