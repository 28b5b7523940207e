// Works out what a command line means for the device code of one chip.

#include "Config/CompileCommand.h"
#include "Hardware/Triples.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

/// The level, 0 to 3, for the text after -O; absent if that text is no level.
static std::optional<unsigned> levelOf(StringRef Value) {
  if (Value.empty() || Value == "g")
    return 1;
  if (Value == "s" || Value == "z")
    return 2;
  if (Value == "fast")
    return 3;
  unsigned Number = 0;
  if (Value.getAsInteger(10, Number))
    return std::nullopt;
  return std::min(Number, 3U);
}

/// Returns the -O that clang gives ptxas. If clang itself has no -O, that is
/// -O0, though ptxas's own default is -O3.
static std::string ptxasLevelOf(const std::optional<std::string> &Value) {
  if (!Value)
    return "-O0";
  if (*Value == "4" || *Value == "fast")
    return "-O3";
  if (Value->empty())
    return "-O1";
  return is_contained({"0", "1", "3"}, StringRef(*Value)) ? "-O" + *Value
                                                          : "-O2";
}

static bool isAboutMessages(StringRef PtxasOption) {
  return is_contained({"-v", "--verbose", "-Werror", "--warning-as-error"},
                      PtxasOption);
}

namespace {
enum class Audience { NotThisChip, AllDeviceCode, ThisChipAlone, Unsure };

/// Goes through the options in order, as the driver does for one chip.
class OptionsForChip {
  StringRef Arch;
  Tool Program;
  std::optional<std::string> Level, LinkerLevel;
  std::vector<std::string> ForJob, ForDeviceLinker, ForHostLinker;
  std::string CudaPath, Target;
  bool AssemblyOnly = false, NoOptDebug = false, OpenMPIsRelocatable = true,
       IsNewDriver = false;

  Audience audienceOf(StringRef Scope) const {
    bool IsNvidia = Arch.starts_with("sm_");
    if (Scope.empty() || Scope == "device" ||
        (IsNvidia ? Scope == "nvptx64" : isAmdTriple(Scope)))
      return Audience::AllDeviceCode;
    // Whether an option after -Xopenmp-target applies depends on the driver's
    // version and on how the target is named.
    if (Scope == OpenMPTargetScope)
      return Audience::Unsure;
    if (Scope.split(':').first != Arch.split(':').first)
      return Audience::NotThisChip;
    // -Xarch_CHIP applies only if the features match, and IR may not show them.
    return HasFeatures || Scope.contains(':') ? Audience::Unsure
                                              : Audience::ThisChipAlone;
  }

  void takePartitions(StringRef Value) {
    if (unsigned Parts = 0; !Value.getAsInteger(10, Parts) && Parts)
      Result.Partitions = Parts;
  }

  void take(const Option &O, Audience Where) {
    switch (O.Is) {
    case Meaning::Level:
      // Other compilers have options such as "-O ipa2".
      if (!levelOf(O.Value) || (O.Value.empty() && Program == Tool::Other))
        break;
      Level = O.Value;
      Result.Level = levelOf(O.Value);
      if (Where == Audience::AllDeviceCode)
        Result.OpenMPLinkLevel = Result.Level;
      break;
    case Meaning::LinkerLevel:
      LinkerLevel = O.Value;
      break;
    case Meaning::LLVM:
      Result.LLVMOptions.push_back(O.Value);
      break;
    case Meaning::ForJob:
      ForJob.push_back(O.Value);
      break;
    case Meaning::ForDeviceLinker:
      ForDeviceLinker.push_back(O.Value);
      break;
    case Meaning::ForHostLinker:
      for (StringRef Word : split(O.Value, ','))
        ForHostLinker.push_back(Word.str());
      break;
    case Meaning::Partitions:
      takePartitions(O.Value);
      break;
    case Meaning::NoDeviceLibraries:
      Result.LinksDriversLibraries = false;
      break;
    case Meaning::ResourceFolder:
      Result.ResourceFolder = O.Value;
      break;
    case Meaning::NewDriver:
      IsNewDriver = true;
      break;
    case Meaning::Relocatable:
    case Meaning::NotRelocatable:
      Result.IsRelocatable = O.Is == Meaning::Relocatable;
      break;
    case Meaning::OpenMPNotRelocatable:
      OpenMPIsRelocatable = false;
      break;
    case Meaning::PtxasPath:
      Result.Ptxas = O.Value;
      break;
    case Meaning::CudaPath:
      CudaPath = O.Value;
      break;
    case Meaning::Ptxas:
      Result.PtxasOptions.push_back(O.Value);
      break;
    case Meaning::PtxasList: {
      SmallVector<StringRef> Parts;
      SplitString(O.Value, Parts, ", ");
      Result.PtxasOptions.insert(Result.PtxasOptions.end(), Parts.begin(),
                                 Parts.end());
      break;
    }
    case Meaning::MaxRegisters:
      Result.PtxasOptions.push_back("--maxrregcount=" + O.Value);
      break;
    case Meaning::DebugWithoutOptimizing:
      NoOptDebug = true;
      break;
    case Meaning::AssemblyOnly:
      AssemblyOnly = true;
      break;
    case Meaning::Target:
      Target = O.Value;
      break;
    default:
      break;
    }
  }

