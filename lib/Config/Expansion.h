// Adds to a command line the arguments that the compiler reads from files.

#ifndef OCC_CONFIG_EXPANSION_H
#define OCC_CONFIG_EXPANSION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace occ {

struct ExpandedCommand {
  /// The program's name, then its arguments.
  std::vector<std::string> Words;
  /// Files that may hold more options and were not read, such as "@/dev/fd/63".
  std::vector<std::string> Unread = {};
  /// Where the command ran; empty for the working directory.
  std::string Directory = {};

  /// Replaces each @FILE by its arguments. It never opens a pipe, whose text
  /// can be read only once and belongs to the compiler.
  void expandResponseFiles();

  /// Puts the options of a clang or flang driver's configuration files before
  /// the other arguments. \p DriverFolder is searched last.
  void addConfigFiles(llvm::StringRef DriverFolder);
};

} // namespace occ

#endif
