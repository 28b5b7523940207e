// Finds the object that holds a Fortran module's procedure. The object exists
// already, because a module is compiled before the files that use it.

#ifndef OCC_MODULES_MODULEOBJECTS_H
#define OCC_MODULES_MODULEOBJECTS_H

#include "Modules/BuildTree.h"

namespace occ {

class ModuleObjects {
public:
  ModuleObjects(const DeviceOptions &Options, std::string Source)
      : Options(Options), Tree(Options, std::move(Source)) {}

  /// find() sets Path, or Refusal, or neither if no object has the procedure.
  struct Found {
    std::string Path;
    /// A sentence that says why the object with the procedure was not used.
    std::string Refusal = {};
    /// Whether the object's source was found, so that its age was checked.
    bool HasSource = false;
  };
  Found find(llvm::StringRef Symbol);

private:
  const DeviceOptions &Options;
  BuildTree Tree;
  /// The results of check(), keyed by object and module.
  llvm::StringMap<Found> Judged;

  Found check(const std::string &Object, llvm::StringRef Module,
              const std::string &ModFile);
};

} // namespace occ

#endif
