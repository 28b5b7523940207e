#include "Explain/IRNotes.h"
#include "CodeGen/ModuleFacts.h"
#include "Explain/Variables.h"
#include "Source/CompilerCode.h"
#include "Source/Names.h"
#include "Source/SourceLines.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

static std::string wholePathOf(const DIScope &Scope) {
  return absolutePath(Scope.getFilename(), Scope.getDirectory());
}

void IRNotes::noteUserFolders(const Module &M) {
  for (const Function *F : kernelsIn(M))
    if (const DISubprogram *Subprogram = F->getSubprogram();
        Subprogram && Subprogram->getUnit())
      UserFolders.insert(
          sys::path::parent_path(wholePathOf(*Subprogram->getUnit())));
}

bool IRNotes::isLibrary(const DIScope &Scope) const {
  return isLibraryFile(wholePathOf(Scope), UserFolders);
}

std::string occ::keyOf(const DILocation &Location) {
  return (Location.getFilename() + ":" + Twine(Location.getLine()) + ":" +
          Twine(Location.getColumn()))
      .str();
}

/// Returns "pow" for __ocml_pow_f64, __nv_pow, llvm.pow.f64 and _Z3powdd.
/// Returns "" for small intrinsics and get_*, which need few registers.
static std::string libraryName(const Function &Callee) {
  static constexpr StringLiteral LargeIntrinsics[] = {
      "pow",  "powi",  "exp", "exp2", "exp10", "log",
      "log2", "log10", "sin", "cos",  "tan",   "sincos"};
  StringRef Name = Callee.getName();
  if (Name.consume_front("llvm."))
    return is_contained(LargeIntrinsics, Name.split('.').first)
               ? Name.split('.').first.str()
               : "";
  if (Name.consume_front("__ocml_"))
    return Name.rsplit('_').first.str();
  Name.consume_front("__nv_");
  std::string Readable = readableName(Name);
  return StringRef(Readable).starts_with("get_") ? "" : Readable;
}

static void noteLibraryCalls(const Module &M,
                             StringMap<std::string> &LibraryCalls) {
  for (const Function &Callee : M) {
    if (Callee.getSubprogram() || Callee.use_empty() ||
        isMadeForOpenMP(Callee.getName()) ||
        (isRuntimeFunction(Callee.getName()) &&
         !isCostlyFunction(Callee.getName())))
      continue;
    std::string Name = libraryName(Callee);
    if (Name.empty() || (Callee.isDeclaration() && !Callee.isIntrinsic()))
      continue;
    for (const User *U : Callee.users())
      if (const auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getDebugLoc()) {
        // flang gives all calls in a statement the same place.
        std::string &Names = LibraryCalls[keyOf(*Call->getDebugLoc())];
        if (!is_contained(split(Names, " or "), Name))
          Names += (Names.empty() ? "" : " or ") + Name;
      }
  }
}

using LinesByFile = StringMap<std::vector<std::string>>;

/// The variable that the statement at \p Where assigns to. Debug info cannot
/// tell which private array that is, so read the source.
static std::string assignedAt(const DILocation &Where, LinesByFile &Sources) {
  auto [File, IsNew] = Sources.try_emplace(fileOf(*Where.getScope()));
  if (IsNew)
    File->second = linesOfFile(File->first());
  return assignedVariable(File->second, Where.getLine());
}

/// Whether \p Stored surely gets a register. A product, negation or absolute
/// value is often folded into its user, so registers hold only its operands.
static bool getsOwnRegister(const Value &Stored, const DILocation &Statement) {
  const auto *Made = dyn_cast<Instruction>(&Stored);
  return Made && Made->getDebugLoc() &&
         Made->getDebugLoc().getLine() == Statement.getLine() &&
         is_contained<unsigned>({Instruction::Load, Instruction::FAdd,
                                 Instruction::FSub, Instruction::FDiv},
                                Made->getOpcode());
}

