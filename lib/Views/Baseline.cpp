// A record that is fit to commit.

#include "Record/RecordFormat.h"
#include "Source/Names.h"
#include "Views/Views.h"

using namespace llvm;
using namespace occ;

void occ::printBaseline(raw_ostream &OS, ArrayRef<Kernel> Kernels) {
  std::vector<Kernel> Stable = Kernels;
  for (Kernel &K : Stable) {
    K.Symbol = withoutFileIds(K.Symbol);
    K.Explain.reset();
  }
  stable_sort(Stable, inSourceOrder);
  writeRecord(OS, Stable);
}
