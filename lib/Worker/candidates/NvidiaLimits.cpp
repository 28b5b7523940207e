// Runs ptxas under the limits that a candidate sets.

#include "Source/Names.h"
#include "Support/Text.h"
#include "Worker/candidates/Candidates.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

using namespace llvm;
using namespace occ;

/// \p Ptx with a minimum of blocks per SM for each kernel in \p Blocks.
static std::string withMinimumBlocks(StringRef Ptx,
                                     const StringMap<StringRef> &Blocks) {
  constexpr StringLiteral Entry = ".entry ";
  std::string Changed;
  for (size_t Start = 0; (Start = Ptx.find(Entry)) != StringRef::npos;) {
    Start += Entry.size();
    size_t End = Ptx.find_first_of("{;", Start);
    auto Found = Blocks.find(Ptx.slice(Start, End).split('(').first);
    // A semicolon ends a mere declaration, or a pragma before the body.
    if (Found != Blocks.end() && End != StringRef::npos && Ptx[End] == ';' &&
        Ptx.slice(Start, End).contains(".pragma"))
      End = Ptx.find('{', End);
    if (Found == Blocks.end() || End == StringRef::npos || Ptx[End] != '{') {
      Changed += Ptx.take_front(Start);
      Ptx = Ptx.drop_front(Start);
      continue;
    }
    auto [Head, Tail] = Ptx.slice(Start, End).split(".minnctapersm");
    Changed += (Ptx.take_front(Start) + Head + Tail.ltrim(" \t0123456789") +
                ".minnctapersm " + Found->second + "\n")
                   .str();
    Ptx = Ptx.drop_front(End);
  }
  return Changed + Ptx.str();
}

static Expected<FactList> assembleGroup(JobContext &P, ArrayRef<StringRef> Ptx,
                                        NvidiaBuild &Build,
                                        ArrayRef<KernelLimit> Group,
                                        StringRef Option) {
  std::vector<std::string> Symbols;
  StringMap<StringRef> Blocks;
  for (const KernelLimit &Limit : Group) {
    P.tell("# " + readableName(Limit.Symbol) + " again, with " + Limit.Name +
           "=" + Limit.Value);
    Symbols.push_back(Limit.Symbol);
    if (Option.empty())
      Blocks[Limit.Symbol] = Limit.Value;
  }
  SaveAndRestore Original(Build.Options);
  if (!Build.IsRelocatable)
    append_range(Build.Options, CudaTools::onlyKernels(Symbols));
  if (!Option.empty())
    Build.Options.push_back(Option.str());
  std::vector<std::string> Changed;
  for (StringRef Text : Ptx)
    Changed.push_back(withMinimumBlocks(Text, Blocks));
  return Build.fromPtx(std::vector<StringRef>(Changed.begin(), Changed.end()),
                       Evidence::Trial);
}

static void sendGroup(JobContext &P, ArrayRef<StringRef> Ptx,
                      NvidiaBuild &Build, ArrayRef<KernelLimit> Group,
                      StringRef Option) {
  FactList Facts;
  std::string Problem =
      toString(assembleGroup(P, Ptx, Build, Group, Option).moveInto(Facts));
  // One kernel may have made the whole run fail, so try each half separately.
  if (!Problem.empty() && Group.size() > 1 && !Build.IsRelocatable) {
    sendGroup(P, Ptx, Build, Group.take_front(Group.size() / 2), Option);
    return sendGroup(P, Ptx, Build, Group.drop_front(Group.size() / 2), Option);
  }
  StringMap<FactList> BySymbol;
  for (KernelFacts &F : Facts)
    BySymbol[F.Symbol].push_back(F);
  for (const KernelLimit &Limit : Group)
    P.addOrBlame(Limit.Symbol, Problem.empty()
                                   ? Expected<FactList>(BySymbol[Limit.Symbol])
                                   : Expected<FactList>(failure(Problem)));
}

void occ::assembleUnderLimits(JobContext &P, ArrayRef<StringRef> Ptx,
                              NvidiaBuild &Build,
                              function_ref<bool(StringRef)> IsChosen) {
  // ptxas reads the whole file each time, so kernels with the same ptxas option
  // share a run. Limits that are PTX directives share the run with no option.
  std::map<std::string, std::vector<KernelLimit>> ByOption;
  for (const KernelLimit &Limit : P.J.Change->Limits)
    if (IsChosen(Limit.Symbol))
      ByOption[Limit.Name.front() == '-' ? Limit.Name + "=" + Limit.Value : ""]
          .push_back(Limit);
  for (const auto &[Option, Group] : ByOption)
    sendGroup(P, Ptx, Build, Group, Option);
}
