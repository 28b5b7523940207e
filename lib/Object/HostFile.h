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
  /// The whole ELF file that contains the piece; empty if there is none.
  llvm::StringRef HostBytes = {};
  /// The kernels for which the host's symbols show a CUDA or HIP launch stub.
  /// Null if the file has no stubs.
  std::shared_ptr<const llvm::DenseSet<llvm::StringRef>> Launched = nullptr;
  /// The launches in GCC's table, by kernel symbol. Null without a table.
  std::shared_ptr<const llvm::StringMap<LaunchSite>> Launches = nullptr;
};

struct FoundPieces {
  std::vector<Piece> Pieces;
  /// The whole ELF files whose symbols show that they launch kernels.
  std::vector<Piece> Launchers;
  /// Each error names its file. A bad archive member does not hide the others.
  std::vector<std::string> Errors;
  /// The reason to give the user if there are no pieces.
  llvm::StringRef WhyNone;

  /// A digest of all that can change a kernel's numbers: the device code, and
  /// the host code that launches kernels. It is empty if there is neither.
  std::string digest() const;
};

/// A file that has been mapped into memory, with the pieces in it.
struct FileOfPieces : FoundPieces {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
};

/// If \p Bytes are given, they are the file's content and it is not opened.
FileOfPieces readPieces(llvm::StringRef Path, llvm::StringRef Bytes = "");

/// Reads a thin archive's member. The bytes must outlive the pieces in them.
using MemberReader =
    llvm::function_ref<llvm::Expected<llvm::StringRef>(llvm::StringRef Path)>;

/// Decompresses nothing, and the pieces point into \p Bytes.
FoundPieces findPieces(llvm::StringRef Bytes, llvm::StringRef Path,
                       MemberReader ReadMember);

} // namespace occ

#endif
