// The differences between LLVM versions. Vendors ship snapshots, so where it
// can, this file probes for a difference and ignores the version number.

#ifndef OCC_SUPPORT_COMPAT_H
#define OCC_SUPPORT_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace occ::compat {

/// The class that has createMCStreamer.
#if __has_include("llvm/CodeGen/CodeGenTargetMachineImpl.h")
using CodeGenMachine = llvm::TargetMachine;
#else
using CodeGenMachine = llvm::LLVMTargetMachine;
#endif

template <typename T>
using TakesTriple = decltype(std::declval<const T &>().createTargetMachine(
    llvm::Triple(), "", "", llvm::TargetOptions(), std::nullopt));

template <typename T>
llvm::TargetMachine *
createTargetMachine(const T &Target, const llvm::Triple &Triple,
                    llvm::StringRef CPU, llvm::StringRef Features,
                    llvm::CodeGenOptLevel Level) {
  auto Create = [&](const auto &Name) {
    return Target.createTargetMachine(Name, CPU, Features, {},
                                      llvm::Reloc::PIC_, std::nullopt, Level);
  };
  if constexpr (llvm::is_detected<TakesTriple, T>::value)
    return Create(Triple);
  else
    return Create(Triple.str());
}

/// Returns an object that some LLVM versions give by pointer, as a reference.
template <typename T> const T &object(const T *Pointer) { return *Pointer; }
template <typename T, typename = std::enable_if_t<std::is_class_v<T>>>
const T &object(const T &Reference) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): LLVM owns it.
  return Reference;
}

template <typename Machine>
std::unique_ptr<llvm::MCContext> createMCContext(const Machine &TM,
                                                 llvm::SourceMgr *Sources) {
  auto Create = [&](const auto &...Last) {
    return std::make_unique<llvm::MCContext>(
        TM.getTargetTriple(), TM.getMCAsmInfo(), TM.getMCRegisterInfo(),
        TM.getMCSubtargetInfo(), Sources, Last...);
  };
  if constexpr (std::is_pointer_v<decltype(TM.getMCAsmInfo())>)
    return Create(&TM.Options.MCOptions);
  else
    return Create();
}

template <typename T>
using TakesMCOptions = decltype(std::declval<T>().createMCAsmParser(
    std::declval<const llvm::MCSubtargetInfo &>(),
    std::declval<llvm::MCAsmParser &>(),
    std::declval<const llvm::MCInstrInfo &>(), llvm::MCTargetOptions()));

template <typename Machine>
llvm::MCTargetAsmParser *createTargetAsmParser(const Machine &TM,
                                               llvm::MCAsmParser &Parser) {
  auto Create = [&](const auto &...Last) {
    return TM.getTarget().createMCAsmParser(object(TM.getMCSubtargetInfo()),
                                            Parser, object(TM.getMCInstrInfo()),
                                            Last...);
  };
  if constexpr (llvm::is_detected<TakesMCOptions,
                                  decltype(TM.getTarget())>::value)
    return Create(TM.Options.MCOptions);
  else
    return Create();
}

/// Returns an llvm::OptimizationLevel as a number from 0 to 3.
template <typename Level> unsigned speedLevel(Level L) {
  if constexpr (std::is_enum_v<Level>)
    return unsigned(L);
  else
    return L.getSpeedupLevel();
}

template <typename Module> void setTriple(Module &M, llvm::StringRef Name) {
  M.setTargetTriple(std::decay_t<decltype(M.getTargetTriple())>(Name.str()));
}

template <typename T> using HasAmdgpuArch = decltype(T::amdgpu);

/// Whether this LLVM knows triples such as amdgpu9.0a-amd-amdhsa.
inline constexpr bool KnowsAmdgpuTriples =
    llvm::is_detected<HasAmdgpuArch, llvm::Triple>::value;

// The three constants below depend on the version number, because no header and
// no IR shows how a release's drivers behave.

/// Whether the linker's wrapper, not the linker, generates OpenMP's code.
inline constexpr bool WrapperGeneratesCode = LLVM_VERSION_MAJOR <= 19;
/// Whether clang can have inlined the OpenMP runtime before the link.
inline constexpr bool CompileInlinesRuntime = LLVM_VERSION_MAJOR <= 20;
/// How many partitions HIP's link compiles by default. Only the old driver asks
/// for several, and it is the default driver up to LLVM 22.
inline constexpr unsigned HipPartitions =
    LLVM_VERSION_MAJOR == 21 || LLVM_VERSION_MAJOR == 22 ? 8 : 1;

} // namespace occ::compat

#endif
