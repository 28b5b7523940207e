#include "Disassembly/CodeLines.h"
#include "Support/Files.h"
#include "Support/Folders.h"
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
                             StringRef Function) const {
  std::string Path = absolutePath(File);
  return {{shortPath(Path), Line},
          Function.str(),
          isLibraryFile(Path, UserFolders)};
}

/// ptxas writes the line of a call before the lines of the inlined function. So
/// a library's code keeps the last line of the user's.
void CodeLines::readRows() {
  Debug.forEachTable([&](const auto &Table, StringRef Directory) {
    std::map<unsigned, InlineFrame> Files;
    for (const DWARFDebugLine::Row &Row : Table.Rows) {
      auto [File, IsNew] = Files.try_emplace(Row.File);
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
  if (Debug.hasLines())
    for (Step &S : R.Steps)
      S.Place = R.addPlace(placeAt(S.Address + Shift));
  R.UsesAddresses = R.Places.size() == 1;
}

std::string occ::hintForLines(const Kernel &K) {
  StringRef Flag = "-g or -gline-tables-only";
  if (K.Origin.Producer == Producer::Cray)
    Flag = K.Origin.Language == Language::Fortran ? "-G2" : "-g";
  else if (K.Origin.Producer == Producer::PGI)
    Flag = "-gpu=lineinfo";
  else if (K.Target.isNvidia())
    Flag = "-lineinfo for nvcc, or -gline-tables-only for clang";
  return ("this code has no line table, so addresses stand for lines; for "
          "lines, "
          "compile with " +
          Flag)
      .str();
}
