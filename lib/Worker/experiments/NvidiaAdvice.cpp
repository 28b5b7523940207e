#include "Worker/experiments/NvidiaAdvice.h"
#include "Worker/experiments/Advice.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

/// \p Ptx with \p Blocks as the minimum of blocks per SM for one kernel.
static std::string withMinimumBlocks(StringRef Ptx, StringRef Symbol,
                                     unsigned Blocks) {
  // A declaration of the kernel may come before its definition.
  size_t Start = Ptx.rfind((".entry " + Symbol + "(").str());
  size_t Body = Ptx.find('{', Start);
  if (Body == StringRef::npos)
    return Ptx.str();
  auto [Head, Tail] = Ptx.slice(Start, Body).split(".minnctapersm");
  return (Ptx.take_front(Start) + Head + Tail.ltrim(" \t0123456789") +
          ".minnctapersm " + Twine(Blocks) + "\n" + Ptx.substr(Body))
      .str();
}

void occ::tryNvidiaAdvice(JobContext &P, ArrayRef<StringRef> Ptx,
                          NvidiaBuild &Build) {
  const std::vector<std::string> Options = Build.Options;
  forEachSubject(P, [&](const Kernel &K) {
    if (!isHeldByRegisters(K))
      return;
    const NextLevel &Next = *K.Occupancy->Next;
    TriedAdvice Advice{"registers", unsigned(*Next.Needs.Registers), 0, {}, ""};
    P.tell("# " + K.Name + " again, with " + utostr(Advice.Limit) +
           " registers at most");
    std::vector<std::string> Changed(Ptx.begin(), Ptx.end());
    Build.Options = Options;
    if (!Build.IsRelocatable)
      Build.Options.push_back("--entry=" + K.Symbol);
    // A kernel's own bounds overrule the option, but do not bind its callees.
    if (K.Launch.MaxBlockSize && !Build.IsRelocatable) {
      unsigned Blocks = std::max<uint64_t>(
          1, Next.Waves / divideCeil(*K.Launch.MaxBlockSize, 32));
      for (std::string &Text : Changed)
        Text = withMinimumBlocks(Text, K.Symbol, Blocks);
      Advice.How = askForBlocks(K.Origin, *K.Launch.MaxBlockSize, Blocks);
    } else {
      Build.Options.push_back("--maxrregcount=" + utostr(Advice.Limit));
      Advice.How = askPtxas(K.Origin, Build.Options.back());
    }
    std::vector<StringRef> Modules(Changed.begin(), Changed.end());
    sendAdvice(P, K, Advice, Build.fromPtx(Modules, Evidence::Trial),
               K.Launch.BlockSize);
  });
}
