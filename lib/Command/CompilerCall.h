// What a compiler's or linker's command line says about its files.

#ifndef OCC_COMMAND_COMPILERCALL_H
#define OCC_COMMAND_COMPILERCALL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>

namespace occ {

class CompilerCall {
  /// Changes whenever a file is written or replaced.
  using Stamp = std::array<int64_t, 4>;
  llvm::StringMap<Stamp> Before;

  llvm::StringMap<Stamp> stampOutputs() const;

public:
  /// Make it before the compiler runs.
  explicit CompilerCall(llvm::ArrayRef<std::string> Command);

  /// The regular files that the compiler has written since, sorted.
  std::vector<std::string> written() const;

  std::vector<std::string> Sources, IncludeFolders;
  /// What may be the argument of -o: "-openmp" reads as one too.
  std::vector<std::string> Outputs;
  bool Links = true;
  std::optional<unsigned> OptLevel;
  /// The folder above the compiler's bin; empty if it was not found.
  std::string Toolchain;
};

} // namespace occ

#endif
