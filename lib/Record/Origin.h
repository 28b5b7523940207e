// What a kernel was written in, and what compiled it. The analysis finds this
// once. All other code asks the Origin, and never looks at a name for it.

#ifndef OCC_RECORD_ORIGIN_H
#define OCC_RECORD_ORIGIN_H

#include "llvm/ADT/StringRef.h"

namespace occ {

enum class Language { Unknown, Fortran, C, Cxx };
enum class Model { Unknown, OpenMP, OpenACC, HIP, CUDA, OpenCL, Triton };
/// PGI stands for NVIDIA's HPC compilers and classic amdflang, which come from
/// it.
enum class Producer { Unknown, Clang, Flang, Cray, PGI, Nvcc, GCC };
/// How LLVM's OpenMP runtime runs a kernel.
enum class Mode { Unknown, Bare, Generic, SPMD, GenericSPMD, SPMDNoLoop };

/// The names in records, indexed by the enumerations above.
inline constexpr llvm::StringLiteral LanguageKeys[] = {"", "fortran", "c",
                                                       "c++"};
inline constexpr llvm::StringLiteral ModelKeys[] = {
    "", "openmp", "openacc", "hip", "cuda", "opencl", "triton"};
inline constexpr llvm::StringLiteral ProducerKeys[] = {
    "", "clang", "flang", "cray", "pgi", "nvcc", "gcc"};
inline constexpr llvm::StringLiteral ModeKeys[] = {
    "", "bare", "generic", "spmd", "generic-spmd", "spmd-no-loop"};

struct Origin {
  occ::Language Language = Language::Unknown;
  occ::Model Model = Model::Unknown;
  occ::Producer Producer = Producer::Unknown;
  occ::Mode Mode = Mode::Unknown;

  bool empty() const {
    return Language == Language::Unknown && Model == Model::Unknown &&
           Producer == Producer::Unknown && Mode == Mode::Unknown;
  }

  /// Takes from \p Other what is not known here.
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
