// Tells what a file or a part of one is, by its content.

#ifndef OCC_OBJECT_FORMATS_H
#define OCC_OBJECT_FORMATS_H

#include "llvm/ADT/StringRef.h"

namespace occ {

enum class Format {
  Unknown,
  Record,

  // Device code. Only bitcode can turn out to be the host's.
  AmdCodeObject,
  AmdAssembly,
  Cubin,
  Ptx,
  Bitcode,
  TextIR,

  // What device code is packed in.
  OffloadBinary,
  Bundle,
  TextBundle,
  CompressedBundle,
  Fatbin,

  // What that is embedded in.
  HostElf,
  HostTextIR,
  Archive,
};

inline constexpr llvm::StringLiteral BundleMagic = "__CLANG_OFFLOAD_BUNDLE__";

/// Looks no further than it must, so a file that is cut short still counts.
Format formatOf(llvm::StringRef Bytes);

/// The same for the binary formats alone, in constant time.
Format binaryFormatOf(llvm::StringRef Bytes);

/// "sm_80" if \p Text starts as PTX does, and else empty.
llvm::StringRef ptxTarget(llvm::StringRef Text);

/// The major version of the LLVM that wrote \p Bytes, if they are bitcode that
/// tells; else 0.
unsigned bitcodeProducer(llvm::StringRef Bytes);

} // namespace occ

#endif
