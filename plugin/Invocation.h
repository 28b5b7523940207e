// What the command lines of this process and of its driver say. LLVM tells a
// plugin nothing about the steps before and after its own.

#ifndef OCC_PLUGIN_INVOCATION_H
#define OCC_PLUGIN_INVOCATION_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace occ {

class Arguments {
  std::vector<std::string> List;
  bool IsComplete = true;

  void add(llvm::StringRef Word, unsigned Depth);

public:
  Arguments() = default;
  /// Of a running process, with response files expanded.
  explicit Arguments(llvm::StringRef Process);

  const std::vector<std::string> &all() const { return List; }
  /// False if a response file could not be read again.
  bool isComplete() const { return IsComplete; }
  bool has(llvm::StringRef Flag) const;
  /// The last of \p Flags to appear; empty if none does.
  llvm::StringRef lastOf(std::initializer_list<llvm::StringRef> Flags) const;
  /// The values of "FLAG VALUE" and of "FLAG=VALUE", in order.
  std::vector<std::string> values(llvm::StringRef Flag) const;
  /// The last of those; empty if there is none.
  std::string value(llvm::StringRef Flag) const;
  /// The last -O option without "-O"; absent if there is none.
  std::optional<llvm::StringRef> optimization() const;
};

struct Invocation {
  /// This process, and the compiler as the user ran it. Both are the same where
  /// the driver compiles in its own process, and in tools such as opt and lld.
  Arguments Own, Driver;
  /// The folder above the host's bin.
  std::string Toolchain;
  bool IsFrontEnd = false;
  bool IsLinker = false;

  static const Invocation &get();

  /// The file being compiled, as the user named it; empty in a link.
  std::string source(llvm::StringRef ModuleSource) const;
  /// The file that the user asked for, without any random part.
  std::string output() const;
  std::vector<std::string> includeFolders() const;

  /// Whether a device link follows this compile, whatever the language.
  bool isRelocatable() const;
  /// Whether this job saves IR for another job of the same command to compile.
  bool isFollowedByAnotherCompile() const;
};

} // namespace occ

#endif
