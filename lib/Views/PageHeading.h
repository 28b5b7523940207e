// What the HTML page says about itself: its inputs, and how much it holds.

#ifndef OCC_VIEWS_PAGEHEADING_H
#define OCC_VIEWS_PAGEHEADING_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// "build/", "a.o and b.o", "a.o, b.o, c.o and 12 more".
std::string inputsText(llvm::ArrayRef<std::string> Paths);

/// A row is one kernel on one chip. Returns each row's kernel number, from 0.
std::vector<unsigned> numberKernels(llvm::ArrayRef<const Kernel *> Rows);

/// "5 kernels on gfx90a", "5 kernels on 2 chips, in 9 rows". \p Numbers are
/// those of numberKernels.
std::string extentText(llvm::ArrayRef<const Kernel *> Rows,
                       llvm::ArrayRef<unsigned> Numbers);

} // namespace occ

#endif
