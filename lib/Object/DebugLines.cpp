#include "Object/DebugLines.h"
#include "Object/DebugSections.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include <map>

using namespace llvm;
using namespace occ;

using KernelsAt = std::map<uint64_t, SourceLine *>;

/// A kernel's first instruction has the line of its opening brace.
static void readRows(const DWARFDebugLine::LineTable &Table,
                     StringRef Directory, const KernelsAt &Kernels) {
  for (const DWARFDebugLine::Row &Row : Table.Rows) {
    auto Found = Kernels.find(Row.Address.Address);
    if (Found == Kernels.end() || Row.EndSequence || !Row.Line)
      continue;
    SourceLine &Where = *Found->second;
    if (Where.File.empty() &&
        Table.getFileNameByIndex(Row.File, Directory, FullPath, Where.File))
      Where.Line = Row.Line;
  }
}

/// The line of the call, if the function starts with inlined code.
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

/// Full debug info has the line of its name, which the plugin reports too.
static void readDeclarations(DWARFUnit &Unit, const KernelsAt &Kernels) {
  for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
    DWARFDie Die(&Unit, &Entry);
    if (Die.getTag() != dwarf::DW_TAG_subprogram)
      continue;
    auto Start = dwarf::toAddress(Die.find(dwarf::DW_AT_low_pc));
    auto Found = Start ? Kernels.find(*Start) : Kernels.end();
    if (Found == Kernels.end())
      continue;
    SourceLine Declared{Die.getDeclFile(FullPath), unsigned(Die.getDeclLine())};
    if (!Declared.Line)
      Declared = firstCall(Die, *Start);
    if (Declared.Line && !Declared.File.empty())
      *Found->second = Declared;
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
    ByAddress[Address] = &Place.Where;
  Debug.forEachTable([&](const auto &Table, StringRef Directory) {
    readRows(Table, Directory, ByAddress);
  });
  Debug.parse([&](DWARFContext &Context) {
    for (const std::unique_ptr<DWARFUnit> &Unit : Context.compile_units())
      readDeclarations(*Unit, ByAddress);
  });
  return Places;
}
