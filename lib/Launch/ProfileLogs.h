// What LIBOMPTARGET_KERNEL_TRACE, LIBOMPTARGET_INFO and CRAY_ACC_DEBUG print.

#ifndef OCC_LAUNCH_PROFILELOGS_H
#define OCC_LAUNCH_PROFILELOGS_H

#include "Launch/Profile.h"

namespace occ {

class ProfileLog {
  /// The launches from LIBOMPTARGET_KERNEL_TRACE are kept apart in Traced,
  /// since LIBOMPTARGET_INFO would print the same launches a second time.
  Profile Traced, Others;

  /// A launch that is being collected from the many lines of CRAY_ACC_DEBUG=3.
  struct CrayLaunch {
    ProfileEntry Entry;
    std::string Name;
  };
  /// Keyed by the text before "ACC:", which tells the ranks apart.
  std::map<std::string, CrayLaunch> Unfinished;

  llvm::Error readCray(llvm::StringRef Rank, llvm::StringRef Text);
  llvm::Error finish(CrayLaunch &L);

public:
  /// Reads one line, and ignores it unless it is about a launch.
  llvm::Error read(llvm::StringRef Line);
  llvm::Expected<Profile> finish();
};

} // namespace occ

#endif
