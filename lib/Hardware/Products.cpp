#include "Hardware/Products.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

ArrayRef<Product> occ::products() {
  static constexpr Product Products[] = {
      {"MI25", "gfx900", 64},
      {"MI50", "gfx906", 60},
      {"MI60", "gfx906", 64},
      {"MI100", "gfx908", 120},
      {"MI210", "gfx90a", 104},
      {"MI250", "gfx90a", 104},
      {"MI250X", "gfx90a", 110},
      {"MI300A", "gfx942", 228},
      {"MI300X", "gfx942", 304},
      {"MI325X", "gfx942", 304},
      {"MI350X", "gfx950", 256},
      {"MI355X", "gfx950", 256},
      {"W6800", "gfx1030", 60},
      {"W7900", "gfx1100", 96},
      {"RX7900XTX", "gfx1100", 96},
      {"RX9070XT", "gfx1201", 64},
      {"P100", "sm_60", 56},
      {"V100", "sm_70", 80},
      {"T4", "sm_75", 40},
      {"A30", "sm_80"},
      {"A100", "sm_80", 108},
      {"A10", "sm_86"},
      {"A40", "sm_86", 84},
      {"RTX3090", "sm_86", 82},
      {"L4", "sm_89", 58},
      {"L40", "sm_89", 142},
      {"L40S", "sm_89"},
      {"RTX4090", "sm_89", 128},
      {"H100", "sm_90", 132},
      {"H100-PCIe", "sm_90", 114},
      {"H200", "sm_90", 132},
      {"GH200", "sm_90", 132},
      {"B200", "sm_100"},
      {"GB200", "sm_100"},
      {"B300", "sm_103"},
      {"GB300", "sm_103"},
      {"RTX5090", "sm_120", 170},
  };
  return Products;
}

static std::string lettersOf(StringRef Name) {
  std::string Letters;
  copy_if(Name, std::back_inserter(Letters), isAlnum);
  return Letters;
}

const Product *occ::findProduct(StringRef Name) {
  std::string Letters = lettersOf(Name);
  StringRef Model = Letters;
  for (StringRef Brand :
       {"AMD", "Instinct", "Radeon", "Pro", "NVIDIA", "Tesla", "GeForce"})
    Model.consume_front_insensitive(Brand);
  const Product *Found = find_if(products(), [&](const Product &P) {
    return Model.equals_insensitive(lettersOf(P.Name));
  });
  return Found == products().end() ? nullptr : Found;
}

std::string occ::archNamed(StringRef Name) {
  const Product *P = findProduct(Name);
  return P ? P->Arch.str() : Name.lower();
}
