// What a file says about the compiler that made it.

#ifndef OCC_SOURCE_COMPILERS_H
#define OCC_SOURCE_COMPILERS_H

#include "Kernel/Origin.h"
#include <string>

namespace occ {

/// "flang 22.1.8" for "Debian flang version 22.1.8 (1~deb12u1)".
std::string compilerName(llvm::StringRef Identification);

/// \p Compiler is a result of compilerName.
Producer producerNamed(llvm::StringRef Compiler);

} // namespace occ

#endif
