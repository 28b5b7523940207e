#include "Worker/candidates/KernelSlices.h"
#include "CodeGen/ModuleFacts.h"
#include "Worker/compile/Prune.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace occ;

/// Erases what nothing refers to, unless it is among \p Needed or is one of
/// LLVM's own lists.
static void eraseUnused(Module &M, const StringSet<> &Needed) {
  removeFromUsedLists(M, [&](Constant *Value) {
    return Value->hasName() && !Needed.contains(Value->getName());
  });
  // Both lists have an entry per kernel, and code generation reads neither.
  for (StringRef Name : {"nvvm.annotations", "omp_offload.info"})
    if (NamedMDNode *List = M.getNamedMetadata(Name))
      M.eraseNamedMetadata(List);
  auto IsUnused = [&](GlobalValue &Value) {
    Value.removeDeadConstantUsers();
    return Value.use_empty() && !Value.hasAppendingLinkage() &&
           !Needed.contains(Value.getName());
  };
  // Go backwards: erasing a variable can leave another, mostly earlier, unused.
  SmallVector<GlobalVariable *> Variables(make_pointer_range(M.globals()));
  for (GlobalVariable *Variable : reverse(Variables))
    if (IsUnused(*Variable))
      Variable->eraseFromParent();
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && IsUnused(F))
      F.eraseFromParent();
}

namespace {
class Slicer {
  const Module &Whole;
  ArrayRef<StringRef> Kernels;
  function_ref<void(size_t, StringRef)> Use;
  ReferenceGraph Graph;

  /// Returns bitcode for the kernels [First, End). Reads only needed bodies.
  std::string slice(StringRef Bitcode, size_t First, size_t End) {
    StringSet<> Needed;
    for (StringRef Kernel : Kernels.slice(First, End - First)) {
      // Keep the kernel's environment, which the code object's reader needs.
      Needed.insert((Kernel + KernelEnvironment).str());
      for (const GlobalValue *Value :
           Graph.reachedFrom(*Whole.getFunction(Kernel)))
        if (Value->hasName())
          Needed.insert(Value->getName());
    }
    LLVMContext Context;
    // This LLVM has just written these bytes, so they are valid.
    std::unique_ptr<Module> M =
        cantFail(getLazyBitcodeModule({Bitcode, ""}, Context));
    deleteBodies(*M, [&](const Function &F) {
      return F.hasName() && !Needed.contains(F.getName());
    });
    cantFail(M->materializeAll());
    eraseUnused(*M, Needed);
    return writeBitcode(*M);
  }

public:
  Slicer(const Module &Whole, ArrayRef<StringRef> Kernels,
         function_ref<void(size_t, StringRef)> Use)
      : Whole(Whole), Kernels(Kernels), Use(Use) {}

  /// Making a slice reads every declaration of the module that it is cut from.
  /// To save time, cut the module into a few parts, and then cut each part.
  void cut(StringRef Bitcode, size_t First, size_t End) {
    constexpr size_t Parts = 16;
    size_t Step = divideCeil(End - First, Parts);
    for (size_t From = First; From < End; From += Step) {
      size_t To = std::min(From + Step, End);
      std::string Part = slice(Bitcode, From, To);
      if (To - From == 1)
        Use(From, Part);
      else
        cut(Part, From, To);
    }
  }
};
} // namespace

void occ::forEachSlice(StringRef Bitcode, const Module &Whole,
                       ArrayRef<StringRef> Kernels,
                       function_ref<void(size_t, StringRef)> Use) {
  Slicer(Whole, Kernels, Use).cut(Bitcode, 0, Kernels.size());
}
