#include "Object/Cubin.h"
#include "Object/CubinFile.h"
#include "Source/CompilerCode.h"
#include "Source/Names.h"
#include "Support/Text.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace occ;

/// From sm_90 on, a linked kernel's shared section starts with this many bytes
/// that the driver reserves.
static constexpr uint64_t ReservedSharedBytes = 1024;

static bool isProvidedByDriver(StringRef Symbol) {
  static constexpr StringLiteral Provided[] = {"vprintf", "malloc", "free",
                                               "__assertfail"};
  return is_contained(Provided, Symbol) || Symbol.starts_with("__cuda_");
}

static bool isMissing(const CubinSymbol *Symbol) {
  return Symbol->IsFunction && !Symbol->IsDefined &&
         !isProvidedByDriver(Symbol->Name);
}

static KernelFacts kernelOf(const CubinFile &File, const CubinSymbol &Entry,
                            Evidence From) {
  KernelFacts K{From, Entry.Name.str()};
  K.Target.Arch = File.Arch;
  K.Compiler = File.Compiler;
  K.Origin.Mode = Entry.Mode;
  K.Structure.HasTeams = Entry.HasTeams;
  K.Resources.Registers = Entry.Registers;
  K.Resources.Barriers = Entry.Barriers;
  K.MaxBlockSize = Entry.MaxBlockSize;
  K.RequiredBlockSize = Entry.RequiredBlockSize;
  return K;
}

static KernelFacts linkedKernel(const CubinFile &File, const CubinSymbol &Entry,
                                Evidence From, bool MayHaveExternShared) {
  KernelFacts K = kernelOf(File, Entry, From);
  // Use the binding, because nvcc's names do not mark a kernel as static.
  K.IsStatic = Entry.IsLocal;
  Resources &R = K.Resources;
  R.DynamicStack = Entry.DynamicStack;
  R.ScratchBytes = Entry.DynamicStack
                       ? Entry.FrameBytes
                       : Entry.StackBytes.value_or(Entry.FrameBytes);
  uint64_t Shared = Entry.SharedSectionBytes.value_or(0);
  if (File.SM >= 90 && Shared >= ReservedSharedBytes)
    Shared -= ReservedSharedBytes;
  R.SharedBytes = Shared;
  // An empty section is the only trace of an extern __shared__ array. It is no
  // proof, because ptxas then gives a section to every kernel of the file.
  if (Entry.SharedSectionBytes && !Shared && Entry.Barriers)
    K.DynamicShared = DynamicShared::Possible;
  else if (MayHaveExternShared)
    K.DynamicShared = DynamicShared::Unrecorded;
  // nvlink raises a kernel's register count to that of its largest callee. So
  // if an OpenMP runtime function has the same count, blame the runtime.
  if (Entry.Mode != Mode::Unknown &&
      any_of(File.Symbols, [&](const CubinSymbol &Other) {
        return Other.Registers == Entry.Registers &&
               isRuntimeFunction(Other.Name);
      }))
    R.RuntimeRegisters = Entry.Registers;
  return K;
}

static bool isDefinedKernel(const CubinSymbol &Symbol) {
  return Symbol.IsKernel && Symbol.IsDefined;
}

namespace {
/// Several cubins, with their symbols resolved as a linker would.
class Program {
  struct Node {
    const CubinFile *File;
    const CubinSymbol *Symbol;
  };
  StringMap<Node> Globals;
  StringMap<std::vector<Node>> ByPrototype;

  Node resolve(const CubinFile &File, const CubinSymbol &Symbol) const {
    auto Found = Symbol.IsLocal || (Symbol.IsDefined && !Symbol.IsWeak)
                     ? Globals.end()
                     : Globals.find(Symbol.Name);
    return Found == Globals.end() ? Node{&File, &Symbol} : Found->second;
  }

  /// The symbols that \p From uses. As in nvlink, a call through a pointer
  /// reaches every function of the same prototype whose address is taken.
  std::vector<Node> usedBy(Node From) const {
    std::vector<Node> Used;
    Used.reserve(From.Symbol->Uses.size());
    for (uint32_t Index : From.Symbol->Uses)
      Used.push_back(resolve(*From.File, From.File->Symbols[Index]));
    for (StringRef Prototype : From.Symbol->IndirectCalls)
      if (auto Found = ByPrototype.find(Prototype); Found != ByPrototype.end())
        append_range(Used, Found->second);
    // A kernel that is launched from device code has its own resources.
    erase_if(Used, [](Node N) { return N.Symbol->IsKernel; });
    return Used;
  }

public:
  std::vector<CubinFile> Files;

