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

/// Returns the symbols of the kernels that have equal numbers in \p Trial and
/// in \p Built, the build's own code. The trial's other facts, such as spills
/// in callees, hold only for these kernels.
llvm::StringSet<> confirmedKernels(const FactList &Trial,
                                   const FactList &Built);

/// If \p Set has both a trial and the code that the trial predicted, this
/// removes the predictions and their doubts.
void dropOvertakenTrial(FactSet &Set);

/// The facts about one kernel, in the order of their evidence.
using FactsOfKernel = llvm::ArrayRef<const KernelFacts *>;

/// The source of the register count; absent if none has seen the code.
std::optional<Evidence> countedBy(FactsOfKernel Facts);

/// Makes a kernel of all that the facts state, still without a name, a basis or
/// an occupancy. \p Shared holds the doubts about the kernel's whole module.
Kernel joinFacts(FactsOfKernel Facts, llvm::ArrayRef<Doubt> Shared);

/// What the sources saw of dynamic shared memory, indexed by DynamicShared.
using SharedSigns = std::bitset<size_t(DynamicShared::Requested) + 1>;
SharedSigns signsOfDynamicShared(FactsOfKernel Facts);

/// The only place that decides whether a kernel uses dynamic shared memory.
bool usesDynamicShared(SharedSigns Signs, const Origin &Known);

/// One of a kernel's analyzed copies, such as in an object or in a record.
struct Copy {
  Kernel *K;
  FactSet::Place In;

  bool isFinal() const { return K->Basis == Basis::Final; }
  bool isRecord() const { return In == FactSet::Place::Record; }
  bool isEmbedded() const { return In == FactSet::Place::Embedded; }
};

bool outranks(Copy A, Copy B);

/// Gives \p Best what only \p Lesser knows.
void completeFrom(Copy Best, Copy Lesser);

/// The only place that decides a basis. \p CountedBy is the source of the
/// register count; it is absent if no source has seen the code.
Basis basisOf(std::optional<Evidence> CountedBy, bool LacksCallees,
              llvm::ArrayRef<Doubt> Doubts);

} // namespace occ

#endif
