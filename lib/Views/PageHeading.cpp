#include "Views/PageHeading.h"
#include "Support/Text.h"
#include "Words/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;
using namespace occ;

std::string occ::inputsText(ArrayRef<std::string> Paths) {
  std::vector<std::string> Names = Paths;
  std::replace(Names.begin(), Names.end(), std::string("-"),
               std::string("standard input"));
  return printable(listText(Names, /*MostNamed=*/3));
}

std::vector<unsigned> occ::numberKernels(ArrayRef<const Kernel *> Rows) {
  // A kernel's rows share its id and name, and its file where that is known.
  using Identity = std::pair<StringRef, StringRef>;
  std::map<Identity, StringRef> KnownFiles;
  for (const Kernel *K : Rows)
    if (!K->Where.File.empty())
      KnownFiles.try_emplace({K->Id, K->Name}, K->Where.File);

  // In a comparison, a new kernel may have taken a removed kernel's id. Both
  // rows are then on one chip, and only their order tells them apart.
  using Group = std::pair<Identity, StringRef>;
  std::map<std::pair<Group, StringRef>, unsigned> SeenOnChip;
  std::map<std::pair<Group, unsigned>, unsigned> Kernels;
  std::vector<unsigned> Numbers;
  Numbers.reserve(Rows.size());
  for (const Kernel *K : Rows) {
    Identity Who(K->Id, K->Name);
    Group Alike(Who, K->Where.File.empty() ? KnownFiles[Who]
                                           : StringRef(K->Where.File));
    unsigned Twin = SeenOnChip[{Alike, K->Target.Arch}]++;
    Numbers.push_back(
        Kernels.try_emplace({Alike, Twin}, Kernels.size()).first->second);
  }
  return Numbers;
}

std::string occ::extentText(ArrayRef<const Kernel *> Rows,
                            ArrayRef<unsigned> Numbers) {
  StringSet<> Chips;
  for (const Kernel *K : Rows)
    Chips.insert(K->Target.Arch);
  size_t Kernels = Numbers.empty() ? 0 : *max_element(Numbers) + 1;
  std::string Text = counted(Kernels, "kernel") + " on " +
                     (Chips.size() == 1 ? printable(Rows.front()->Target.Arch)
                                        : counted(Chips.size(), "chip"));
  if (Kernels != Rows.size())
    Text += ", in " + counted(Rows.size(), "row");
  return Text;
}