  Error read(ArrayRef<StringRef> Cubins) {
    for (StringRef Bytes : Cubins)
      if (Error E = parseCubin(Bytes).moveInto(Files.emplace_back()))
        return E;
    for (const CubinFile &File : Files)
      for (const CubinSymbol &Symbol : File.Symbols) {
        if (!Symbol.IsDefined || Symbol.IsLocal)
          continue;
        Node &Known = Globals.try_emplace(Symbol.Name, Node{&File, &Symbol})
                          .first->second;
        if (Known.Symbol->IsWeak && !Symbol.IsWeak)
          Known = {&File, &Symbol};
      }
    for (const CubinFile &File : Files)
      for (const CubinSymbol &Symbol : File.Symbols)
        for (StringRef Prototype : Symbol.AddressTakenAs)
          ByPrototype[Prototype].push_back(resolve(File, Symbol));
    return Error::success();
  }

  struct CallTree {
    /// The symbols that the kernel reaches, without the kernel itself.
    std::vector<const CubinSymbol *> Symbols;
    uint64_t StackBytes = 0;
    bool IsRecursive = false;
  };

  CallTree callTree(const CubinFile &File, const CubinSymbol &Entry,
                    bool IntoRuntime = true) const {
    struct Step {
      const CubinSymbol *Symbol;
      std::vector<Node> Left;
      uint64_t DeepestCallee = 0;
    };
    CallTree Result;
    // The stack bytes of each function with its callees, absent while it is
    // being visited. Meeting a function whose size is absent means recursion.
    DenseMap<const CubinSymbol *, Count> StackOf;
    std::vector<Step> Path = {{&Entry, usedBy({&File, &Entry})}};
    while (!Path.empty()) {
      Step &Top = Path.back();
      if (Top.Left.empty()) {
        Result.StackBytes = Top.Symbol->FrameBytes + Top.DeepestCallee;
        StackOf[Top.Symbol] = Result.StackBytes;
        Path.pop_back();
        continue;
      }
      Node Next = Top.Left.back();
      if (!IntoRuntime && isRuntimeFunction(Next.Symbol->Name)) {
        Top.Left.pop_back();
        continue;
      }
      auto [Known, IsNew] = StackOf.try_emplace(Next.Symbol);
      if (IsNew) {
        Result.Symbols.push_back(Next.Symbol);
        Path.push_back({Next.Symbol, usedBy(Next)});
        continue;
      }
      Top.Left.pop_back();
      if (Known->second)
        Top.DeepestCallee = std::max(Top.DeepestCallee, *Known->second);
      else
        Result.IsRecursive |= Top.Symbol->IsFunction && Next.Symbol->IsFunction;
    }
    return Result;
  }

  /// Counts spills as ptxas's log does, which omits spills to shared memory.
  void countSpills(const CubinFile &File, const CubinSymbol &Entry,
                   Resources &R) const {
    auto Add = [](const CubinSymbol &Function, Count &Stores, Count &Loads) {
      for (const CubinSpill &Spill : Function.Spills)
        *(Spill.IsStore ? Stores : Loads) += Spill.InShared ? 0 : Spill.Bytes;
    };
    if (!all_of(Files, [](const CubinFile &F) { return F.MarksSpills; }))
      return;
    R.SpillStoreBytes = R.SpillLoadBytes = 0;
    Add(Entry, R.SpillStoreBytes, R.SpillLoadBytes);
    CallTree Reached = callTree(File, Entry);
    if (any_of(Reached.Symbols, isMissing))
      return;
    R.CalleeSpillStoreBytes = R.CalleeSpillLoadBytes = 0;
    for (const CubinSymbol *Callee : Reached.Symbols)
      if (Callee != &Entry)
        Add(*Callee, R.CalleeSpillStoreBytes, R.CalleeSpillLoadBytes);
  }

  /// Whether a callee's frame exceeds the kernel's stack. That shows recursion:
  /// from CUDA 13 on, a whole-program cubin's stacks omit recursive functions.
  bool lacksFrames(const CubinFile &File, const CubinSymbol &Entry) const {
    return Entry.StackBytes &&
           any_of(callTree(File, Entry).Symbols,
                  [&](const CubinSymbol *Callee) {
                    return Callee->FrameBytes > Entry.StackBytes;
                  });
  }

