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
  /// Maps each opened object to why it was refused, or to "" if it was used.
  llvm::StringMap<std::string> Opened;
  std::deque<std::string> Images;

public:
  /// The format of the device images to look for.
  const Format Kind;
  /// For the cache: Asked lists the symbols that were looked for, and Answers
  /// all the paths, refusals and digests that were found, in one flat list.
  std::vector<std::string> Asked, Answers;
  std::vector<FileDigest> Used;

  OtherFiles(const DeviceOptions &Options, std::string Source, Format Kind)
      : Objects(Options, std::move(Source)), Kind(Kind) {}

  /// Adds an image to the link and returns the functions that the image lacks.
  /// Returns nullopt if the image is for another chip. \p Bytes stay valid.
  using Taker = llvm::function_ref<std::optional<std::vector<std::string>>(
      llvm::StringRef Bytes)>;

  /// Gives \p Take the images that define the symbols in \p Wanted, and then
  /// the images that define their callees.
  void gather(std::vector<std::string> Wanted, llvm::StringRef Arch,
              Taker Take);

  /// Says which objects were used or refused for one kernel. \p Callees are the
  /// symbols that it calls, and \p Missing the readable names that it lacks.
  std::vector<Doubt>
  doubtsAbout(llvm::ArrayRef<std::string> Callees,
              llvm::ArrayRef<std::string> Missing = {}) const;
};

} // namespace occ

#endif
