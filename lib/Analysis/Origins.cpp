#include "Analysis/Origins.h"
#include "Source/Compilers.h"
#include "Source/Languages.h"
#include "Source/Names.h"

using namespace occ;

Origin occ::findOrigin(const Kernel &K) {
  Origin Seen = K.Origin;
  if (Producer Named = producerNamed(K.Compiler); Named != Producer::Unknown)
    Seen.Producer = Named;
  Seen.fillFrom(originOfFile(K.Where.File));

  // nvfortran names the region at line 27 of stencil "stencil_27_gpu", but a
  // user can pick that name too. Assume a region only if nothing else is known.
  DecodedSymbol D = decodeSymbol(K.Symbol);
  if (D.Scheme == Scheme::PGIOpenACC &&
      (!K.Target.isNvidia() || Seen.Model != Model::Unknown ||
       Seen.Producer != Producer::Unknown))
    D = decodeSymbol(K.Symbol, Origin());

  // The symbol goes first, because it belongs to this kernel alone. The other
  // signs may describe another file of the program.
  Origin Found = D.Origin;
  if (D.isRegion())
    Seen.Model = Model::Unknown;
  Found.fillFrom(Seen);
  if (Found.Language == Language::Unknown && D.EndsInUnderscore)
    Found.Language = Language::Fortran;

  // A linked program may name another file's compiler, so trust the language.
  if (Found.Producer == Producer::Clang && Found.Language == Language::Fortran)
    Found.Producer = Producer::Flang;
  else if (Found.Producer == Producer::Flang &&
           Found.Language != Language::Fortran &&
           Found.Language != Language::Unknown)
    Found.Producer = Producer::Clang;
  // One source can be compiled as CUDA or as HIP, so the target decides.
  if (Found.Model == Model::CUDA || Found.Model == Model::HIP)
    Found.Model = K.Target.isNvidia() ? Model::CUDA : Model::HIP;
  return Found;
}
