#include "Object/AmdMatrix.h"
#include "Object/AmdReferences.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace occ;

/// The number of 32-bit words in the instruction that starts with \p Word, on
/// chips with AGPRs. Stepping by it avoids reading a constant as an opcode.
static unsigned wordsIn(uint32_t Word) {
  constexpr unsigned Literal = 255, SDWA = 249, DPP = 250;
  if (Word >> 31 == 0) {
    // VOP1, VOP2 and VOPC. Four kinds of multiply-add always have a literal.
    bool HasMore = is_contained({Literal, SDWA, DPP}, Word & 0x1ff) ||
                   is_contained({0x17U, 0x18U, 0x24U, 0x25U}, Word >> 25);
    return 1 + HasMore;
  }
  if (Word >> 30 == 3)
    return 2;
  constexpr unsigned FirstSOPK = 0x160, SetRegister = 0x174, SOP1 = 0x17d,
                     SOPC = 0x17e;
  unsigned Kind = Word >> 23;
  bool First = (Word & 0xff) == Literal, Second = (Word >> 8 & 0xff) == Literal;
  if (Kind < FirstSOPK || Kind == SOPC)
    return 1 + (First || Second);
  return 1 + (Kind == SOP1 ? First : Kind == SetRegister);
}

static bool isMatrixInstruction(uint32_t Word) {
  constexpr unsigned VOP3P = 0x1a7, FirstMatrix = 0x2c;
  unsigned Opcode = Word >> 16 & 0x7f;
  // Skip packed arithmetic and AGPR moves, whose opcodes are in the same range.
  return Word >> 23 == VOP3P && Opcode >= FirstMatrix &&
         !is_contained({0x30U, 0x31U, 0x32U, 0x33U, 0x58U, 0x59U}, Opcode);
}

static bool hasMatrixInstruction(ArrayRef<uint8_t> Code) {
  for (size_t At = 0; At + 4 <= Code.size();) {
    uint32_t Word = support::endian::read32le(&Code[At]);
    if (isMatrixInstruction(Word))
      return true;
    At += size_t(4) * wordsIn(Word);
  }
  return false;
}

void occ::findAGPRSpills(const ElfView &View,
                         MutableArrayRef<KernelFacts> Kernels) {
  // A dynamic stack may mean unknown callees, which are assumed to use AGPRs.
  StringMap<KernelFacts *> Open;
  for (KernelFacts &K : Kernels)
    if (K.Resources.AGPRs > 0U && K.Resources.DynamicStack != true)
      Open[K.Symbol] = &K;
  if (Open.empty())
    return;
  auto HasMatrix = [&](const Elf::Sym *Function) {
    return Function->isDefined() && Function->getType() == ELF::STT_FUNC &&
           hasMatrixInstruction(View.contentsOf(*Function, Function->st_size));
  };
  std::vector<const Elf::Sym *> Entries;
  for (const Elf::Sym &Symbol : View.Symbols)
    if (Symbol.st_size && Open.contains(View.nameOf(Symbol)) &&
        !HasMatrix(&Symbol))
      Entries.push_back(&Symbol);
  if (Entries.empty())
    return;
  References Graph = referencesIn(View).value_or(References());
  for (const Elf::Sym *Entry : Entries)
    if (Resources &R = Open[View.nameOf(*Entry)]->Resources;
        none_of(reachedFrom(Entry, Graph), HasMatrix))
      R.AGPRSpills = R.AGPRs;
}
