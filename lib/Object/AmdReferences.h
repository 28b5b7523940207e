// Which function of an AMD code object refers to which other, or to an
// undefined symbol.

#ifndef OCC_OBJECT_AMDREFERENCES_H
#define OCC_OBJECT_AMDREFERENCES_H

#include "Object/ElfView.h"
#include <map>
#include <set>

namespace occ {

using References = std::map<const Elf::Sym *, std::set<const Elf::Sym *>>;

/// \p View has its sections and symbols. The result is absent for a linked file
/// that has been stripped of its functions' symbols.
std::optional<References> referencesIn(const ElfView &View);

/// \p From, and all that it leads to.
std::set<const Elf::Sym *> reachedFrom(const Elf::Sym *From,
                                       const References &Graph);

} // namespace occ

#endif
