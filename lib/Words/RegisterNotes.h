// The notes on where a kernel's registers go.

#ifndef OCC_WORDS_REGISTERNOTES_H
#define OCC_WORDS_REGISTERNOTES_H

#include "Words/ExplainNotes.h"

namespace occ {

/// \p K must have an explanation. A note without a place has line 0.
std::vector<Note> registerNotes(const Kernel &K);

/// "flux.f90:18", without the folders.
std::string briefPlace(const SourceLine &Where);

/// " here" for a line, " at 0x1a40" for an address, and else nothing.
std::string hereText(const CodePlace &Where);

/// Says what the registers not live at \p P are for: "2 for spilled SGPRs".
std::string restText(const Peak &P);

} // namespace occ

#endif
