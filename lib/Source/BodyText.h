// Rough scans of C++ text for lambdas and functors.

#ifndef OCC_SOURCE_BODYTEXT_H
#define OCC_SOURCE_BODYTEXT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace occ {

struct WrittenLambda {
  unsigned Line = 0;
  llvm::StringRef Parameters = {};
  /// Whether the lambda says __device__, or is a macro such as KOKKOS_LAMBDA.
  bool IsForDevice = false;
  /// Whether the lambda is under an #if that starts inside its function.
  bool IsConditional = false;
};

/// Scans the function whose name is at the start of \p Text, on line \p Line.
/// Returns its lambdas, except those inside other lambdas.
std::vector<WrittenLambda> findLambdas(llvm::StringRef Text, unsigned Line);

/// A class that has an operator().
struct WrittenFunctor {
  llvm::StringRef Name;
  /// The line of the operator, or of the class if it has several operators.
  unsigned Line = 0;
  /// Whether an operator returns nothing, as a loop's body does.
  bool ReturnsVoid = false;
};

void findFunctors(llvm::StringRef Source,
                  llvm::function_ref<void(WrittenFunctor)> Found);

} // namespace occ

#endif
