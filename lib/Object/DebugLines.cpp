#include "Object/DebugLines.h"
#include "Object/DebugSections.h"
#include "Source/CxxNames.h"
#include "Source/Names.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include <map>

using namespace llvm;
using namespace occ;

using KernelsAt = std::map<uint64_t, KernelFacts *>;

/// Gives each kernel the line of its first instruction: its opening brace.
static void readRows(const DWARFDebugLine::LineTable &Table,
                     StringRef Directory, const KernelsAt &Kernels) {
  for (const DWARFDebugLine::Row &Row : Table.Rows) {
    auto Found = Kernels.find(Row.Address.Address);
    if (Found == Kernels.end() || Row.EndSequence || !Row.Line)
      continue;
    SourceLine &Where = Found->second->Where;
    if (Where.File.empty() &&
        Table.getFileNameByIndex(Row.File, Directory, FullPath, Where.File))
      Where.Line = Row.Line;
  }
}

/// The line of the inlined call that \p Function starts with, if there is one.
static SourceLine firstCall(DWARFDie Function, uint64_t Start) {
  for (DWARFDie Child : Function.children())
    if (Child.getTag() == dwarf::DW_TAG_inlined_subroutine &&
        Child.addressRangeContainsAddress(Start))
      if (auto File = Child.find(dwarf::DW_AT_call_file))
        return {
            File->getAsFile(FullPath).value_or(""),
            unsigned(dwarf::toUnsigned(Child.find(dwarf::DW_AT_call_line), 0))};
  return {};
}

static SourceLine declarationOf(DWARFDie Function) {
  return {Function.getDeclFile(FullPath), unsigned(Function.getDeclLine())};
}

/// Gives each kernel the line of its name, as the plugin does. This needs full
/// debug info. A wrapper's kernel gets the line of its lambda or functor.
static void readDeclarations(DWARFUnit &Unit, const KernelsAt &Kernels) {
  KernelFacts *Inside = nullptr;
  std::string Name;
  std::optional<Body> Runs;
  for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
    DWARFDie Die(&Unit, &Entry);
    if (Runs && Die.getTag() == dwarf::DW_TAG_inlined_subroutine &&
        Runs->isCalledAs(StringRef(Die.getLinkageName())))
      if (SourceLine At = declarationOf(Die); At.Line && !At.File.empty()) {
        Inside->Where = At;
        Inside->Structure.IsAtBody = true;
      }
    if (Die.getTag() != dwarf::DW_TAG_subprogram)
      continue;
    Runs.reset();
    auto Start = dwarf::toAddress(Die.find(dwarf::DW_AT_low_pc));
    auto Found = Start ? Kernels.find(*Start) : Kernels.end();
    if (Found == Kernels.end())
      continue;
    Inside = Found->second;
    Name = decodeSymbol(Inside->Symbol).Name;
    Runs = bodyOf(Name);
    SourceLine Declared = declarationOf(Die);
    if (!Declared.Line)
      Declared = firstCall(Die, *Start);
    if (Declared.Line && !Declared.File.empty())
      Inside->Where = Declared;
  }
}

FactList occ::readDebugLines(StringRef Image, ArrayRef<KernelFacts> Kernels) {
  std::optional<ElfView> View = expectedToOptional(ElfView::create(Image));
  if (Kernels.empty() || !View || errorToBool(View->readSections()))
    return {};
  DebugSections Debug(*View);
  if (!Debug.hasLines())
    return {};
  StringSet<> IsKernel;
  for (const KernelFacts &K : Kernels)
    IsKernel.insert(K.Symbol);
  FactList Places;
  std::vector<uint64_t> Addresses;
  for (const Elf::Sym &Symbol : View->Symbols)
    if (Symbol.getType() == ELF::STT_FUNC &&
        IsKernel.contains(View->nameOf(Symbol))) {
      Places.push_back({Evidence::DebugInfo, View->nameOf(Symbol).str()});
      Addresses.push_back(Debug.addressOf(Symbol));
    }
  KernelsAt ByAddress;
  for (auto [Address, Place] : zip(Addresses, Places))
    ByAddress[Address] = &Place;
  Debug.forEachTable([&](const auto &Table, StringRef Directory) {
    readRows(Table, Directory, ByAddress);
  });
  Debug.parse([&](DWARFContext &Context) {
    for (const std::unique_ptr<DWARFUnit> &Unit : Context.compile_units())
      readDeclarations(*Unit, ByAddress);
  });
  return Places;
}
