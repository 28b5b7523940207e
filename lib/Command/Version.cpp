#include "Command/Version.h"
#include "Kernel/Record.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

StringRef occ::releaseVersion() { return OCC_REMARKS_VERSION; }

std::string occ::versionText() {
  std::string Self = sys::fs::getMainExecutable("occ-remarks", nullptr);
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Self));
  std::vector<std::string> Builds;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Prefix + "/lib/occ-remarks", Status),
       End;
       !Status && Entry != End; Entry.increment(Status))
    if (sys::fs::exists(Entry->path() + "/plugin.so"))
      Builds.push_back(printable(sys::path::filename(Entry->path())));
  sort(Builds);
  return ("occ-remarks " + releaseVersion() +
          "\nbuilt with LLVM " LLVM_VERSION_STRING "\nrecord format " +
          Twine(RecordFormatVersion) + "\nplugin builds in " +
          printable(Prefix) + ": " +
          (Builds.empty() ? "none" : join(Builds, ", ")) + "\n")
      .str();
}