  void finishLink() {
    // The wrapper around the host's linker passes -mllvm on to the device link.
    for (const Option &O : parseOptions(ForHostLinker))
      if (O.Is == Meaning::LLVM)
        Result.LinkLLVMOptions.push_back(O.Value);
    for (const Option &O : parseOptions(ForDeviceLinker))
      if (O.Is == Meaning::LLVM)
        Result.LinkLLVMOptions.push_back(O.Value);
      else if (O.Is == Meaning::LibraryFolder)
        Result.LibraryFolders.push_back(O.Value);
      else if (O.Is == Meaning::Library)
        Result.Libraries.push_back(O.Value);
      else if (O.Is == Meaning::Partitions)
        takePartitions(O.Value);
      else if (O.Is == Meaning::LinkerTuning)
        Result.LinkerOptions.push_back(O.Value);
      else if (O.Is == Meaning::LinkerLevel)
        Result.LinkerOptions.push_back("-plugin-opt=O" + O.Value);
    // The new driver links HIP and CUDA in the same way as OpenMP.
    if (IsNewDriver && Result.IsRelocatable)
      Result.Level = Result.OpenMPLinkLevel;
    if (IsNewDriver && !Result.Partitions)
      Result.Partitions = 1;
  }

  void finishPtxasStep() {
    erase_if(Result.PtxasOptions, isAboutMessages);
    if (Result.Ptxas.empty() && !CudaPath.empty())
      Result.Ptxas = CudaPath + "/bin/ptxas";
    if (Program == Tool::Linker) {
      Result.PtxasLevel = "-O" + LinkerLevel.value_or("3");
      Result.DebugReplacesLevel = false;
    } else if (Program == Tool::Driver || Program == Tool::Job) {
      Result.PtxasLevel = ptxasLevelOf(Level);
      Result.DebugReplacesLevel = !Level || *Level == "0" || NoOptDebug;
    }
    // NVPTX can be the command's own target, as for OpenCL. The driver then
    // links if the triple ends in "cuda", and skips even ptxas for "nvcl".
    bool IsOwnTarget = StringRef(Target).starts_with("nvptx");
    Result.RunsPtxas = Program == Tool::Driver && !AssemblyOnly &&
                       !(IsOwnTarget && StringRef(Target).ends_with("nvcl"));
    Result.LinksOpenMPPtx = OpenMPIsRelocatable || Program == Tool::Linker;
    Result.LinksOtherPtx = Result.IsRelocatable || Program == Tool::Linker ||
                           (IsOwnTarget && StringRef(Target).ends_with("cuda"));
  }

public:
  DeviceOptions Result;
  /// Whether the command asks for this chip with features, as in gfx90a:xnack+.
  bool HasFeatures = false;

  OptionsForChip(StringRef Arch, Tool Program) : Arch(Arch), Program(Program) {}

  void read(ArrayRef<Option> Options) {
    for (const Option &O : Options) {
      Audience Where = audienceOf(O.Scope);
      if (Where == Audience::Unsure && changesDeviceCode(O.Is))
        Result.Unread.push_back(
            O.Scope == OpenMPTargetScope ? O.Scope : "-Xarch_" + O.Scope);
      else if (Where == Audience::AllDeviceCode ||
               Where == Audience::ThisChipAlone)
        take(O, Where);
    }
    // -Xclang -mllvm -Xclang OPTION does not reach the link.
    for (const Option &O : parseOptions(ForJob))
      if (O.Is == Meaning::LLVM)
        Result.JobLLVMOptions.push_back(O.Value);
    finishLink();
    finishPtxasStep();
  }
};
} // namespace

/// Collects the LLVM options that opt and llc take directly, without -mllvm.
static void addDirectOptions(ArrayRef<std::string> Words,
                             std::vector<std::string> &To) {
  for (size_t I = 1; I < Words.size(); ++I) {
    if (effectOf(Words[I]) != LLVMEffect::ShapesCode ||
        StringRef(Words[I - 1]).ends_with("-mllvm"))
      continue;
    To.push_back(Words[I]);
    if (I + 1 < Words.size() && !StringRef(Words[I]).contains('=') &&
        !StringRef(Words[I + 1]).starts_with("-") &&
        !sys::fs::exists(Words[I + 1]))
      To.back() += "=" + Words[I + 1];
  }
}

DeviceOptions CompileCommand::optionsFor(StringRef Arch) const {
  OptionsForChip Reader(Arch, Tool);
  std::string WithFeatures = Arch.split(':').first.str() + ":";
  Reader.HasFeatures = any_of(values(Meaning::Chip), [&](StringRef Chips) {
    return Chips.contains(WithFeatures);
  });
  Reader.Result.Unread = Expanded.Unread;
  Reader.read(Options);

  DeviceOptions &Result = Reader.Result;
  Result.Toolchain = sys::path::parent_path(sys::path::parent_path(Program));
  Result.Wrapper = Wrapper;
  Result.Output = output();
  bool IsDriver = Tool == Tool::Driver;
  Result.LinksLater = IsDriver && !links();
  Result.LinksOneSource = IsDriver && links() && Sources.size() == 1 &&
                          values(Meaning::Operand).size() == 1 &&
                          !has(Meaning::Library);
  for (std::string &Folder : Result.LibraryFolders)
    Folder = absolutePath(Folder, Directory);
  if (Directory.empty() && any_of(Sources, [](const Source &S) {
        return S.Origin.Language == Language::Fortran;
      })) {
    Result.ModuleFolders = {"."};
    append_range(Result.ModuleFolders, includeFolders());
    append_range(Result.ModuleFolders, values(Meaning::ModuleFolder));
  }
  if (Tool == Tool::Other)
    addDirectOptions(words(), Result.LLVMOptions);
  sort(Result.Unread);
  Result.Unread.erase(unique(Result.Unread), Result.Unread.end());
  return Result;
}
