// Takes a demangled C++ name apart. It works on the text, because a record may
// hold a name without its symbol.

#ifndef OCC_SOURCE_CXXNAMES_H
#define OCC_SOURCE_CXXNAMES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace occ {

/// What stands between two "::", such as `Policy<double, 4> const*`.
struct NamePart {
  llvm::StringRef Text;
  /// For `Policy<double, 4> const*`, Word is "Policy" and Tail is " const*".
  llvm::StringRef Word = {}, Tail = {};
  /// Arguments is the text inside <...>, and Parameters the text inside (...).
  std::optional<llvm::StringRef> Arguments = {}, Parameters = {};

  /// A lambda's number in its function, from 0; absent if this is no lambda.
  std::optional<unsigned> lambdaNumber() const;
};

/// Splits \p Name at each "::" outside brackets, into at least one part. Drops
/// a function's return type and a constant's cast.
llvm::SmallVector<NamePart, 4> partsOf(llvm::StringRef Name);

/// Splits a list of arguments or parameters at the commas outside brackets.
llvm::SmallVector<llvm::StringRef, 8> itemsOf(llvm::StringRef List);

/// Code that descends into a name stops at this depth.
inline constexpr unsigned DeepestName = 24;

/// The user's lambda or functor that a wrapper such as Kokkos runs as a kernel.
struct Body {
  /// The whole type, as the kernel's name spells it.
  llvm::StringRef Type;
  llvm::SmallVector<NamePart, 4> Parts;

  bool isLambda() const {
    return Parts.size() > 1 && Parts.back().lambdaNumber();
  }
  /// The name of the function that holds the lambda, or of the functor's class.
  llvm::StringRef owner() const {
    return Parts[Parts.size() - (isLambda() ? 2 : 1)].Word;
  }
  /// The owner's class or namespace; empty if it has none with a name.
  llvm::StringRef scope() const;

  /// "Solver::step::lambda#2", or the functor's name.
  std::string name() const;
  /// Whether \p Symbol is the body's operator().
  bool isCalledAs(llvm::StringRef Symbol) const;
};

/// Finds the lambda or functor among a kernel's template arguments. A class may
/// be mere data, so it counts only in a known wrapper, or with \p AnyClass.
std::optional<Body> bodyOf(llvm::StringRef Kernel, bool AnyClass = false);

/// A name with some numbers taken out, and those numbers in order.
struct NamePattern {
  std::string Text;
  llvm::SmallVector<uint64_t, 2> Numbers;
};

/// Takes out the lambdas' numbers.
NamePattern withoutLambdaNumbers(llvm::StringRef Name);

/// Takes out the template arguments that are numbers, true or false.
NamePattern withoutConstants(llvm::StringRef Name);

} // namespace occ

#endif
