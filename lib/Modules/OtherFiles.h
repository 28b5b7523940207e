// The device code of routines that a file calls and does not hold, taken from
// the objects of their modules.

#ifndef OCC_MODULES_OTHERFILES_H
#define OCC_MODULES_OTHERFILES_H

#include "Kernel/KernelFacts.h"
#include "Modules/ModuleObjects.h"
#include "Object/Formats.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace occ {

class OtherFiles {
  ModuleObjects Objects;
  llvm::StringMap<ModuleObjects::Found> BySymbol;
  /// For each object that has been opened, why it was of no use, if it was not.
  llvm::StringMap<std::string> Opened;
  std::deque<std::string> Images;

public:
  /// Of the images that are wanted.
  const Format Kind;
  /// For the cache: the symbols that were looked for, and all that was found.
  std::vector<std::string> Asked, Answers;
  std::vector<FileDigest> Used;

  OtherFiles(const DeviceOptions &Options, std::string Source, Format Kind)
      : Objects(Options, std::move(Source)), Kind(Kind) {}

  /// Reads an image, whose bytes stay valid. If it is for the trial's chip, it
  /// takes it into the link and returns the functions that it lacks in turn.
  using Taker = llvm::function_ref<std::optional<std::vector<std::string>>(
      llvm::StringRef Bytes)>;

  /// Gives \p Take the images that hold \p Wanted, and then
  /// those that they need.
  void gather(std::vector<std::string> Wanted, llvm::StringRef Arch,
              Taker Take);

  /// Says which objects were used or refused for a kernel that calls these
  /// symbols, and lacks the functions with the readable names \p Missing.
  std::vector<Doubt>
  doubtsAbout(llvm::ArrayRef<std::string> Callees,
              llvm::ArrayRef<std::string> Missing = {}) const;
};

} // namespace occ

#endif
