#include "Source/Compilers.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace occ;

std::string occ::compilerName(StringRef Identification) {
  if (Identification.starts_with("GCC: ("))
    return ("GCC " + Identification.rsplit(") ").second.split(' ').first).str();
  auto [Product, Version] = Identification.trim().split(" version ");
  // Cray Fortran says "Cray clang version 0.0.0.0".
  if (Version.empty() || Version.starts_with("0.0.0"))
    return Product.str();
  // Drop the packager, as in "Debian clang". AMD's and Cray's compilers differ
  // from LLVM's, so they keep their names.
  if (!Product.starts_with("AMD ") && !Product.starts_with("Cray "))
    Product = Product.substr(Product.rfind(' ') + 1);
  return (Product + " " + Version.split(' ').first).str();
}

Producer occ::producerNamed(StringRef Compiler) {
  static constexpr std::pair<StringLiteral, Producer> Products[] = {
      {"Cray", Producer::Cray},
      {"clang", Producer::Clang},
      {"flang", Producer::Flang},
      {"flang-new", Producer::Flang},
      {"GCC", Producer::GCC}};
  Compiler.consume_front("AMD ");
  for (auto [Name, Found] : Products)
    if (Compiler.split(' ').first == Name)
      return Found;
  return Producer::Unknown;
}
