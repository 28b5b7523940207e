// Watches the GPU back ends at work, in any program that contains them, and
// leaves their output as it is.

#ifndef OCC_CODEGEN_CODEGENHOOK_H
#define OCC_CODEGEN_CODEGENHOOK_H

#include "llvm/ADT/StringRef.h"
#include <memory>

namespace llvm {
class MachineFunction;
class Module;
} // namespace llvm

namespace occ {

struct EmittedCode {
  llvm::StringRef Bytes;
  /// Whether Bytes are assembly or PTX, and not an object file.
  bool IsText = false;
};

/// Sees the code generation of one module.
class CodeGenListener {
public:
  virtual ~CodeGenListener() = default;
  /// Called for each function, once its machine code has been emitted.
  virtual void function(const llvm::MachineFunction &MF) = 0;
  /// Called once the output is complete.
  virtual void finished(const llvm::Module &M, EmittedCode Code) = 0;
};

using ListenerFactory = std::unique_ptr<CodeGenListener> (*)();

/// Call this once, after the targets are initialized. The thread that generates
/// a module's code calls \p Create, which returns null to skip that module.
void hookCodeGeneration(ListenerFactory Create);

} // namespace occ

#endif
