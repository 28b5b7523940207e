// Other kernels for a trial link. Alone in a link, a region's body is inlined
// whatever its size. In a real program it is not, and can need many times the
// registers.

#ifndef OCC_WORKER_LINK_COMPANY_H
#define OCC_WORKER_LINK_COMPANY_H

#include "llvm/IR/Module.h"

namespace occ {

enum class Companion { Combined, Split, Reduction };

/// The type that the link will have for an entry point of the OpenMP runtime;
/// null if it has none.
using EntryTypes = llvm::function_ref<llvm::FunctionType *(llvm::StringRef)>;

/// A module with one small kernel, for the same target as \p Like.
llvm::Expected<std::unique_ptr<llvm::Module>>
makeCompanion(Companion Kind, const llvm::Module &Like, EntryTypes TypeOf);

/// A copy of \p M with other names for its kernels, which can be linked beside
/// it.
std::unique_ptr<llvm::Module> makeTwin(const llvm::Module &M);

/// A kernel that calls each routine of \p Files with arguments that the link
/// cannot know. Without it, the link would fit a routine to the constants that
/// these files pass, and another file may pass others.
std::unique_ptr<llvm::Module>
makeCaller(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Files);

/// Gives the functions of \p To the chip and the features of \p Like's kernels.
/// Functions with other features could not be inlined into each other.
void shareTarget(const llvm::Module &Like, llvm::Module &To);

/// Whether the kernels of \p M are for the OpenMP runtime of LLVM 23 or later,
/// which dropped the last of a kernel's settings.
bool hasShortSettings(const llvm::Module &M);

} // namespace occ

#endif
