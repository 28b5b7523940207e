#include "Load/FinalImages.h"
#include "Object/AmdCodeObject.h"
#include "Object/Cubin.h"
#include "Object/CubinFile.h"

using namespace llvm;
using namespace occ;

bool occ::isFinal(const DeviceImage &Image) {
  return Image.Kind == Format::AmdCodeObject ||
         (Image.Kind == Format::Cubin && !isRelocatableCubin(Image.Bytes));
}

Expected<FactList> occ::readFinal(const DeviceImage &Image) {
  return (Image.Kind == Format::Cubin ? readCubin : readAmdCodeObject)(
      Image.Bytes, Evidence::Binary);
}

void occ::forEachFinalImage(ArrayRef<Piece> Pieces,
                            function_ref<bool(const FactList &)> Visit) {
  for (const Piece &Part : Pieces)
    if (std::optional<Unpacked> Inside =
            expectedToOptional(unpack(Part.Bytes, "")))
      for (const DeviceImage &Image :
           make_filter_range(Inside->Images, isFinal))
        if (auto Facts = expectedToOptional(readFinal(Image));
            Facts && !Facts->empty() && !Visit(*Facts))
          return;
}
