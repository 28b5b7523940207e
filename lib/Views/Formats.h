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

/// Which of a format's outputs can show the results of --explain.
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
  /// Whether the format is a record, which --show=problems does not filter.
  bool IsRecord = false;
};

/// The first format is the default.
llvm::ArrayRef<OutputFormat> outputFormats();

} // namespace occ

#endif
