// Which function of an AMD code object refers to which other, or to an
// undefined symbol.

#ifndef OCC_OBJECT_AMDREFERENCES_H
#define OCC_OBJECT_AMDREFERENCES_H

#include "Object/ElfView.h"
#include <map>
#include <set>

namespace occ {

using References = std::map<const Elf::Sym *, std::set<const Elf::Sym *>>;

bool isStripped(const ElfView &View);

/// \p View has its sections and symbols. In a linked file, a few references may
/// be false. The result is absent for a linked file
/// that has been stripped of its functions' symbols.
std::optional<References> referencesIn(const ElfView &View);

/// In a linked file: the functions by their addresses, and the symbols that
/// have a place in the global offset table by that place.
std::map<uint64_t, const Elf::Sym *> targetsIn(const ElfView &View);

/// \p From, and all that it leads to.
std::set<const Elf::Sym *> reachedFrom(const Elf::Sym *From,
                                       const References &Graph);

} // namespace occ

#endif
