#include "Source/Names.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;
using namespace occ;

/// flang writes _Q, then lower-case names, each after a capital tag: M module,
/// S submodule, F containing procedure, B block, P procedure, E entity.
static std::string fortranName(StringRef Symbol) {
  if (Symbol == "_QQmain")
    return "main";
  StringRef Rest = Symbol.drop_front(2);
  SmallVector<StringRef> Parts;
  while (!Rest.empty() && StringRef("MSFPBE").contains(Rest.front())) {
    char Tag = Rest.front();
    StringRef Part = Rest.drop_front().take_until(isUpper);
    Rest = Rest.drop_front(1 + Part.size());
    if (Tag == 'F' && Part.empty())
      Parts.push_back("main");
    else if (Tag != 'B' && Tag != 'S')
      Parts.push_back(Part);
  }
  return Rest.empty() && !Parts.empty() ? join(Parts, "::") : Symbol.str();
}

/// Demangles \p Symbol and returns the text from \p Print; absent on failure.
static std::optional<std::string>
demangled(StringRef Symbol,
          function_ref<char *(const ItaniumPartialDemangler &)> Print) {
  // Limit the length, since the demangler recurses. Real symbols are shorter.
  constexpr size_t LongestSymbol = 16384;
  if (Symbol.size() > LongestSymbol)
    return std::nullopt;
  // Past a dot come suffixes such as ".intern.HASH" and ".internalized".
  std::string Mangled = Symbol.split('.').first.str();
  ItaniumPartialDemangler Demangler;
  char *Text =
      Demangler.partialDemangle(Mangled.c_str()) ? nullptr : Print(Demangler);
  if (!Text)
    return std::nullopt;
  std::string Result = Text;
  std::free(Text);
  return Result;
}

static std::string cxxName(StringRef Symbol) {
  auto Print = [](const ItaniumPartialDemangler &D) {
    return D.isFunction() ? D.getFunctionName(nullptr, nullptr)
                          : D.finishDemangle(nullptr, nullptr);
  };
  return demangled(Symbol, Print).value_or(Symbol.str());
}

std::string occ::readableName(StringRef Symbol) {
  if (Symbol.starts_with("_Q"))
    return fortranName(Symbol.split('.').first);
  if (Symbol.starts_with("_Z"))
    return cxxName(Symbol);
  return Symbol.str();
}

StringRef occ::unqualified(StringRef Name) {
  size_t Colons = Name.take_front(Name.find('<')).rfind("::");
  return Colons == StringRef::npos ? Name : Name.drop_front(Colons + 2);
}

/// Removes \p Marker and the number after it from the end of \p Text.
static bool consumeTrailing(StringRef &Text, StringRef Marker,
                            unsigned &Number) {
  StringRef Head = Text.rtrim("0123456789");
  if (!Head.ends_with(Marker) ||
      Text.drop_front(Head.size()).getAsInteger(10, Number))
    return false;
  Text = Head.drop_back(Marker.size());
  return true;
}

static bool isLocal(StringRef Symbol) {
  if (!Symbol.starts_with("_Z"))
    return false;
  if (Symbol.starts_with("_ZL") || Symbol.contains("_GLOBAL__N_"))
    return true;
  if (!Symbol.starts_with("_ZN") || !Symbol.contains('L'))
    return false;
  // An L marks a static function. In a namespace it precedes the last name.
  std::string Name = cxxName(Symbol);
  StringRef Own = unqualified(Name);
  return Symbol.contains(("L" + Twine(Own.size()) + Own).str());
}

static bool isFortranMain(StringRef Routine) {
  return Routine == "MAIN__" || Routine == "MAIN_" || Routine == "MAIN";
}

static DecodedSymbol region(Scheme Kind, StringRef Routine, std::string Name,
                            unsigned Line, unsigned Ordinal) {
  DecodedSymbol D;
  D.Scheme = Kind;
  D.Name = std::move(Name);
  D.Stem = Routine.str();
  D.Line = Line;
  D.Ordinal = Ordinal;
  D.IsLocal = D.Name == "main" || isLocal(Routine);
  if (Routine.starts_with("_Z"))
    D.Origin.Language = Language::Cxx;
  else if (Routine.starts_with("_Q") || isFortranMain(Routine))
    D.Origin.Language = Language::Fortran;
  return D;
}

/// Like region(), for the schemes that keep the underscore after the lower-case
/// name of an external Fortran procedure.
static DecodedSymbol regionOfExternal(Scheme Kind, StringRef Routine,
                                      unsigned Line, unsigned Ordinal) {
  StringRef Name = Routine;
  bool HasUnderscore = !Name.starts_with("_") && none_of(Name, isUpper) &&
                       Name.consume_back("_");
  DecodedSymbol D = region(Kind, Routine,
                           isFortranMain(Routine) ? "main" : readableName(Name),
                           Line, Ordinal);
  D.EndsInUnderscore = HasUnderscore;
  return D;
}

