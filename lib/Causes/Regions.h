// Helpers for the causes that lie in the directives of an OpenMP region.

#ifndef OCC_CAUSES_REGIONS_H
#define OCC_CAUSES_REGIONS_H

#include "Kernel/Kernel.h"

namespace occ {

/// Returns false for a region without a loop, which is meant to run once, and
/// for a bare kernel, which shares out its work itself.
inline bool hasWorkToShare(const Kernel &K) {
  return K.Structure.HasLoop != false && K.Origin.Mode != Mode::Bare;
}

inline bool hasOneThreadPerTeam(const Kernel &K) {
  const Structure &S = K.Structure;
  return (S.HasParallel == false && K.Origin.Mode != Mode::SPMD) ||
         (S.HasTeams && K.Launch.MaxBlockSize == 1U);
}

/// Whether the two kernels are alike in which of their directives are known. A
/// binary shows fewer directives than IR does.
inline bool showsAsManyDirectives(const Kernel &K, const Kernel &Other) {
  auto Known = [](const Structure &S) {
    return std::array{S.HasTeams.has_value(), S.HasParallel.has_value(),
                      S.HasLoop.has_value()};
  };
  return Known(K.Structure) == Known(Other.Structure);
}

/// The directive that shares out a loop over the whole GPU, in quotes.
inline std::string combinedDirective(const Kernel &K) {
  return K.Origin.Language == Language::Fortran
             ? "'teams distribute parallel do'"
             : "'teams distribute parallel for'";
}

} // namespace occ

#endif
