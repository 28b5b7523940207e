// The one reader of command lines in /proc. The loader uses it too, so it needs
// nothing but the C library.

#ifndef OCC_PLUGIN_PROCESSWORDS_H
#define OCC_PLUGIN_PROCESSWORDS_H

#include "Config/JobFlags.h"
#include <cstdio>
#include <cstdlib>

namespace occ {

/// Calls \p Visit with each command line word of \p Process, "self" or a PID.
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

/// Reads only this process's command line, because every compile calls it.
inline bool isHostJobOfOffloadCompile() {
  JobFlags Flags;
  forEachWordOf("self", [&](const char *Word) { Flags.note(Word); });
  return Flags.isHostJobOfOffloadCompile();
}

} // namespace occ

#endif
