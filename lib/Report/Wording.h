// Phrases in each vendor's own words, shared by every format.

#ifndef OCC_REPORT_WORDING_H
#define OCC_REPORT_WORDING_H

#include "Model/Record.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// "flux.f90:41", "flux.f90", "line 41", or nothing.
std::string placeText(const SourceLine &Where);

/// "62.5%".
std::string percentText(const Occupancy &O, unsigned Waves);

/// "4 of 8 waves/SIMD", "24 of 64 warps/SM".
std::string wavesText(const Gpu &Target, const Occupancy &O, unsigned Waves);

/// "VGPRs and LDS"; empty at 100%.
std::string limitersText(const Gpu &Target, const Occupancy &O);

/// "122 VGPRs, 46 SGPRs, 0 B LDS, 0 B scratch, no spills".
std::string resourcesText(const Kernel &K);

/// "no spills", "36 VGPR spills, 4 spill stores in callees"; empty if unknown.
std::string spillsText(const Resources &R);

/// "96 VGPRs and 8192 B LDS".
std::string needsText(const Gpu &Target, const NextLevel &Next);

/// "a, b and c".
std::string listText(llvm::ArrayRef<std::string> Items);

/// Every clause that says how the kernel's numbers may be wrong.
std::vector<std::string> caveats(const Kernel &K);

} // namespace occ

#endif
