// Reads the values of settings and flags, as people type them.

#ifndef OCC_CONFIG_VALUES_H
#define OCC_CONFIG_VALUES_H

#include "Config/Patterns.h"

namespace occ {

/// A whole number from \p Least to \p Most.
llvm::Expected<uint64_t> parseCount(llvm::StringRef Text, uint64_t Least = 0,
                                    uint64_t Most = LargestCount);

/// "16384", "16k", "16KiB".
llvm::Expected<uint64_t> parseSize(llvm::StringRef Text);

/// "256", "16x16", "8x8x4". The product is at most \p Most.
llvm::Expected<uint64_t> parseBlockSize(llvm::StringRef Text,
                                        uint64_t Most = LargestBlock);

/// "1", "yes", "on" or "true", and their opposites.
llvm::Expected<bool> parseSwitch(llvm::StringRef Text);

// If a list may not mean what the user intended, these parsers set \p Notice to
// a line that says how it was read and how to write it.

llvm::Expected<PerKernelValue> parseBlockSizes(llvm::StringRef Text,
                                               std::string &Notice);
llvm::Expected<PerKernelValue> parseSizes(llvm::StringRef Text,
                                          std::string &Notice);
llvm::Expected<std::vector<KernelPattern>> parsePatterns(llvm::StringRef Text,
                                                         std::string &Notice);

} // namespace occ

#endif