  KernelFacts joinedKernel(const CubinFile &File, const CubinSymbol &Entry,
                           Evidence From) const {
    KernelFacts K = kernelOf(File, Entry, From);
    K.DynamicShared = DynamicShared::Absent;
    std::vector<std::string> &Missing = K.Missing.emplace();
    Resources &R = K.Resources;
    CallTree Reached = callTree(File, Entry);
    std::vector<const CubinSymbol *> Shared;
    Count Own = Entry.Registers, Runtime;
    for (const CubinSymbol *Symbol : Reached.Symbols) {
      R.Registers = std::max(R.Registers, Symbol->Registers);
      R.Barriers = std::max(*R.Barriers, Symbol->Barriers);
      if (isRuntimeFunction(Symbol->Name))
        Runtime = std::max(Runtime, Symbol->Registers);
      if (Symbol->IsShared && Symbol->IsDefined)
        Shared.push_back(Symbol);
      else if (Symbol->IsShared)
        K.DynamicShared = DynamicShared::Referenced;
      else if (isMissing(Symbol))
        Missing.push_back(readableName(Symbol->Name));
    }
    sort(Missing);
    Missing.erase(llvm::unique(Missing), Missing.end());
    if (Runtime > Own)
      for (const CubinSymbol *Symbol :
           callTree(File, Entry, /*IntoRuntime=*/false).Symbols)
        Own = std::max(Own, Symbol->Registers);
    if (Runtime > Own) {
      R.RuntimeRegisters = Runtime;
      R.OwnRegisters = Own;
    }

    stable_sort(Shared, [](const CubinSymbol *A, const CubinSymbol *B) {
      return A->Alignment > B->Alignment;
    });
    R.SharedBytes = 0;
    for (const CubinSymbol *Variable : Shared)
      R.SharedBytes = std::min(alignTo(*R.SharedBytes, Variable->Alignment) +
                                   Variable->Size,
                               LargestCount);
    R.DynamicStack = Reached.IsRecursive;
    R.ScratchBytes = Reached.IsRecursive
                         ? Entry.FrameBytes
                         : std::min(Reached.StackBytes, LargestCount);
    return K;
  }
};
} // namespace

bool occ::isRelocatableCubin(StringRef Bytes) {
  using support::endian::read16le;
  return Bytes.size() >= sizeof(ELF::Elf64_Ehdr) &&
         Bytes.starts_with(ELF::ElfMagic) &&
         read16le(Bytes.data() + offsetof(ELF::Elf64_Ehdr, e_type)) ==
             ELF::ET_REL &&
         read16le(Bytes.data() + offsetof(ELF::Elf64_Ehdr, e_machine)) ==
             ELF::EM_CUDA;
}

static Expected<FactList> readAll(ArrayRef<StringRef> Cubins,
                                  Evidence IfRelocatable, Evidence IfLinked) {
  Program Joined;
  if (Error E = Joined.read(Cubins))
    return E;
  FactList Kernels;
  for (const CubinFile &File : Joined.Files) {
    // With an extern __shared__ array anywhere in the file, ptxas gives every
    // kernel a shared memory section that is aligned to 16 bytes.
    bool MayHaveExternShared =
        all_of(File.Symbols, [](const CubinSymbol &Symbol) {
          return !isDefinedKernel(Symbol) ||
                 Symbol.SharedSectionAlignment >= 16;
        });
    for (const CubinSymbol &Symbol : File.Symbols)
      if (isDefinedKernel(Symbol)) {
        Kernels.push_back(
            File.IsRelocatable
                ? Joined.joinedKernel(File, Symbol, IfRelocatable)
                : linkedKernel(File, Symbol, IfLinked, MayHaveExternShared));
        Joined.countSpills(File, Symbol, Kernels.back().Resources);
        Kernels.back().Recurses = Joined.lacksFrames(File, Symbol);
      }
  }
  return Kernels;
}

Expected<FactList> occ::readCubin(StringRef Bytes, Evidence From) {
  return readAll(Bytes, Evidence::UnlinkedCubin, From);
}

Expected<FactList> occ::joinCubins(ArrayRef<StringRef> Cubins) {
  return readAll(Cubins, Evidence::JoinedCubins, Evidence::JoinedCubins);
}

Expected<StringMap<std::vector<std::string>>>
occ::functionsReachedInCubins(ArrayRef<StringRef> Cubins) {
  Program Joined;
  if (Error E = Joined.read(Cubins))
    return E;
  StringMap<std::vector<std::string>> Functions;
  for (const CubinFile &File : Joined.Files)
    for (const CubinSymbol &Entry : File.Symbols) {
      if (!isDefinedKernel(Entry))
        continue;
      std::vector<std::string> Names;
      for (const CubinSymbol *Symbol : Joined.callTree(File, Entry).Symbols)
        if (Symbol->IsFunction && Symbol->IsDefined)
          Names.push_back(Symbol->Name.str());
      sort(Names);
      Functions[Entry.Name] = std::move(Names);
    }
  return Functions;
}
