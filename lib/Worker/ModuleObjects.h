// Finds the object that holds a Fortran module's procedure. A module is
// compiled before its users, so that object exists while they are being
// compiled.

#ifndef OCC_WORKER_MODULEOBJECTS_H
#define OCC_WORKER_MODULEOBJECTS_H

#include "Config/DeviceOptions.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace occ {

class ModuleObjects {
  const DeviceOptions &Options;
  /// The file that is being compiled.
  std::string Source;
  /// The objects in and under each set of folders that has been searched.
  std::map<std::vector<std::string>, std::vector<std::string>> Listings;

  const std::vector<std::string> &objectsNear(llvm::StringRef ModFile);
  std::string sourceOf(llvm::StringRef Object) const;

public:
  ModuleObjects(const DeviceOptions &Options, std::string Source)
      : Options(Options), Source(std::move(Source)) {}

  /// Both are empty if no object was found.
  struct Found {
    std::string Path;
    /// Why the object that has the procedure cannot be trusted.
    std::string Refusal = {};
  };
  Found find(llvm::StringRef Symbol);
};

} // namespace occ

#endif
