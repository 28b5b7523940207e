// The codecs of fatbins and offload bundles.

#ifndef OCC_OBJECT_COMPRESSION_H
#define OCC_OBJECT_COMPRESSION_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace occ {

enum class Codec { Zlib, Zstd, Lz4 };

/// Fails unless \p Packed gives exactly \p Size bytes. Callers limit \p Size.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
decompress(Codec How, llvm::StringRef Packed, size_t Size);

/// The length of the zstd frame that starts \p Bytes, if all of it is there.
std::optional<size_t> zstdFrameSize(llvm::StringRef Bytes);

/// How much \p PackedSize bytes may grow to. See docs/inputs.md, Limits.
uint64_t mostUnpacked(uint64_t PackedSize);

} // namespace occ

#endif
