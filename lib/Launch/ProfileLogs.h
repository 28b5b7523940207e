// What LIBOMPTARGET_KERNEL_TRACE, LIBOMPTARGET_INFO and CRAY_ACC_DEBUG print.

#ifndef OCC_LAUNCH_PROFILELOGS_H
#define OCC_LAUNCH_PROFILELOGS_H

#include "Launch/Profile.h"

namespace occ {

class ProfileLog {
  /// Kernel trace lines are kept apart from the others, because libomptarget
  /// prints each launch twice if both of its variables are set.
  Profile Traced, Others;

  /// CRAY_ACC_DEBUG=3 has many lines for a launch.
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
