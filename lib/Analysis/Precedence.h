// The only place that decides which of two descriptions of a kernel wins.
//
// Among the facts of one build, what describes the source (the place, the
// compiler and the origin) comes from the earliest step that knows it. What
// describes the code comes from the latest. Among finished copies, the best
// basis wins.

#ifndef OCC_ANALYSIS_PRECEDENCE_H
#define OCC_ANALYSIS_PRECEDENCE_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include <bitset>

namespace occ {

/// The symbols of the kernels to which \p Trial gives the same numbers as the
/// build's own code in \p Built. Only for those does the rest of the trial
/// hold, such as its spills in callees.
llvm::StringSet<> confirmedKernels(const FactList &Trial,
                                   const FactList &Built);

/// If \p Set has both a trial and the code that the trial predicted, this
/// removes the predictions and their doubts.
void dropOvertakenTrial(FactSet &Set);

/// The facts about one kernel, in the order of their evidence.
using FactsOfKernel = llvm::ArrayRef<const KernelFacts *>;

/// The source of the register count; absent if none has seen the code.
std::optional<Evidence> countedBy(FactsOfKernel Facts);

/// A kernel with all that the facts state. \p Shared are the doubts about its
/// whole module. It has no name, basis or occupancy yet.
Kernel joinFacts(FactsOfKernel Facts, llvm::ArrayRef<Doubt> Shared);

/// What the sources saw of dynamic shared memory, indexed by DynamicShared.
using SharedSigns = std::bitset<size_t(DynamicShared::Requested) + 1>;
SharedSigns signsOfDynamicShared(FactsOfKernel Facts);

/// The only place that decides whether a kernel uses dynamic shared memory.
bool usesDynamicShared(SharedSigns Signs, const Origin &Known);

/// One of several analyzed copies of a kernel, such as in an object and in a
/// record.
struct Copy {
  Kernel *K;
  FactSet::Place In;

  bool isFinal() const { return K->Basis == Basis::Final; }
  bool isRecord() const { return In == FactSet::Place::Record; }
  bool isEmbedded() const { return In == FactSet::Place::Embedded; }
};

bool isBetter(Copy A, Copy B);

/// Gives \p Best what only \p Lesser knows.
void completeFrom(Copy Best, Copy Lesser);

} // namespace occ

#endif
