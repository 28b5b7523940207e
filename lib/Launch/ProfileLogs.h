// What LIBOMPTARGET_KERNEL_TRACE, LIBOMPTARGET_INFO and CRAY_ACC_DEBUG print.

#ifndef OCC_LAUNCH_PROFILELOGS_H
#define OCC_LAUNCH_PROFILELOGS_H

#include "Launch/Profile.h"

namespace occ {

class ProfileLog {
  /// Both of libomptarget's switches can be on. They then print each launch
  /// twice.
  Profile Traced, Others;

  /// CRAY_ACC_DEBUG=3 has many lines for a launch.
  struct CrayLaunch {
    ProfileEntry Entry;
    std::string Name;
  };
  /// By the text before "ACC:", which tells the ranks apart.
  std::map<std::string, CrayLaunch> Unfinished;

  llvm::Error readCray(llvm::StringRef Rank, llvm::StringRef Text);
  llvm::Error finish(CrayLaunch &L);

public:
  /// Passes over any line that is not about a launch.
  llvm::Error read(llvm::StringRef Line);
  llvm::Expected<Profile> finish();
};

} // namespace occ

#endif