static void noteFortranNames(const Function &F, LinesByFile &Sources,
                             IRNotes &Notes) {
  for (const Instruction &I : instructions(F)) {
    for (const DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (const DILocation *Where = Record.getDebugLoc();
          Where && hasDescriptor(*Record.getVariable()) &&
          Where->getLine() == Record.getVariable()->getLine())
        Notes.Declarations.try_emplace(keyOf(*Where),
                                       declarationOf(*Record.getVariable()));
    if (const DILocation *Where = I.getDebugLoc();
        Where && isa<StoreInst>(I) && getsOwnRegister(*I.getOperand(0), *Where))
      Notes.Assignments[keyOf(*Where)] = {assignedAt(*Where, Sources),
                                          isa<LoadInst>(I.getOperand(0))};
  }
}

void IRNotes::notePlaces(const Module &M) {
  noteLibraryCalls(M, LibraryCalls);
  LinesByFile Sources;
  for (const Function &F : M)
    if (const DISubprogram *Subprogram = F.getSubprogram();
        Subprogram && Subprogram->getUnit() &&
        Subprogram->getUnit()->getProducer().contains_insensitive("flang"))
      noteFortranNames(F, Sources, *this);
}

void IRNotes::noteCostlyCalls(const Module &M) {
  noteUserFolders(M);
  DenseMap<const GlobalValue *, std::vector<CallSite>> ByCaller;
  for (const Function &Callee : M)
    if (isCostlyFunction(Callee.getName()))
      for (const User *U : Callee.users())
        if (const auto *Call = dyn_cast<CallBase>(U))
          ByCaller[Call->getFunction()].push_back(
              {Callee.getName().str(),
               userPlaceOf(Call->getDebugLoc(), *this).Where});
  if (ByCaller.empty())
    return;
  auto Key = [](const CallSite &C) { return std::tie(C.Where, C.Name); };
  ReferenceGraph Graph;
  for (const Function *F : kernelsIn(M)) {
    std::vector<CallSite> Calls;
    for (const GlobalValue *Reached : Graph.reachedFrom(*F))
      append_range(Calls, ByCaller.lookup(Reached));
    sort(Calls, [&](auto &A, auto &B) { return Key(A) < Key(B); });
    Calls.erase(
        unique(Calls, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
        Calls.end());
    CostlyCalls.try_emplace(symbolOf(*F), std::move(Calls));
  }
}

static MemoryPart describeShared(const GlobalVariable &Variable,
                                 const IRNotes &Notes) {
  const Module &M = *Variable.getParent();
  MemoryPart Part{"variable",
                  "",
                  {},
                  M.getDataLayout().getTypeAllocSize(Variable.getValueType())};
  SmallVector<DIGlobalVariableExpression *, 1> Described;
  Variable.getDebugInfo(Described);
  StringRef Symbol = Variable.getName();
  // openmp-opt turns a local that threads share into the global NAME_shared.
  StringRef Local = withoutSuffixes(Symbol).rtrim("0123456789");
  bool WasLocal = Local.consume_back("_shared");
  bool IsUsers = WasLocal || Symbol.starts_with("_Q");
  if (!Described.empty()) {
    const DIGlobalVariable &Source = *Described.front()->getVariable();
    Part.Name = Source.getName();
    IsUsers |= !Source.getFile() || !Notes.isLibrary(*Source.getFile());
    if (Source.getFile())
      Part.Where = {fileOf(*Source.getFile()), Source.getLine()};
  } else if (Symbol.starts_with("_Z") || Symbol.starts_with("_Q")) {
    std::string Name = readableName(Symbol);
    Part.Name = Name.substr(Name.rfind(':') + 1);
  } else if (isOpenMPDevice(M)) {
    Part.Name = Local;
  } else {
    // OpenCL names a local variable KERNEL.NAME.
    Part.Name = Symbol.substr(Symbol.find('.') + 1);
  }
  if (isOpenMPDevice(M) && !IsUsers)
    return {"runtime", "", {}, Part.Bytes};
  return Part;
}

void IRNotes::noteSharedVariables(const Module &M) {
  if (any_of(M.globals(), [](const GlobalVariable &Variable) {
        return Variable.getName().starts_with("llvm.amdgcn.");
      }))
    return;
  noteUserFolders(M);
  ReferenceGraph Graph;
  for (const Function *F : kernelsIn(M)) {
    std::vector<MemoryPart> &Parts = SharedVariables[symbolOf(*F)] = {};
    std::vector<const GlobalValue *> Reached = Graph.reachedFrom(*F);
    for (const GlobalValue *Value : Reached)
      if (const auto *Variable = dyn_cast<GlobalVariable>(Value);
          Variable && Variable->getAddressSpace() == SharedAddressSpace &&
          !Variable->isDeclaration())
        Parts.push_back(describeShared(*Variable, *this));
    SmallVector<MemoryPart *> Users;
    for (MemoryPart &Part : Parts)
      if (Part.Kind == "variable")
        Users.push_back(&Part);
    nameBySize(Users, Reached);
  }
}

UserPlace occ::userPlaceOf(const DILocation *Location, const IRNotes &Notes) {
  SmallVector<InlineFrame> Frames;
  std::string Key;
  for (; Location; Location = Location->getInlinedAt()) {
    const DILocalScope &Scope = *Location->getScope();
    Frames.push_back({{fileOf(Scope), Location->getLine()},
                      Scope.getSubprogram()->getName().str(),
                      Notes.isLibrary(Scope)});
    if (Key.empty() && !Frames.back().IsLibrary)
      Key = keyOf(*Location);
  }
  UserPlace Place = userPlaceIn(Frames);
  if (Place.Where.Line && Place.Library.empty())
    Place.Library = Notes.LibraryCalls.lookup(Key);
  Place.Assigns = Notes.Assignments.lookup(Key);
  return Place;
}
