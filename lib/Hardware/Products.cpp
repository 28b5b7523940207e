#include "Hardware/Products.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

ArrayRef<Product> occ::products() {
  static constexpr Product Products[] = {
      {"MI25", "gfx900"},      {"MI50", "gfx906"},   {"MI60", "gfx906"},
      {"MI100", "gfx908"},     {"MI210", "gfx90a"},  {"MI250", "gfx90a"},
      {"MI250X", "gfx90a"},    {"MI300A", "gfx942"}, {"MI300X", "gfx942"},
      {"MI325X", "gfx942"},    {"MI350X", "gfx950"}, {"MI355X", "gfx950"},
      {"W6800", "gfx1030"},    {"W7900", "gfx1100"}, {"RX7900XTX", "gfx1100"},
      {"RX9070XT", "gfx1201"}, {"P100", "sm_60"},    {"V100", "sm_70"},
      {"T4", "sm_75"},         {"A30", "sm_80"},     {"A100", "sm_80"},
      {"A10", "sm_86"},        {"A40", "sm_86"},     {"RTX3090", "sm_86"},
      {"L4", "sm_89"},         {"L40", "sm_89"},     {"L40S", "sm_89"},
      {"RTX4090", "sm_89"},    {"H100", "sm_90"},    {"H200", "sm_90"},
      {"GH200", "sm_90"},      {"B200", "sm_100"},   {"GB200", "sm_100"},
      {"B300", "sm_103"},      {"GB300", "sm_103"},  {"RTX5090", "sm_120"},
  };
  return Products;
}

const Product *occ::findProduct(StringRef Name) {
  std::string Letters;
  copy_if(Name, std::back_inserter(Letters), isAlnum);
  StringRef Model = Letters;
  for (StringRef Brand :
       {"AMD", "Instinct", "Radeon", "Pro", "NVIDIA", "Tesla", "GeForce"})
    Model.consume_front_insensitive(Brand);
  const Product *Found = find_if(products(), [&](const Product &P) {
    return Model.equals_insensitive(P.Name);
  });
  return Found == products().end() ? nullptr : Found;
}

std::string occ::archNamed(StringRef Name) {
  const Product *P = findProduct(Name);
  return P ? P->Arch.str() : Name.lower();
}
