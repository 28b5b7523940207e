// The one table of output formats. The flags and their help come from it.

#ifndef OCC_VIEWS_FORMATS_H
#define OCC_VIEWS_FORMATS_H

#include "Views/Views.h"

namespace occ {

/// What a format may need besides the results.
struct ViewOptions {
  Screen On;
  /// Where the page looks for the sources that it quotes.
  llvm::StringRef SourceRoot;
  /// This release, for SARIF.
  llvm::StringRef Version;
  /// For a report: whether a budget was checked.
  bool HasBudget = false;
  /// For a comparison: whether unchanged kernels get rows too.
  bool All = false;
  /// For `calc`: the product that the user named, if any.
  llvm::StringRef Product = {};
  /// For a report: how many kernels there are, and how many are shown.
  std::string Summary = {};
  bool IsSelection = false;
  /// The paths as the user typed them. A comparison's first is its old side.
  llvm::ArrayRef<std::string> Inputs = {};
};

/// Where a format has room for what --explain finds.
enum class Explains : uint8_t { Never, InReports, Always };

/// A printer is null where the format does not serve that command.
struct OutputFormat {
  llvm::StringLiteral Name;
  occ::Explains Explains;
  void (*Report)(llvm::raw_ostream &, llvm::ArrayRef<Kernel>,
                 llvm::ArrayRef<Finding>, const ViewOptions &);
  void (*Comparison)(llvm::raw_ostream &, const Diff &, const ViewOptions &);
  void (*Answer)(llvm::raw_ostream &, const Kernel &, const ViewOptions &);
  void (*Tuned)(llvm::raw_ostream &, const Tuning &,
                const ViewOptions &) = nullptr;
  /// Whether a comparison in this format shows Diff::Notes.
  bool HoldsNotes = true;
  /// A record keeps the kernels that are well.
  bool IsRecord = false;
};

/// The first is the default.
llvm::ArrayRef<OutputFormat> outputFormats();

} // namespace occ

#endif
