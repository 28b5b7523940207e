#include "Object/CubinSpills.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace occ;

static constexpr uint64_t InstructionBytes = 16;

std::optional<CubinSpill> occ::decodeSpill(ArrayRef<uint8_t> Code,
                                           uint64_t Offset) {
  enum : unsigned { LDL = 0x183, LDS = 0x184, STL = 0x187, STS = 0x188 };
  static constexpr unsigned Widths[] = {1, 1, 2, 2, 4, 8, 16, 0};
  if (Offset > Code.size() || Code.size() - Offset < InstructionBytes)
    return std::nullopt;
  unsigned Opcode = support::endian::read16le(&Code[Offset]) & 0x1ff;
  if (!is_contained({LDL, LDS, STL, STS}, Opcode))
    return std::nullopt;
  return CubinSpill{uint32_t(Offset),
                    support::endian::read32le(&Code[Offset + 4]) >> 8,
                    Widths[Code[Offset + 9] >> 1 & 7], Opcode >= STL,
                    Opcode == STS || Opcode == LDS};
}

void occ::addSavedRegisters(ArrayRef<uint8_t> Code, uint64_t Start,
                            uint64_t Size, std::vector<CubinSpill> &Spills) {
  // The offsets in an instruction of the bytes that name its registers.
  constexpr unsigned Loaded = 2, Base = 3, Stored = 4;
  constexpr uint8_t StackPointer = 1;
  DenseSet<uint64_t> Marked;
  for (const CubinSpill &Spill : Spills)
    Marked.insert(Spill.Offset);
  // A save stores a register, and later reloads it from the same stack offset.
  std::map<std::pair<uint32_t, uint8_t>, std::vector<CubinSpill>> Accesses;
  for (uint64_t At = Start; At < Code.size() && At - Start < Size;
       At += InstructionBytes)
    if (std::optional<CubinSpill> Access = decodeSpill(Code, At);
        Access && !Access->InShared && Code[At + Base] == StackPointer &&
        !Marked.contains(At))
      Accesses[{Access->Place, Code[At + (Access->IsStore ? Stored : Loaded)]}]
          .push_back(*Access);
  for (const auto &[Key, Found] : Accesses)
    if (bool IsCallers = Key.second == 2 || Key.second >= 16;
        IsCallers && Found.front().IsStore && !Found.back().IsStore)
      append_range(Spills, Found);
}
