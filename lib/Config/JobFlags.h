// Tells the kinds of clang and flang job apart by their arguments. The loader
// includes this header too, so it must need only the C library.

#ifndef OCC_CONFIG_JOBFLAGS_H
#define OCC_CONFIG_JOBFLAGS_H

#include <cstring>

namespace occ {

struct JobFlags {
  /// Whether this is the compiler proper (-cc1 or -fc1), and not its driver.
  bool IsJob = false;
  bool Offloads = false, IsDevice = false;

  void note(const char *Word) {
    auto Is = [&](const char *Prefix) {
      return strncmp(Word, Prefix, strlen(Prefix)) == 0;
    };
    IsJob |= Is("-cc1") || Is("-fc1");
    Offloads |= Is("-aux-triple") || Is("--offload-targets=") ||
                Is("-fopenmp-targets=") || Is("-fembed-offload-object");
    IsDevice |= Is("-fcuda-is-device") || Is("-fopenmp-is-");
  }

  bool isHostJobOfOffloadCompile() const {
    return IsJob && Offloads && !IsDevice;
  }
};

} // namespace occ

#endif
