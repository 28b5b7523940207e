// The one reader of command lines in /proc. The loader uses it too, so it needs
// nothing but the C library.

#ifndef OCC_PLUGIN_PROCESSWORDS_H
#define OCC_PLUGIN_PROCESSWORDS_H

#include "Config/JobFlags.h"
#include <cstdio>
#include <cstdlib>

namespace occ {

/// Calls \p Visit with each word of a command line. \p Process is "self" or a
/// number.
template <typename Visitor>
void forEachWordOf(const char *Process, Visitor Visit) {
  char Path[64];
  snprintf(Path, sizeof(Path), "/proc/%s/cmdline", Process);
  FILE *File = fopen(Path, "re");
  if (!File)
    return;
  char *Word = nullptr;
  size_t Capacity = 0;
  while (getdelim(&Word, &Capacity, '\0', File) > 0)
    Visit(static_cast<const char *>(Word));
  free(Word);
  fclose(File);
}

/// Every compile asks this, so it reads nothing but its own command line.
inline bool isHostJobOfOffloadCompile() {
  JobFlags Flags;
  forEachWordOf("self", [&](const char *Word) { Flags.note(Word); });
  return Flags.isHostJobOfOffloadCompile();
}

} // namespace occ

#endif
