#include "Trial/Advice.h"
#include "Kernel/Identity.h"
#include "Model/Chips.h"
#include "Model/Occupancy.h"
#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Trial/Backend.h"
#include "Trial/IRInput.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

bool occ::wantsAdvice(const Settings &S) { return S.Explain && S.Try; }

namespace {
/// One kernel, with its launch and occupancy, and where its advice goes.
struct Subject {
  Kernel K;
  Explanation &E;

  /// Whether fewer registers are all that the next level takes.
  bool isHeldByRegisters() const {
    const std::optional<NextLevel> &Next = K.Occupancy->Next;
    return Next && Next->Needs.vectorRegisters() && !Next->Needs.SharedBytes &&
           !Next->NeedsDynamicSharedBytes && !Next->Needs.Barriers;
  }

  void add(TriedAdvice Advice, Expected<std::vector<Kernel>> Outcome,
           unsigned BlockSize) {
    if (!Outcome) {
      E.Hints.push_back("the trial under a limit of " + utostr(Advice.Limit) +
                        " failed: " + toString(Outcome.takeError()));
      return;
    }
    for (Kernel &Tried : *Outcome) {
      if (Tried.Symbol != K.Symbol)
        continue;
      Tried.Launch.BlockSize = BlockSize;
      Tried.Launch.DynamicSharedBytes = K.Launch.DynamicSharedBytes;
      Advice.Waves = residentWaves(K.Target, Tried.Resources, Tried.Launch);
      Advice.Resources = Tried.Resources;
      E.Tried.push_back(Advice);
    }
  }
};
} // namespace

static void forEachSubject(Progress &P, function_ref<void(Subject &)> Try) {
  for (std::vector<Kernel> &List : P.Result.Kernels)
    for (Kernel &K : List) {
      std::vector<Kernel> Evaluated = {K};
      identify(Evaluated);
      P.J.Settings.apply(Evaluated);
      if (Evaluated.empty() || !Evaluated.front().Occupancy)
        continue;
      if (!K.Explain)
        K.Explain.emplace();
      Subject S{std::move(Evaluated.front()), *K.Explain};
      Try(S);
    }
}

/// Generates code for one kernel, with \p Key set on it and on the callees that
/// would inherit it from the kernel.
static Expected<std::vector<Kernel>>
compileWith(Progress &P, StringRef Bitcode, TargetMachine &TM, StringRef Symbol,
            StringRef Key, StringRef Value) {
  P.begin("a trial for advice");
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseInput(Bitcode, Context);
  if (!M)
    return M.takeError();
  Function *Entry = (*M)->getFunction(Symbol);
  if (!Entry)
    return failure("the kernel is not in the saved IR");
  std::vector<const GlobalValue *> Reached =
      ReferenceGraph().reachedFrom(*Entry);
  SmallPtrSet<const GlobalValue *, 16> IsReached(Reached.begin(),
                                                 Reached.end());
  for (Function &F : **M) {
    if (F.isDeclaration())
      continue;
    if (&F == Entry || (IsReached.contains(&F) && F.hasLocalLinkage())) {
      // Any value that is there was derived from the old limit.
      F.removeFnAttr("amdgpu-waves-per-eu");
      F.addFnAttr(Key, Value);
    } else if (!IsReached.contains(&F) &&
               none_of(F.users(), IsaPred<GlobalAlias>) &&
               (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
                !F.hasAddressTaken())) {
      F.deleteBody();
      F.setComdat(nullptr);
    }
  }
  ModuleObserver Observer;
  Expected<GeneratedCode> Code = generateCode(**M, TM, Observer);
  if (!Code)
    return Code.takeError();
  if (!Code->Complaint.empty())
    return failure(Code->Complaint);
  Expected<std::vector<Kernel>> Kernels = readAmdCodeObject(Code->Bytes);
  if (Kernels)
    Observer.complete(**M, *Kernels);
  return Kernels;
}

void occ::tryAmdAdvice(Progress &P, StringRef Bitcode, TargetMachine &TM) {
  forEachSubject(P, [&](Subject &S) {
    const Kernel &K = S.K;
    Unit U = *unitOf(K.Target);
    bool IsOpenMP = StringRef(K.Symbol).starts_with("__omp_offloading_");
    bool IsClang = StringRef(K.Compiler).contains("clang");
    auto Bounded = [&](unsigned Threads) {
      return compileWith(P, Bitcode, TM, K.Symbol,
                         "amdgpu-flat-work-group-size", "1," + utostr(Threads));
    };

    if (S.isHeldByRegisters()) {
      const NextLevel &Next = *K.Occupancy->Next;
      unsigned PerSimd = divideCeil(Next.Waves, U.Simds);
      unsigned Filling = PerSimd * U.Simds * U.WaveSize;
      TriedAdvice Advice{"registers", unsigned(*Next.Needs.VGPRs), 0, {}, ""};
      std::string Attribute =
          "__attribute__((amdgpu_waves_per_eu(" + utostr(PerSimd) + ")))";
      if (IsOpenMP && !IsClang && Filling <= LargestBlock) {
        // Fortran has no attribute, but the compiler must make one team fit.
        Advice.How = "thread_limit(" + utostr(Filling) + ")";
        S.add(Advice, Bounded(Filling), Filling);
      } else {
        if (IsClang)
          Advice.How =
              IsOpenMP ? "ompx_attribute(" + Attribute + ")" : Attribute;
        S.add(Advice,
              compileWith(P, Bitcode, TM, K.Symbol, "amdgpu-waves-per-eu",
                          utostr(PerSimd)),
              K.Launch.BlockSize);
      }
    }

    // Without a bound, the registers are capped so that 1024 threads would fit.
    unsigned Threads = K.Launch.BlockSize;
    Resources OneMore;
    OneMore.VGPRs = K.Resources.VGPRs.value_or(0) + 8;
    Launch Largest;
    Largest.BlockSize = LargestBlock;
    if (!K.Launch.MaxBlockSize && !K.Launch.RequiredBlockSize &&
        Threads < LargestBlock && K.Resources.ScratchBytes != 0U &&
        residentWaves(K.Target, OneMore, Largest) == 0)
      S.add({"launch-bound",
             Threads,
             0,
             {},
             (IsOpenMP ? "thread_limit(" : "__launch_bounds__(") +
                 utostr(Threads) + ")"},
            Bounded(Threads), Threads);
  });
}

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

void occ::tryNvidiaAdvice(Progress &P, ArrayRef<StringRef> Ptx,
                          NvidiaBuild &Build) {
  const std::vector<std::string> Options = Build.Options;
  const std::string Problem = P.Result.Problem;
  forEachSubject(P, [&](Subject &S) {
    const Kernel &K = S.K;
    if (!S.isHeldByRegisters())
      return;
    const NextLevel &Next = *K.Occupancy->Next;
    TriedAdvice Advice{"registers", unsigned(*Next.Needs.Registers), 0, {}, ""};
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
      Advice.How = "__launch_bounds__(" + utostr(*K.Launch.MaxBlockSize) +
                   ", " + utostr(Blocks) + ")";
    } else {
      Build.Options.push_back("--maxrregcount=" + utostr(Advice.Limit));
      if (!StringRef(K.Compiler).contains("flang"))
        Advice.How = "-Xcuda-ptxas " + Build.Options.back() +
                     " (nvcc: -Xptxas), for the whole file";
    }
    S.add(Advice,
          Build.fromPtx(std::vector<StringRef>(Changed.begin(), Changed.end())),
          K.Launch.BlockSize);
    P.Result.Problem = Problem;
  });
}
