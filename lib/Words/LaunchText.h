// Words for a kernel's launches, and for what they cost in a run.

#ifndef OCC_WORDS_LAUNCHTEXT_H
#define OCC_WORDS_LAUNCHTEXT_H

#include "Words/ExplainNotes.h"

namespace occ {

/// The clauses that say which launch the occupancy is for, if that is unclear.
std::vector<std::string> launchCaveats(const Kernel &K);

/// Returns why the kernel cannot launch; empty if it can.
std::string whyNoLaunch(const Kernel &K);

/// "cannot launch at block size 1024: WHY".
std::string noLaunchText(const Kernel &K);

/// A note at each launch in the host's code that cannot start.
std::vector<Note> failingLaunches(const Kernel &K);

/// "42% of kernel time in 100 calls" and the like; empty without a profile.
std::string profileText(const Kernel &K);

// These table cells are empty if no profile gives the value.
std::string shareCell(const Kernel &K);
std::string callsCell(const Kernel &K);
std::string achievedCell(const Kernel &K);

/// Returns "k.hip:12: 1000 blocks of 64 threads, 25%" for each known launch.
std::vector<std::string> launchLines(const Kernel &K);

} // namespace occ

#endif
