// A kernel's explanation in words.

#ifndef OCC_WORDS_EXPLAINNOTES_H
#define OCC_WORDS_EXPLAINNOTES_H

#include "Kernel/Kernel.h"

namespace occ {

struct Note {
  /// The kernel's own place, where the note has none.
  SourceLine Where;
  std::string Text;
};

/// What the explanation of \p K lacks, and how to get it.
std::vector<std::string> hintTexts(const Kernel &K);

/// The few notes that matter most, unless the user has asked for all.
std::vector<Note> explainNotes(const Kernel &K);

/// The launches that cannot start, the causes, and then those notes.
std::vector<Note> notesAbout(const Kernel &K);

} // namespace occ

#endif
