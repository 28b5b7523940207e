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

  // A user can call a kernel stencil_27_gpu. That is nvfortran's region at line
  // 27 of stencil only if nothing else is known about it.
  DecodedSymbol D = decodeSymbol(K.Symbol);
  if (D.Scheme == Scheme::PGIOpenACC &&
      (!K.Target.isNvidia() || Seen.Model != Model::Unknown ||
       Seen.Producer != Producer::Unknown))
    D = decodeSymbol(K.Symbol, Origin());

  // The symbol is this kernel's own. The rest may be about another file of the
  // program.
  Origin Found = D.Origin;
  if (D.isRegion())
    Seen.Model = Model::Unknown;
  Found.fillFrom(Seen);
  if (Found.Language == Language::Unknown && D.EndsInUnderscore)
    Found.Language = Language::Fortran;

  // A linked program names only one of its compilers first.
  if (Found.Producer == Producer::Clang && Found.Language == Language::Fortran)
    Found.Producer = Producer::Flang;
  else if (Found.Producer == Producer::Flang &&
           Found.Language != Language::Fortran &&
           Found.Language != Language::Unknown)
    Found.Producer = Producer::Clang;
  // The same source is compiled as CUDA and as HIP, whatever its name.
  if (Found.Model == Model::CUDA || Found.Model == Model::HIP)
    Found.Model = K.Target.isNvidia() ? Model::CUDA : Model::HIP;
  return Found;
}
