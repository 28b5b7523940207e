// What report and diff do alike: common flags, loading, and the way out.

#ifndef OCC_COMMAND_COMMONFLAGS_H
#define OCC_COMMAND_COMMONFLAGS_H

#include "Command/CommandLine.h"
#include "Compare/Budget.h"

namespace occ {

class CommonFlags {
public:
  /// Adds --format and -o. The first of \p Formats is the default.
  CommonFlags(CommandLine &Line, llvm::ArrayRef<llvm::StringLiteral> Formats);
  CommonFlags(const CommonFlags &) = delete;
  CommonFlags &operator=(const CommonFlags &) = delete;

  /// Adds the flags for inputs, then does what CommandLine::parse does.
  llvm::Expected<bool> parse(llvm::ArrayRef<std::string> Arguments);

  /// Empty only after an error, which finish() returns. Folders give neither
  /// the \p OtherSide nor an earlier output, whose kernels would hide changes.
  std::vector<Kernel> load(llvm::ArrayRef<std::string> Paths,
                           llvm::ArrayRef<std::string> OtherSide = {});

  /// Writes \p Text, if there is any, and prints the findings.
  llvm::Expected<int> finish(llvm::StringRef Text,
                             llvm::ArrayRef<Finding> Findings);

  llvm::StringRef Format;
  std::string Path = "-";
  InputOptions Inputs;

private:
  CommandLine &Line;
  std::string FormatHelp;
  std::vector<std::string> Errors;
};

} // namespace occ

#endif
