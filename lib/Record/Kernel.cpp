#include "Record/Kernel.h"
#include <tuple>

bool occ::inSourceOrder(const Kernel &A, const Kernel &B) {
  auto Key = [](const Kernel &K) {
    return std::tie(K.Where.File, K.Where.Line, K.Name, K.Symbol, K.Target.Arch,
                    K.Id);
  };
  return Key(A) < Key(B);
}
