#include "Hardware/Triples.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace occ;

std::string occ::chipOfTriple(StringRef Triple) {
  StringRef Version = Triple.split('-').first;
  if (!Version.consume_front("amdgpu") || Version.empty())
    return "";
  auto [Major, Minor] = Version.split('.');
  if (Minor.size() > 1)
    return ("gfx" + Major + Minor).str();
  if (!Minor.empty())
    return ("gfx" + Major + "-" + Minor + "-generic").str();
  // These families have no generic target, so LLVM takes their first chip.
  if (Major == "6" || Major == "7")
    return ("gfx" + Major + "00").str();
  return Major == "8" ? "gfx801" : ("gfx" + Major + "-generic").str();
}
