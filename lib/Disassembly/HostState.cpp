#include "Disassembly/HostState.h"

using namespace llvm;
using namespace occ;

Count HostState::read(Count Address, unsigned Size) const {
  uint64_t Value = 0;
  for (unsigned I = 0; I < Size; ++I) {
    auto Byte = Address ? Stack.find(*Address + I) : Stack.end();
    if (Byte == Stack.end())
      return std::nullopt;
    Value |= uint64_t(Byte->second) << (8 * I);
  }
  return Value;
}

void HostState::write(uint64_t Address, unsigned Size, const APInt *Value) {
  for (unsigned I = 0; I < Size; ++I)
    if (Value && 8 * I < Value->getBitWidth())
      Stack[Address + I] = Value->extractBitsAsZExtValue(8, 8 * I);
    else
      Stack.erase(Address + I);
}

template <typename Map, typename Test>
static bool keepShared(Map &Own, const Map &Other, Test IsSame) {
  size_t Before = Own.size();
  for (const auto &[Key, Value] : Map(Own))
    if (auto Theirs = Other.find(Key);
        Theirs == Other.end() || !IsSame(Value, Theirs->second))
      Own.erase(Key);
  return Own.size() != Before;
}

bool HostState::meet(const HostState &Other) {
  bool Lost = keepShared(Registers, Other.Registers,
                         [](const APInt &A, const APInt &B) {
                           return A.getBitWidth() == B.getBitWidth() && A == B;
                         });
  Lost |= keepShared(Stack, Other.Stack, std::equal_to<>());
  Lost |= keepShared(Marks, Other.Marks, std::equal_to<>());
  return Lost;
}