static constexpr StringLiteral RegionPrefix = "__omp_offloading_";

/// __omp_offloading_DEVICE_INODE_PARENT_lLINE[_ORDINAL]
static std::optional<DecodedSymbol> decodeLLVM(StringRef Symbol) {
  uint64_t Device = 0, File = 0;
  unsigned Line = 0, Ordinal = 0;
  if (!Symbol.consume_front(RegionPrefix) ||
      Symbol.consumeInteger(16, Device) || !Symbol.consume_front("_") ||
      Symbol.consumeInteger(16, File) || !Symbol.consume_front("_"))
    return std::nullopt;
  if (!consumeTrailing(Symbol, "_l", Line) &&
      !(consumeTrailing(Symbol, "_", Ordinal) &&
        consumeTrailing(Symbol, "_l", Line)))
    return std::nullopt;
  constexpr uint64_t NoDevice = 0xdeadf17e;
  DecodedSymbol D = regionOfExternal(Scheme::LLVM, Symbol, Line, Ordinal);
  D.Origin.Model = Model::OpenMP;
  if (Device || File)
    D.FileId = File;
  D.FileIsGone = Device == NoDevice;
  return D;
}

/// ROUTINE[$MODULE]_$ck_LLINE_ORDINAL
static std::optional<DecodedSymbol> decodeCray(StringRef Symbol) {
  auto [Parent, Tail] = Symbol.split("_$ck_L");
  unsigned Line = 0, Ordinal = 0;
  if (Tail.consumeInteger(10, Line) || !Tail.consume_front("_") ||
      Tail.consumeInteger(10, Ordinal))
    return std::nullopt;
  SmallVector<StringRef> Parts(split(Parent, '$'));
  std::string Name = join(reverse(Parts), "::");
  DecodedSymbol D = region(Scheme::Cray, Parent, Name, Line, Ordinal);
  // Cray names OpenMP and OpenACC kernels alike, so the model is unknown.
  D.Origin = {Language::Fortran, Model::Unknown, Producer::Cray};
  D.Stem += Tail;
  return D;
}

/// __nv_ROUTINE__TARGET_FFILELLINE_ORDINAL_ from classic amdflang, and
/// nvkernel_ROUTINE__FFILELLINE_ORDINAL_ from nvfortran's OpenMP.
static std::optional<DecodedSymbol> decodePGI(StringRef Symbol) {
  if (!Symbol.consume_front("__nv_") && !Symbol.consume_front("nvkernel_"))
    return std::nullopt;
  unsigned File = 0, Line = 0, Ordinal = 0;
  Symbol.consume_back("_");
  if (!consumeTrailing(Symbol, "_", Ordinal) ||
      !consumeTrailing(Symbol, "L", Line) ||
      !consumeTrailing(Symbol, "_F", File))
    return std::nullopt;
  Symbol.consume_back("_TARGET");
  DecodedSymbol D = regionOfExternal(Scheme::PGIOpenMP, Symbol, Line, Ordinal);
  D.Origin.fillFrom({Language::Unknown, Model::OpenMP, Producer::PGI});
  return D;
}

/// ROUTINE_LINE_gpu[__red], from nvfortran's OpenACC.
static std::optional<DecodedSymbol> decodeOpenACC(StringRef Symbol) {
  bool IsReduction = Symbol.consume_back("__red");
  unsigned Line = 0;
  if (!Symbol.consume_back("_gpu") || !consumeTrailing(Symbol, "_", Line) ||
      Symbol.empty() || Line == 0)
    return std::nullopt;
  DecodedSymbol D =
      region(Scheme::PGIOpenACC, Symbol, readableName(Symbol), Line, 0);
  D.Origin.fillFrom({Language::Unknown, Model::OpenACC, Producer::PGI});
  if (IsReduction) {
    D.Stem += "__red";
    D.Name += " (reduction)";
  }
  return D;
}

/// ROUTINE$_omp_fn$ORDINAL for NVIDIA, ROUTINE._omp_fn.ORDINAL for AMD.
static std::optional<DecodedSymbol> decodeGCC(StringRef Symbol) {
  unsigned Ordinal = 0;
  if (!consumeTrailing(Symbol, "$_omp_fn$", Ordinal) &&
      !consumeTrailing(Symbol, "._omp_fn.", Ordinal))
    return std::nullopt;
  DecodedSymbol D;
  auto [Module, Routine] = Symbol.split("_MOD_");
  // An internal procedure has a serial number, which any edit can change.
  if (unsigned Serial = 0; consumeTrailing(Symbol, ".", Serial) ||
                           consumeTrailing(Symbol, "$", Serial)) {
    D = region(Scheme::GCC, Symbol, readableName(Symbol), 0, Ordinal);
    D.IsLocal = true;
  } else if (!Routine.empty() && Module.consume_front("__")) {
    D = region(Scheme::GCC, Symbol, (Module + "::" + Routine).str(), 0,
               Ordinal);
    D.Origin.Language = Language::Fortran;
  } else {
    D = regionOfExternal(Scheme::GCC, Symbol, 0, Ordinal);
  }
  // GCC names OpenMP and OpenACC kernels alike, so the model is unknown.
  D.Origin.Producer = Producer::GCC;
  return D;
}

