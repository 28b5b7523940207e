// Shorter spellings of the names of one routine's instances.

#ifndef OCC_SOURCE_NAMEFORMS_H
#define OCC_SOURCE_NAMEFORMS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <string>
#include <vector>

namespace occ {

/// A name in full; without scopes; with only the arguments in which its family
/// differs; and with only as many of those as tell it apart.
using NameForms = std::array<std::string, 4>;

/// Names are of one family if this is the same: the routine without scopes and
/// arguments, after any lambda or functor that it runs.
std::string familyOf(llvm::StringRef Name);

/// The forms of each of \p Names, which are all different and of one family.
std::vector<NameForms> formsOf(llvm::ArrayRef<llvm::StringRef> Names);

} // namespace occ

#endif
