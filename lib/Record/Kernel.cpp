#include "Record/Kernel.h"
#include <tuple>

bool occ::inSourceOrder(const Kernel &A, const Kernel &B) {
  auto Key = [](const Kernel &K) {
    return std::tie(K.Where.File, K.Where.Line, K.Name, K.Symbol, K.Target.Arch,
                    K.Id);
  };
  return Key(A) < Key(B);
}

occ::Resources occ::Kernel::withWorstSpills() const {
  occ::Resources Worst = Resources;
  for (const Alternative &Other : Alternatives) {
    for (Count occ::Resources::*Member :
         {&Resources::ScratchBytes, &Resources::VGPRSpills,
          &Resources::SGPRSpills, &Resources::CalleeSpillStores})
      if (Worst.*Member)
        Worst.*Member = std::max(Worst.*Member, Other.Resources.*Member);
    Worst.DynamicStack =
        std::max(Worst.DynamicStack, Other.Resources.DynamicStack);
  }
  return Worst;
}
