// Finds launches in the host's machine code. This is needed where no plugin has
// seen the host's IR: for nvcc, for a link, and for objects and programs.

#ifndef OCC_DISASSEMBLY_HOSTBINARY_H
#define OCC_DISASSEMBLY_HOSTBINARY_H

#include "Disassembly/HostSteps.h"
#include "Launch/HostLaunches.h"

namespace occ {

/// \p Bytes are an ELF file. Finds launches only in unstripped x86-64 code.
std::vector<HostLaunch> findLaunchesInBinary(llvm::StringRef Bytes,
                                             const HostDecoder &Decoder);

} // namespace occ

#endif
