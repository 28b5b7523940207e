// A kernel's explanation in words.

#ifndef OCC_WORDS_EXPLAINNOTES_H
#define OCC_WORDS_EXPLAINNOTES_H

#include "Kernel/Kernel.h"

namespace occ {

struct Note {
  /// The note's place, or the kernel's if the note has none of its own.
  SourceLine Where;
  std::string Text;
};

/// What the explanation of \p K lacks, and how to get it.
std::vector<std::string> hintTexts(const Kernel &K);

/// Returns the explanation's main notes, or all if the user has asked for all.
std::vector<Note> explainNotes(const Kernel &K);

/// Returns the notes on failing launches, then the causes, then explainNotes().
std::vector<Note> notesAbout(const Kernel &K);

} // namespace occ

#endif
