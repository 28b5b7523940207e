#include "Worker/experiments/NvidiaAdvice.h"
#include "Support/Text.h"
#include "Worker/experiments/Advice.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace occ;

/// \p Ptx with a minimum of blocks per SM for each kernel in \p Blocks.
static std::string withMinimumBlocks(StringRef Ptx,
                                     const StringMap<unsigned> &Blocks) {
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
                ".minnctapersm " + Twine(Found->second) + "\n")
                   .str();
    Ptx = Ptx.drop_front(End);
  }
  return Changed + Ptx.str();
}

namespace {
struct Attempt {
  Kernel K;
  TriedAdvice Advice;
  /// The minimum of blocks per SM; 0 where an option sets the limit.
  unsigned Blocks = 0;
};

/// ptxas reads the whole file each time, so kernels that can be tried with the
/// same options share a run.
class Runs {
  JobContext &P;
  ArrayRef<StringRef> Ptx;
  NvidiaBuild &Build;
  const std::vector<std::string> Options = Build.Options;

  Expected<FactList> compile(ArrayRef<Attempt> Group, StringRef Option) {
    std::vector<std::string> Symbols;
    StringMap<unsigned> Blocks;
    for (const Attempt &One : Group) {
      P.tell("# " + One.K.Name + " again, with " + utostr(One.Advice.Limit) +
             " registers at most");
      Symbols.push_back(One.K.Symbol);
      if (One.Blocks)
        Blocks[One.K.Symbol] = One.Blocks;
    }
    Build.Options = Options;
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

public:
  Runs(JobContext &P, ArrayRef<StringRef> Ptx, NvidiaBuild &Build)
      : P(P), Ptx(Ptx), Build(Build) {}

  void tryAll(ArrayRef<Attempt> Group, StringRef Option) {
    FactList Facts;
    std::string Problem = toString(compile(Group, Option).moveInto(Facts));
    // One kernel may have spoiled the run for the others.
    if (!Problem.empty() && Group.size() > 1 && !Build.IsRelocatable) {
      tryAll(Group.take_front(Group.size() / 2), Option);
      return tryAll(Group.drop_front(Group.size() / 2), Option);
    }
    StringMap<FactList> BySymbol;
    for (KernelFacts &F : Facts)
      BySymbol[F.Symbol].push_back(F);
    for (const Attempt &One : Group)
      sendAdvice(P, One.K, One.Advice,
                 Problem.empty() ? Expected<FactList>(BySymbol[One.K.Symbol])
                                 : Expected<FactList>(failure(Problem)),
                 One.K.Launch.BlockSize);
  }
};
} // namespace

void occ::tryNvidiaAdvice(JobContext &P, ArrayRef<StringRef> Ptx,
                          NvidiaBuild &Build) {
  std::map<std::string, std::vector<Attempt>> ByOption;
  forEachSubject(P, [&](const Kernel &K) {
    if (!isHeldByRegisters(K))
      return;
    const NextLevel &Next = *K.Occupancy->Next;
    Attempt One{K, {"registers", unsigned(*Next.Needs.Registers), 0, {}, ""}};
    std::string Option;
    // A kernel's own bounds overrule the option, but do not bind its callees.
    if (K.Launch.MaxBlockSize && !Build.IsRelocatable) {
      One.Blocks = std::max<uint64_t>(
          1, Next.Waves / divideCeil(*K.Launch.MaxBlockSize, 32));
      One.Advice.How =
          askForBlocks(K.Origin, *K.Launch.MaxBlockSize, One.Blocks);
    } else {
      Option = "--maxrregcount=" + utostr(One.Advice.Limit);
      One.Advice.How = askPtxas(K.Origin, Option);
    }
    ByOption[Option].push_back(std::move(One));
  });
  Runs Ptxas(P, Ptx, Build);
  for (const auto &[Option, Group] : ByOption)
    Ptxas.tryAll(Group, Option);
}
