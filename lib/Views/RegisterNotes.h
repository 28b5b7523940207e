// The notes on where a kernel's registers go.

#ifndef OCC_VIEWS_REGISTERNOTES_H
#define OCC_VIEWS_REGISTERNOTES_H

#include "Views/ExplainNotes.h"

namespace occ {

/// \p K has an explanation. A note's line is 0 if it has none of its own.
std::vector<Note> registerNotes(const Kernel &K);

/// "flux.f90:18", without the folders.
std::string briefPlace(const SourceLine &Where);

/// " here" for a line, " at 0x1a40" for an address, and else nothing.
std::string hereText(const CodePlace &Where);

} // namespace occ

#endif
