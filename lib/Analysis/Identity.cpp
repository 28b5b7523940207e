#include "Analysis/Identity.h"
#include "Source/Names.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Path.h"
#include <numeric>

using namespace llvm;
using namespace occ;

IdParts occ::splitId(StringRef Id) {
  IdParts Parts;
  auto [Head, Number] = Id.rsplit('#');
  if (!Number.getAsInteger(10, Parts.Ordinal))
    Id = Head;
  std::tie(Parts.Stem, Parts.File) = Id.split('@');
  return Parts;
}

std::string occ::joinId(const IdParts &Parts) {
  std::string Id = Parts.Stem.str();
  if (!Parts.File.empty())
    Id += ("@" + Parts.File).str();
  if (Parts.Ordinal)
    Id += "#" + std::to_string(Parts.Ordinal);
  return Id;
}

void occ::identify(MutableArrayRef<Kernel> Kernels) {
  std::vector<DecodedSymbol> Decoded;
  Decoded.reserve(Kernels.size());
  for (const Kernel &K : Kernels)
    Decoded.push_back(decodeSymbol(K.Symbol, K.Origin));

  auto Routine = [&](size_t I) {
    return std::tie(Decoded[I].Stem, Decoded[I].FileId, Kernels[I].Target.Arch);
  };
  auto Place = [&](size_t I) {
    return std::tuple_cat(Routine(I),
                          std::tie(Decoded[I].Line, Decoded[I].Ordinal));
  };
  std::vector<size_t> Order(Kernels.size());
  std::iota(Order.begin(), Order.end(), 0);
  stable_sort(Order, [&](size_t A, size_t B) { return Place(A) < Place(B); });

  unsigned Ordinal = 0;
  for (auto [Position, I] : enumerate(Order)) {
    const DecodedSymbol &D = Decoded[I];
    Kernel &K = Kernels[I];
    bool Continues = Position && Routine(Order[Position - 1]) == Routine(I);
    Ordinal = Continues ? Ordinal + 1 : 1;
    K.Name = K.Variant.empty() ? D.Name : D.Name + " (" + K.Variant + ")";
    // A line that is already known outranks the line that the symbol encodes.
    if (!K.Where.Line)
      K.Where.Line = D.Line;
    K.Id = joinId({D.Stem, D.IsLocal ? sys::path::filename(K.Where.File) : "",
                   D.isRegion() ? Ordinal : 0});
  }
}
