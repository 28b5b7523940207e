#include "Source/LibraryFiles.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace occ;

bool occ::isInLibraryTree(StringRef Path) {
  // Each is a run of whole folder names.
  static constexpr StringLiteral Trees[] = {
      // Headers.
      "/lib/clang/", "/lib64/clang/", "/include/c++/",
      "/include/hip/amd_detail/", "/include/hip/nvidia_detail/",
      "/include/crt/", "/cuda/include/", "/sysroot/usr/include/",
      // The sources of runtimes that were built with debug info.
      "/openmp/device/src/", "/openmp/device/include/", "/DeviceRTL/src/",
      "/DeviceRTL/include/", "/amd/device-libs/", "/flang-rt/lib/",
      "/flang-rt/include/"};
  return Path.starts_with("/usr/include/") ||
         Path.rsplit("/include/hip/").second.starts_with("hip_") ||
         any_of(Trees, [&](StringRef Tree) { return Path.contains(Tree); });
}
