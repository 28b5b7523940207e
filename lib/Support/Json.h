// Reads JSON files that people may have edited. Each error names its cause.

#ifndef OCC_SUPPORT_JSON_H
#define OCC_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace occ {

/// Parses \p Text, which is UTF-8, or UTF-16 with a byte order mark.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

// The steps of parseJson, for a caller that parses one piece at a time. LLVM's
// tree for a whole file is over thirty times the size of the text.

/// Makes \p Text UTF-8 without a byte order mark. The text may then point into
/// \p Converted.
llvm::Error decodeJson(llvm::StringRef &Text, std::string &Converted);

struct JsonOutline {
  /// The text with "[N]" in the place of Pieces[N].
  std::string Frame;
  /// The objects and lists at depth 3, which is where a record has its kernels.
  std::vector<llvm::StringRef> Pieces;
};

/// Splits \p Text into pieces. Fails on conflict markers and truncation, which
/// LLVM's parser explains badly, and on nesting that would overflow its stack.
llvm::Expected<JsonOutline> outlineJson(llvm::StringRef Text);

/// Parses \p Part, a piece of \p Whole. An error gives the line in \p Whole.
llvm::Expected<llvm::json::Value> parseJsonPart(llvm::StringRef Part,
                                                llvm::StringRef Whole);

} // namespace occ

#endif
