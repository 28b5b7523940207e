// The one function that configuring links with.
#include <string>

namespace llvm::sys {
struct DynamicLibrary {
  static void getPermanentLibrary(const char *, std::string * = nullptr);
};
#ifdef DEFINE
void DynamicLibrary::getPermanentLibrary(const char *, std::string *) {}
#endif
} // namespace llvm::sys