/// Replaces each name that starts with \p Start, and its length, by \p Plain.
static std::string withScopesRenamed(StringRef Symbol, StringRef Start,
                                     StringRef Plain) {
  std::string Renamed;
  for (size_t At; (At = Symbol.find(Start)) != StringRef::npos;) {
    StringRef Head = Symbol.take_front(At).rtrim("0123456789");
    unsigned Length = 0;
    if (Symbol.slice(Head.size(), At).getAsInteger(10, Length) ||
        Length < Start.size())
      break;
    Renamed += (Head + Plain).str();
    Symbol = Symbol.substr(At + Length);
  }
  return Renamed + Symbol.str();
}

/// Drops the hashes with which compilers make a file's static kernels global.
static std::string withoutFileHashes(StringRef Symbol) {
  for (StringRef Marker : {".intern.", "__intern__", ".static.", "__static__"})
    if (Symbol.starts_with("_Z"))
      Symbol = Symbol.split(Marker).first;
  // nvcc writes __nv_static_LENGTH__, that many characters, "_" and the name.
  unsigned Length = 0;
  if (StringRef Rest = Symbol;
      Rest.consume_front("__nv_static_") && !Rest.consumeInteger(10, Length))
    if (size_t Start = Rest.find("_Z", Length); Start != StringRef::npos)
      Symbol = Rest.drop_front(Start);
  // nvcc puts hashes and the file's name into two kinds of scope.
  return withScopesRenamed(
      withScopesRenamed(Symbol, "_GLOBAL__N__", "12_GLOBAL__N_1"), "_INTERNAL_",
      "9_INTERNAL");
}

static DecodedSymbol namedKernel(StringRef Symbol) {
  DecodedSymbol D;
  D.Stem = withoutFileHashes(Symbol);
  D.Name = readableName(D.Stem);
  D.IsLocal = D.Stem != Symbol || isLocal(D.Stem);
  if (StringRef(D.Stem).starts_with("_Z"))
    D.Origin.Language = Language::Cxx;
  return D;
}

DecodedSymbol occ::decodeSymbol(StringRef Symbol) {
  // Cray's C and Fortran compilers give a region a second, no-loop kernel.
  constexpr StringLiteral Twin = "_cce$noloop$form";
  StringRef Region = Symbol;
  bool IsTwin = Region.consume_back(Twin);
  for (auto *Decode :
       {decodeLLVM, decodeCray, decodePGI, decodeOpenACC, decodeGCC})
    if (std::optional<DecodedSymbol> D = Decode(Region)) {
      if (IsTwin) {
        D->Stem += Twin;
        D->Name += " (no-loop form)";
        D->Origin.Producer = Producer::Cray;
      }
      return *D;
    }
  return namedKernel(Symbol);
}

DecodedSymbol occ::decodeSymbol(StringRef Symbol, const Origin &Known) {
  DecodedSymbol D = decodeSymbol(Symbol);
  if (D.Scheme == Scheme::PGIOpenACC && Known.Model != Model::OpenACC)
    return namedKernel(Symbol);
  // In C, the underscore is part of the name.
  if (D.EndsInUnderscore &&
      (Known.Language == Language::C || Known.Language == Language::Cxx))
    D.Name.insert(std::min(D.Name.find(' '), D.Name.size()), "_");
  return D;
}

std::string occ::parametersOf(StringRef Symbol) {
  auto Print = [](const ItaniumPartialDemangler &D) {
    return D.getFunctionParameters(nullptr, nullptr);
  };
  std::string Stem = decodeSymbol(Symbol).Stem;
  return StringRef(Stem).starts_with("_Z") ? demangled(Stem, Print).value_or("")
                                           : "";
}

std::string occ::withoutFileIds(StringRef Symbol) {
  DecodedSymbol D = decodeSymbol(Symbol);
  if (D.Scheme != Scheme::LLVM)
    return D.isRegion() ? Symbol.str() : D.Stem;
  StringRef Rest = Symbol.drop_front(RegionPrefix.size());
  return (RegionPrefix + "0_0_" + Rest.split('_').second.split('_').second)
      .str();
}

bool occ::isAmbiguous(StringRef Symbol) {
  return decodeOpenACC(Symbol).has_value();
}

StringRef occ::withoutSuffixes(StringRef Symbol) {
  return Symbol.split('.').first.split(PtxDot).first;
}

StringRef occ::fortranModuleOf(StringRef Symbol) {
  return Symbol.consume_front("_QM") ? Symbol.take_until(isUpper) : "";
}
