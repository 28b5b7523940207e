// Shorter spellings of the names of one routine's instances.

#ifndef OCC_SOURCE_NAMEFORMS_H
#define OCC_SOURCE_NAMEFORMS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <string>
#include <vector>

namespace occ {

/// Four spellings of a name: in full; without scopes; with only the arguments
/// that vary in its family; and with only the arguments that make it unique.
using NameForms = std::array<std::string, 4>;

/// Returns the key that a family of names shares: the routine without scopes
/// and arguments, led by the name of any lambda or functor that it runs.
std::string familyOf(llvm::StringRef Name);

/// Returns the forms of each name. \p Names must be distinct and of one family.
std::vector<NameForms> formsOf(llvm::ArrayRef<llvm::StringRef> Names);

} // namespace occ

#endif
