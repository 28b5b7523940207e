// What a kernel was written in, and what compiled it. The analysis finds this
// once. All other code asks the Origin, and never looks at a name for it.

#ifndef OCC_KERNEL_ORIGIN_H
#define OCC_KERNEL_ORIGIN_H

#include "llvm/ADT/StringRef.h"

namespace occ {

enum class Language { Unknown, Fortran, C, Cxx };
enum class Model { Unknown, OpenMP, OpenACC, HIP, CUDA, OpenCL, Triton };
/// LLVM stands for an unnamed compiler that uses LLVM's own back end. PGI
/// stands for NVIDIA's HPC compilers and classic amdflang, which both descend
/// from PGI's compilers.
enum class Producer { Unknown, LLVM, Clang, Flang, Cray, PGI, Nvcc, GCC };
/// How LLVM's OpenMP runtime runs a kernel.
enum class Mode { Unknown, Bare, Generic, SPMD, GenericSPMD, SPMDNoLoop };

/// The names in records, indexed by the enumerations above.
inline constexpr llvm::StringLiteral LanguageKeys[] = {"", "fortran", "c",
                                                       "c++"};
inline constexpr llvm::StringLiteral ModelKeys[] = {
    "", "openmp", "openacc", "hip", "cuda", "opencl", "triton"};
inline constexpr llvm::StringLiteral ProducerKeys[] = {
    "", "llvm", "clang", "flang", "cray", "pgi", "nvcc", "gcc"};
inline constexpr llvm::StringLiteral ModeKeys[] = {
    "", "bare", "generic", "spmd", "generic-spmd", "spmd-no-loop"};

/// Decodes the third byte of a kernel's global KERNEL_kernel_environment.
inline Mode modeOf(uint8_t Flags) {
  constexpr Mode Modes[] = {Mode::Bare,        Mode::Generic, Mode::SPMD,
                            Mode::GenericSPMD, Mode::Unknown, Mode::Unknown,
                            Mode::SPMDNoLoop};
  return Flags < std::size(Modes) ? Modes[Flags] : Mode::Unknown;
}
inline constexpr llvm::StringLiteral KernelEnvironment = "_kernel_environment";
inline constexpr size_t ModeOffset = 2;

struct Origin {
  occ::Language Language = Language::Unknown;
  occ::Model Model = Model::Unknown;
  occ::Producer Producer = Producer::Unknown;
  occ::Mode Mode = Mode::Unknown;

  bool empty() const {
    return Language == Language::Unknown && Model == Model::Unknown &&
           Producer == Producer::Unknown && Mode == Mode::Unknown;
  }

  void fillFrom(const Origin &Other) {
    auto Fill = [](auto &Own, auto Given) {
      if (unsigned(Own) == 0)
        Own = Given;
    };
    Fill(Language, Other.Language);
    Fill(Model, Other.Model);
    Fill(Producer, Other.Producer);
    Fill(Mode, Other.Mode);
  }
};

} // namespace occ

#endif
