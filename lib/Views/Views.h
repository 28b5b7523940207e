// The formats of a report and of a comparison.

#ifndef OCC_VIEWS_VIEWS_H
#define OCC_VIEWS_VIEWS_H

#include "Gate/Diff.h"
#include "Views/Grid.h"
#include "Views/Tuning.h"

namespace occ {

/// \p Summary counts all kernels, including those that are not shown.
void printTable(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels,
                llvm::ArrayRef<Finding> Findings, llvm::StringRef Summary,
                const Screen &On);
void printMarkdown(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels,
                   llvm::ArrayRef<Finding> Findings, llvm::StringRef Summary);
/// Prints a record without explanations and without the symbols' file ids.
void printBaseline(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels);
void printCsv(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels);

/// With \p All, unchanged kernels get rows too.
void printDiffTable(llvm::raw_ostream &OS, const Diff &D, bool All,
                    const Screen &On);
void printDiffMarkdown(llvm::raw_ostream &OS, const Diff &D, bool All);
void printDiffJson(llvm::raw_ostream &OS, const Diff &D, bool All);

/// One self-contained HTML page. It quotes the sources that an explanation
/// names, which it looks for under \p SourceRoot. \p Inputs are for its title.
/// \p Selection is the summary of a report that leaves kernels out.
void printPage(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels,
               llvm::ArrayRef<Finding> Findings,
               llvm::ArrayRef<std::string> Inputs, llvm::StringRef SourceRoot,
               llvm::StringRef Selection);
void printDiffPage(llvm::raw_ostream &OS, const Diff &D, bool All,
                   llvm::ArrayRef<std::string> Inputs,
                   llvm::StringRef SourceRoot);

/// A result for each finding, and one of level "note" for each of \p Remarks.
void printSarif(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Findings,
                llvm::ArrayRef<Kernel> Remarks, llvm::StringRef Version,
                llvm::StringRef SourceRoot);

void printTuning(llvm::raw_ostream &OS, const Tuning &T, const Screen &On);
void printTuningJson(llvm::raw_ostream &OS, const Tuning &T);

/// The answer of `calc`. \p K has an occupancy, and \p Product may be empty.
void printWhatIf(llvm::raw_ostream &OS, const Kernel &K,
                 llvm::StringRef Product, const Screen &On);

} // namespace occ

#endif
