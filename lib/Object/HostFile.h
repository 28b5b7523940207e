// Finds the device code in any file: objects, archives, libraries, programs.

#ifndef OCC_OBJECT_HOSTFILE_H
#define OCC_OBJECT_HOSTFILE_H

#include "Kernel/LaunchSite.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <vector>

namespace occ {

/// What a piece of device code was found in.
enum class Host { None, Object, Linked };

/// A container or an image, for unpack().
struct Piece {
  llvm::StringRef Bytes;
  /// "flux.o" or "libsolver.a(flux.o)".
  std::string Name;
  Host In = Host::None;
  bool HostHasMain = false;
  /// The whole ELF file that it is in, if it is in one.
  llvm::StringRef HostBytes = {};
  /// The kernels for which the host has a CUDA or HIP launch stub, as far as
  /// its symbols tell. Null if it has none.
  std::shared_ptr<const llvm::DenseSet<llvm::StringRef>> Launched = nullptr;
  /// From GCC's table. Null if there is none.
  std::shared_ptr<const llvm::StringMap<LaunchSite>> Launches = nullptr;
};

struct FoundPieces {
  std::vector<Piece> Pieces;
  /// The whole ELF files whose symbols show that they launch kernels.
  std::vector<Piece> Launchers;
  /// Each names its file. One bad archive member does not hide the others.
  std::vector<std::string> Errors;
  /// What to tell someone who expected pieces, if there are none.
  llvm::StringRef WhyNone;

  /// Of all that can change a kernel's numbers: the device code, and the host
  /// code that launches kernels. It is empty if there is neither.
  std::string digest() const;
};

/// A file that has been mapped into memory, with the pieces in it.
struct FileOfPieces : FoundPieces {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
};

/// With \p Bytes, the file itself is not opened.
FileOfPieces readPieces(llvm::StringRef Path, llvm::StringRef Bytes = "");

/// Gives the bytes of a thin archive's member, which must outlive the result.
using MemberReader =
    llvm::function_ref<llvm::Expected<llvm::StringRef>(llvm::StringRef Path)>;

/// Decompresses nothing, and the pieces point into \p Bytes.
FoundPieces findPieces(llvm::StringRef Bytes, llvm::StringRef Path,
                       MemberReader ReadMember);

} // namespace occ

#endif
