// The record of a link. A link can generate code for many modules, in several
// threads, and can take the code of others from ThinLTO's cache.

#ifndef OCC_PLUGIN_LINKRECORD_H
#define OCC_PLUGIN_LINKRECORD_H

#include "Analysis/Analyze.h"
#include "Record/RecordsFolder.h"
#include "llvm/Support/FileSystem.h"
#include <mutex>

namespace occ {

class LinkRecord {
  std::mutex Lock;
  FactSet SoFar;
  AnalysisOptions How;
  RecordKey Key;
  BuildStep Step;
  /// The status of the linker's output file before this link wrote it.
  llvm::sys::fs::file_status OldOutput;

  void start();
  void write();

public:
  /// Adds one module's facts, which may be none, and writes the record again.
  void add(const FactSet &Facts, const AnalysisOptions &Options);

  /// Reports the kernels that came from ThinLTO's cache. It reads them from the
  /// linker's output, so call it after the linker has written that file.
  void addCachedKernels();
};

} // namespace occ

#endif
