// How an experiment differs from the build that the user has.

#ifndef OCC_TRIAL_VARIATION_H
#define OCC_TRIAL_VARIATION_H

#include <string>
#include <vector>

namespace occ {

struct Variation {
  /// For the step that generates the code.
  std::vector<std::string> LLVMOptions = {};
  /// The inputs that are compiled with flang's flags for oversubscription.
  std::vector<std::string> Oversubscribed = {};
  /// Whether to link only the likeliest program. That serves a search, but is
  /// too hopeful for a promise.
  bool IsQuick = false;
  /// Whether inputs that have a main program are all of that program.
  bool IsWholeProgram = false;

  bool empty() const { return LLVMOptions.empty() && Oversubscribed.empty(); }
};

} // namespace occ

#endif
