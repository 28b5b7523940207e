// Finds the object that holds a Fortran module's procedure. A module is
// compiled before its users, so that object exists while they are being
// compiled.

#ifndef OCC_MODULES_MODULEOBJECTS_H
#define OCC_MODULES_MODULEOBJECTS_H

#include "Modules/BuildTree.h"

namespace occ {

class ModuleObjects {
public:
  ModuleObjects(const DeviceOptions &Options, std::string Source)
      : Options(Options), Tree(Options, std::move(Source)) {}

  /// Path and Refusal are empty if no object was found.
  struct Found {
    std::string Path;
    /// Why the object that has the procedure cannot be trusted.
    std::string Refusal = {};
    /// Whether its source was found, so that its age could be checked.
    bool HasSource = false;
  };
  Found find(llvm::StringRef Symbol);

private:
  const DeviceOptions &Options;
  BuildTree Tree;
  /// By object and module.
  llvm::StringMap<Found> Judged;

  Found judge(const std::string &Object, llvm::StringRef Module,
              const std::string &ModFile);
};

} // namespace occ

#endif
