// The user's names for the memory that IR refers to.

#ifndef OCC_EXPLAIN_VARIABLES_H
#define OCC_EXPLAIN_VARIABLES_H

#include "Kernel/Explanation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class DILocalVariable;
class Function;
class GlobalValue;
class MDNode;
class Value;
} // namespace llvm

namespace occ {

bool isAddressCast(const llvm::Value &V);

bool isUsersVariable(const llvm::DILocalVariable &Variable);

/// Whether debug info describes \p Variable through a Fortran array descriptor.
bool hasDescriptor(const llvm::DILocalVariable &Variable);

/// Whether flang's alias tag says that an access is to an array descriptor.
bool isDescriptorTag(const llvm::MDNode *Tag);

CallSite declarationOf(const llvm::DILocalVariable &Variable);

/// The variables that one function's debug info points to.
class VariableNames {
  llvm::DenseMap<const llvm::Value *, const llvm::DILocalVariable *> Declared,
      Pointers;

public:
  explicit VariableNames(const llvm::Function &F);

  /// The variable that is kept in \p Object; null if none is known.
  const llvm::DILocalVariable *keptIn(const llvm::Value *Object) const {
    return Declared.lookup(Object);
  }

  /// The name of the variable that a load or store accesses, from its address
  /// and its alias tag; empty if it is not known. Either argument may be null.
  std::string accessed(const llvm::Value *Address,
                       const llvm::MDNode *Tag) const;
};

/// Names each unnamed part after the arrays of the same size that \p Functions
/// declare. This helps where debug info has lost an array's address. Each part
/// holds \p Copies copies of its array.
void nameBySize(llvm::ArrayRef<MemoryPart *> Parts,
                llvm::ArrayRef<const llvm::GlobalValue *> Functions,
                uint64_t Copies = 1);

} // namespace occ

#endif
