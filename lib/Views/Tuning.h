// What `tune` shows: the outcome of a search for the whole program.

#ifndef OCC_VIEWS_TUNING_H
#define OCC_VIEWS_TUNING_H

#include "Search/Search.h"

namespace occ {

struct Tuning {
  const SearchOptions &Options;
  SearchResult Found;
  /// The same kernels in the same order, without and with the advised flags.
  llvm::ArrayRef<Kernel> Before, After;

  Tuning(const Builder &Build, const SearchOptions &Options)
      : Options(Options), Found(search(Build, Options)), Before(Build.Start),
        After(Found.Kept.empty() ? Build.Start : Found.Kept.back()->After) {}

  double mean(llvm::ArrayRef<Kernel> Kernels) const {
    return meanOccupancy(Kernels, Options);
  }
};

} // namespace occ

#endif
