// Reads a profile, and recognizes its format by content. The file is read piece
// by piece, so it can be of any size.

#ifndef OCC_LAUNCH_PROFILEREADER_H
#define OCC_LAUNCH_PROFILEREADER_H

#include "Launch/Profile.h"

namespace occ {

/// \p Path is "-" for standard input. An error names the file.
llvm::Expected<Profile> readProfile(llvm::StringRef Path);

/// Parses a file that is in memory. The result is absent if it is no profile.
llvm::Expected<std::optional<Profile>> parseProfile(llvm::StringRef Text,
                                                    llvm::StringRef Path);

} // namespace occ

#endif
