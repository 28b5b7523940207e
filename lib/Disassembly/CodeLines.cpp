#include "Disassembly/CodeLines.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

CodeLines::CodeLines(ElfView &View, ArrayRef<Kernel> Kernels) : Debug(View) {
  for (const Kernel &K : Kernels)
    if (!K.Where.File.empty())
      UserFolders.insert(sys::path::parent_path(absolutePath(K.Where.File)));
  if (Debug.IsCubin)
    readRows();
}

InlineFrame CodeLines::frame(StringRef File, unsigned Line,
                             StringRef Function) {
  auto [Known, IsNew] = Files.try_emplace(File);
  if (IsNew) {
    std::string Path = absolutePath(File);
    Known->second = {{shortPath(Path)}, "", isLibraryFile(Path, UserFolders)};
  }
  return {{Known->second.Where.File, Line},
          Function.str(),
          Known->second.IsLibrary};
}

/// Skips the rows of library files, so that inlined library code gets the line
/// of its call. ptxas writes that line just before the inlined lines.
void CodeLines::readRows() {
  Debug.forEachTable([&](const auto &Table, StringRef Directory) {
    std::map<unsigned, InlineFrame> ByNumber;
    for (const DWARFDebugLine::Row &Row : Table.Rows) {
      auto [File, IsNew] = ByNumber.try_emplace(Row.File);
      if (std::string Path; IsNew && Table.getFileNameByIndex(
                                         Row.File, Directory, FullPath, Path))
        File->second = frame(Path, 0, "");
      if (Row.EndSequence)
        Rows.try_emplace(Row.Address.Address);
      else if (!File->second.IsLibrary && !File->second.Where.File.empty())
        Rows[Row.Address.Address].Where = {File->second.Where.File, Row.Line};
    }
  });
}

const void *CodeLines::rowAt(uint64_t Address) {
  if (Debug.IsCubin) {
    auto After = Rows.upper_bound(Address);
    return After == Rows.begin() ? nullptr : &*std::prev(After);
  }
  const void *Row = nullptr;
  Debug.parse([&](DWARFContext &Context) {
    DWARFCompileUnit *Unit = Context.getCompileUnitForCodeAddress(Address);
    if (const auto *Table = Unit ? Context.getLineTableForUnit(Unit) : nullptr)
      if (uint32_t Index = Table->lookupAddress(
              {Address, object::SectionedAddress::UndefSection});
          Index < Table->Rows.size())
        Row = &Table->Rows[Index];
  });
  return Row;
}

UserPlace CodeLines::placeAt(uint64_t Address) {
  if (Debug.IsCubin) {
    auto After = Rows.upper_bound(Address);
    return After == Rows.begin() || (std::prev(After)->first ^ Address) >> 32
               ? UserPlace()
               : std::prev(After)->second;
  }
  DIInliningInfo Inlined;
  Debug.parse([&](DWARFContext &Context) {
    Inlined = Context.getInliningInfoForAddress(
        {Address, object::SectionedAddress::UndefSection},
        {FullPath, DINameKind::ShortName});
  });
  SmallVector<InlineFrame> Frames;
  for (unsigned I = 0; I < Inlined.getNumberOfFrames(); ++I) {
    const DILineInfo &Line = Inlined.getFrame(I);
    bool HasFile = Line.FileName != DILineInfo::BadString;
    Frames.push_back(
        frame(Line.FileName, HasFile ? Line.Line : 0, Line.FunctionName));
  }
  return userPlaceIn(Frames);
}

void CodeLines::place(Routine &R, const Elf::Sym &Function) {
  uint64_t Shift = Debug.addressOf(Function) - Function.st_value;
  DenseMap<const void *, unsigned> ByRow;
  for (Step &S : R.Steps)
    if (const void *Row = rowAt(S.Address + Shift)) {
      auto [Known, IsNew] = ByRow.try_emplace(Row);
      if (IsNew)
        Known->second = R.addPlace(placeAt(S.Address + Shift));
      S.Place = Known->second;
    }
  R.SpillsHaveLines = Debug.IsCubin;
  R.UsesAddresses = R.Places.size() == 1;
}
