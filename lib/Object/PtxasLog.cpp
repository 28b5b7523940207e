#include "Object/PtxasLog.h"
#include "Hardware/Resources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static Count numberBefore(StringRef Line, StringRef Phrase) {
  size_t End = Line.find(Phrase);
  StringRef Head = Line.take_front(End);
  uint64_t Value = 0;
  if (End == StringRef::npos ||
      Head.substr(Head.rfind(' ') + 1).getAsInteger(10, Value) ||
      Value > LargestCount)
    return std::nullopt;
  return Value;
}

void occ::readPtxasLog(StringRef Log, StringMap<PtxasSpills> &Spills) {
  StringRef Entry, Function;
  for (StringRef Line : split(Log, '\n')) {
    if (StringRef Name = Line.split("Compiling entry function '").second;
        !Name.empty())
      Entry = Name.split('\'').first;
    if (StringRef Name = Line.split("Function properties for ").second;
        !Name.empty())
      Function = Name.trim();
    Count Stores = numberBefore(Line, " bytes spill stores");
    Count Loads = numberBefore(Line, " bytes spill loads");
    if (!Stores || !Loads || Function.empty())
      continue;
    Spills[Function] = {*Stores, *Loads};
    if (Function != Entry)
      Spills[("$" + Entry + "$" + Function).str()] = {*Stores, *Loads};
    Function = "";
  }
}

CudaFault occ::faultIn(StringRef Complaint, StringRef Arch) {
  if (Complaint.contains("is not defined for option") &&
      Complaint.contains(Arch))
    return CudaFault::UnknownChip;
  if (Complaint.contains("Unsupported .version"))
    return CudaFault::PtxTooNew;
  if (Complaint.contains("Unresolved extern") ||
      Complaint.contains("Undefined reference"))
    return CudaFault::UnresolvedSymbol;
  return CudaFault::Other;
}
