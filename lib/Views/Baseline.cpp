// Prints a baseline: a record without explanations and file ids, fit to commit.

#include "Source/Names.h"
#include "Views/Formats.h"
#include "Words/RecordWriter.h"

using namespace llvm;
using namespace occ;

void occ::printBaseline(raw_ostream &OS, const View &V) {
  // Unlike inSourceOrder(), ignore the symbol, whose file id can change.
  auto Key = [](const Kernel *K) {
    return std::tie(K->Where, K->Name, K->Id, K->Target.Arch);
  };
  auto Order = to_vector(make_pointer_range(V.Kernels));
  stable_sort(Order, [&](auto *A, auto *B) { return Key(A) < Key(B); });
  writeRecordWith(OS, [&](json::OStream &J) {
    for (const Kernel *K : Order) {
      Kernel Stable = *K;
      Stable.Symbol = withoutFileIds(K->Symbol);
      Stable.Explain.reset();
      writeKernel(J, Stable);
    }
  });
}
