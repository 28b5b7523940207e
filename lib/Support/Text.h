// Errors, and text that is safe to show.

#ifndef OCC_SUPPORT_TEXT_H
#define OCC_SUPPORT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>

namespace occ {

llvm::Error failure(const llvm::Twine &Message);

/// Puts "Name: " before the message of \p E.
llvm::Error failureIn(const llvm::Twine &Name, llvm::Error E);

/// \p Text with U+FFFD in the place of each byte that is not valid UTF-8.
std::string validUTF8(llvm::StringRef Text);

/// \p Text as valid UTF-8, with control characters written as \xNN, so that a
/// name from a user's file can neither break a line nor steer a terminal.
std::string printable(llvm::StringRef Text);

/// \p Word as one word for a POSIX shell, in quotes only if it needs them.
std::string quotedForShell(llvm::StringRef Word);

/// The line of a tool's output that says most about why it failed.
std::string mainComplaint(llvm::StringRef Output);

std::string replaced(llvm::StringRef Text, llvm::StringRef From,
                     llvm::StringRef To);

/// Returns text such as "1 wave" or "2 waves".
std::string counted(uint64_t Count, llvm::StringRef Noun);

/// Returns \p Value rounded to two decimals, without trailing zeros.
std::string decimal(double Value);

/// Rounds to one decimal and adds the percent sign: 62.54 gives "62.5%".
std::string percentText(double Percent);

/// Returns "a, b and c", or "a, b and 7 more" if \p MostNamed is 2 of 9 items.
std::string listText(llvm::ArrayRef<std::string> Items,
                     size_t MostNamed = SIZE_MAX);

} // namespace occ

#endif
