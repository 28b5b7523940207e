// What the HTML page says about itself: its inputs, and how much it holds.

#ifndef OCC_VIEWS_PAGEHEADING_H
#define OCC_VIEWS_PAGEHEADING_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Returns a text like "build/", "a.o and b.o" or "a.o, b.o, c.o and 12 more".
std::string inputsText(llvm::ArrayRef<std::string> Paths);

/// Numbers the rows from 0. One kernel's rows for several chips share a number.
std::vector<unsigned> numberKernels(llvm::ArrayRef<const Kernel *> Rows);

/// Returns a text like "5 kernels on gfx90a" or "5 kernels on 2 chips, in 9
/// rows". \p Numbers is the result of numberKernels.
std::string extentText(llvm::ArrayRef<const Kernel *> Rows,
                       llvm::ArrayRef<unsigned> Numbers);

} // namespace occ

#endif
