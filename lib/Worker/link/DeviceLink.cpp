#include "Worker/link/DeviceLink.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/LTO/LTO.h"

using namespace llvm;
using namespace occ;

namespace {
using InputFile = std::unique_ptr<lto::InputFile>;

class SymbolTable {
  struct Entry {
    const lto::InputFile::Symbol *Definition = nullptr;
    bool IsNeeded = false;
    bool IsUsedOutside = false;
    bool IsDefinedOutside = false;
    bool IsHidden = false;
    bool IsPreemptible = true;
    bool CanBeOmitted = true;
  };
  StringMap<Entry> Entries;

public:
  void useOutside(StringRef Name) {
    Entries[Name].IsNeeded = Entries[Name].IsUsedOutside = true;
  }

  void defineOutside(StringRef Name) {
    Entries[Name].IsDefinedOutside = Entries[Name].IsUsedOutside = true;
  }

  void add(const lto::InputFile &File) {
    for (const lto::InputFile::Symbol &Symbol : File.symbols()) {
      Entry &E = Entries[Symbol.getName()];
      E.IsHidden |= Symbol.getVisibility() == GlobalValue::HiddenVisibility;
      E.IsPreemptible &=
          Symbol.getVisibility() == GlobalValue::DefaultVisibility;
      if (Symbol.isUndefined()) {
        E.IsNeeded |= !Symbol.isWeak();
        continue;
      }
      E.CanBeOmitted &= Symbol.canBeOmittedFromSymbolTable();
      if (E.Definition ? E.Definition->isWeak() && !Symbol.isWeak()
                       : !E.IsDefinedOutside || !Symbol.isWeak())
        E.Definition = &Symbol;
    }
  }

  bool needs(const lto::InputFile &File) const {
    return any_of(File.symbols(), [&](const lto::InputFile::Symbol &Symbol) {
      Entry E = Entries.lookup(Symbol.getName());
      return !Symbol.isUndefined() && E.IsNeeded && !E.Definition &&
             !E.IsDefinedOutside;
    });
  }

  std::vector<lto::SymbolResolution> resolve(const lto::InputFile &File) const {
    std::vector<lto::SymbolResolution> Resolutions;
    for (const lto::InputFile::Symbol &Symbol : File.symbols()) {
      Entry E = Entries.lookup(Symbol.getName());
      bool IsExported = !E.IsHidden && !E.CanBeOmitted;
      lto::SymbolResolution &R = Resolutions.emplace_back();
      R.Prevailing = E.Definition == &Symbol;
      R.VisibleToRegularObj = E.IsUsedOutside || (R.Prevailing && IsExported);
      R.ExportDynamic = IsExported;
      R.FinalDefinitionInLinkageUnit = E.Definition && !E.IsPreemptible;
    }
    return Resolutions;
  }
};
} // namespace

static Error open(ArrayRef<StringRef> Modules, std::vector<InputFile> &Files) {
  for (StringRef Bytes : Modules)
    if (Error E =
            lto::InputFile::create({Bytes, ""}).moveInto(Files.emplace_back()))
      return E;
  return Error::success();
}

Error occ::linkDeviceCode(const LinkInputs &Inputs,
                          function_ref<Error(Module &)> Use) {
  std::vector<InputFile> Files, Members;
  if (Error E = open(Inputs.Modules, Files))
    return E;
  if (Error E = open(Inputs.Library, Members))
    return E;
  SymbolTable Table;
  for (const std::string &Name : Inputs.UsedOutside)
    Table.useOutside(Name);
  for (const std::string &Name : Inputs.DefinedOutside)
    Table.defineOutside(Name);
  for (const InputFile &File : Files)
    Table.add(*File);
  auto IsNeeded = [&](const InputFile &File) {
    return File && Table.needs(*File);
  };
  for (auto Member = find_if(Members, IsNeeded); Member != Members.end();
       Member = find_if(Members, IsNeeded)) {
    Table.add(**Member);
    Files.push_back(std::move(*Member));
  }
  std::vector<std::vector<lto::SymbolResolution>> Resolutions;
  Resolutions.reserve(Files.size());
  for (const InputFile &File : Files)
    Resolutions.push_back(Table.resolve(*File));

  // LLVM's link is stopped once the modules are merged. The caller optimizes
  // and generates code.
  Error Outcome = Error::success();
  lto::Config Config;
  Config.DiagHandler = [](const DiagnosticInfo &) {};
  Config.PostInternalizeModuleHook = [&](unsigned, const Module &M) {
    Outcome = joinErrors(std::move(Outcome), Use(const_cast<Module &>(M)));
    return false;
  };
  lto::LTO Link(std::move(Config));
  for (auto [File, Resolved] : zip(Files, Resolutions))
    if (Error E = Link.add(std::move(File), Resolved))
      return joinErrors(std::move(Outcome), std::move(E));
  Error Status = Link.run(nullptr);
  return joinErrors(std::move(Outcome), std::move(Status));
}
