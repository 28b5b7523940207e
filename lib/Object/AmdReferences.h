// Finds the symbols that each function of an AMD code object refers to.

#ifndef OCC_OBJECT_AMDREFERENCES_H
#define OCC_OBJECT_AMDREFERENCES_H

#include "Object/ElfView.h"
#include <map>
#include <set>

namespace occ {

using References = std::map<const Elf::Sym *, std::set<const Elf::Sym *>>;

bool isStripped(const ElfView &View);

/// \p View must have read its sections and symbols. For a linked file, a few
/// references may be false, and the result is absent if the file is stripped.
std::optional<References> referencesIn(const ElfView &View);

/// Maps addresses in a linked file to symbols: each function's start to that
/// function, and each global offset table entry to the symbol that it holds.
std::map<uint64_t, const Elf::Sym *> targetsIn(const ElfView &View);

/// \p From and every symbol that it refers to, directly or indirectly.
std::set<const Elf::Sym *> reachedFrom(const Elf::Sym *From,
                                       const References &Graph);

} // namespace occ

#endif
