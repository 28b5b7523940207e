#include "Worker/experiments/Advice.h"
#include "Analysis/Identity.h"
#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Worker/Backend.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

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

static void forEachSubject(JobContext &P, function_ref<void(Subject &)> Try) {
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

/// Reads \p Bitcode again, with only the bodies that \p Entry's counts depend
/// on. It sets \p Key on the kernel, and on the callees
/// that would inherit it.
static Expected<std::unique_ptr<Module>> isolate(StringRef Bitcode,
                                                 const Function &Entry,
                                                 StringRef Key, StringRef Value,
                                                 LLVMContext &Context) {
  std::vector<const GlobalValue *> Reached =
      ReferenceGraph().reachedFrom(Entry);
  SmallPtrSet<const GlobalValue *, 16> IsReached(Reached.begin(),
                                                 Reached.end());
  bool CallsPointer = any_of(Reached, [](const GlobalValue *Global) {
    return isa<Function>(Global) && hasIndirectCall(*cast<Function>(Global));
  });
  auto M = getLazyBitcodeModule({Bitcode, ""}, Context);
  if (!M)
    return M;
  for (const Function &Original : *Entry.getParent()) {
    Function *F = (*M)->getFunction(Original.getName());
    if (!F || Original.isDeclaration())
      continue;
    bool IsKernel = Original.getCallingConv() == CallingConv::AMDGPU_KERNEL;
    if (&Original == &Entry ||
        (IsReached.contains(&Original) && Original.hasLocalLinkage())) {
      // Any value that is there was derived from the old limit.
      F->removeFnAttr("amdgpu-waves-per-eu");
      F->addFnAttr(Key, Value);
    } else if (!IsReached.contains(&Original) && (IsKernel || !CallsPointer) &&
               none_of(Original.users(), IsaPred<GlobalAlias>)) {
      F->deleteBody();
      F->setComdat(nullptr);
    }
  }
  if (Error E = (*M)->materializeAll())
    return E;
  return M;
}

/// Generates code for one kernel of \p Whole, with another attribute.
static Expected<std::vector<Kernel>>
compileWith(JobContext &P, StringRef Bitcode, const Module &Whole,
            TargetMachine &TM, StringRef Symbol, StringRef Key,
            StringRef Value) {
  P.begin("a trial for advice");
  const Function *Entry = Whole.getFunction(Symbol);
  if (!Entry)
    return failure("the kernel is not in the saved IR");
  LLVMContext Context;
  auto M = isolate(Bitcode, *Entry, Key, Value, Context);
  if (!M)
    return M.takeError();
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

void occ::tryAmdAdvice(JobContext &P, StringRef Bitcode, TargetMachine &TM) {
  LLVMContext Context;
  // These bytes are this LLVM's own, and fresh.
  std::unique_ptr<Module> Whole =
      cantFail(parseBitcodeFile({Bitcode, ""}, Context));
  forEachSubject(P, [&](Subject &S) {
    const Kernel &K = S.K;
    Unit U = *unitOf(K.Target);
    bool IsOpenMP = StringRef(K.Symbol).starts_with("__omp_offloading_");
    bool IsClang = StringRef(K.Compiler).contains("clang");
    auto Bounded = [&](unsigned Threads) {
      return compileWith(P, Bitcode, *Whole, TM, K.Symbol,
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
              compileWith(P, Bitcode, *Whole, TM, K.Symbol,
                          "amdgpu-waves-per-eu", utostr(PerSimd)),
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

void occ::tryNvidiaAdvice(JobContext &P, ArrayRef<StringRef> Ptx,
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
