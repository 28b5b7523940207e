#include "Worker/nvidia/CudaTools.h"
#include "Disassembly/CubinCode.h"
#include "Object/CubinFile.h"
#include "Support/Files.h"
#include "Support/Process.h"
#include "Support/Text.h"
#include "Worker/Transcript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace occ;

static std::string inFolder(const Twine &Folder, StringRef Tool) {
  std::string Path = (Folder + "/" + Tool).str();
  return sys::fs::can_execute(Path) ? Path : "";
}

static std::string inCudaVariables(StringRef Tool) {
  for (const char *Name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"})
    if (const char *Root = getenv(Name); Root && *Root)
      if (std::string Path = inFolder(Twine(Root) + "/bin", Tool);
          !Path.empty())
        return Path;
  return "";
}

/// Finds \p Tool where clang looks if no toolkit is named, or returns "".
static std::string inUsualPlaces(StringRef Tool) {
  if (ErrorOr<std::string> OnPath = sys::findProgramByName(Tool))
    return *OnPath;
  for (const char *Root : {"/usr/local/cuda", "/usr/lib/cuda", "/opt/cuda"})
    if (std::string Path = inFolder(Twine(Root) + "/bin", Tool); !Path.empty())
      return Path;
  return "";
}

static std::string driversPtxas(const Job &J) {
  return J.Options.Ptxas.empty() ? inUsualPlaces("ptxas") : J.Options.Ptxas;
}

static std::string programNamed(const std::string &Name) {
  ErrorOr<std::string> Found = sys::findProgramByName(Name);
  return Found ? *Found : Name;
}

static std::string findPtxas(const Job &J) {
  if (!J.Settings.Ptxas.empty())
    return programNamed(J.Settings.Ptxas);
  // clang ignores CUDA_HOME and the like. So these variables take priority only
  // if clang does not pick the ptxas itself.
  std::string ByDriver = driversPtxas(J), ByVariable = inCudaVariables("ptxas");
  bool DriverDecides = (J.PtxasFollows || !J.Options.Ptxas.empty()) &&
                       sys::fs::can_execute(ByDriver);
  return DriverDecides || ByVariable.empty() ? ByDriver : ByVariable;
}

CudaTools::CudaTools(JobContext &P, StringRef Arch)
    : P(P), Arch(Arch), Ptxas(findPtxas(P.J)) {
  Nvlink = find("nvlink");
}

std::string CudaTools::find(StringRef Tool) const {
  for (const std::string &Path : {inFolder(sys::path::parent_path(Ptxas), Tool),
                                  inCudaVariables(Tool), inUsualPlaces(Tool)})
    if (!Path.empty())
      return Path;
  return "";
}

bool CudaTools::isDriversOwn() const {
  return sys::fs::equivalent(Ptxas, driversPtxas(P.J));
}

const std::vector<std::string> &CudaTools::identity() {
  if (!Identity.empty())
    return Identity;
  Identity = {isDriversOwn() ? "the driver's" : ""};
  for (const std::string &Tool : {Ptxas, Nvlink}) {
    Identity.push_back(identityOfFile(Tool));
    // Add the version too, as the file may be a script that picks the tool.
    auto Run = expectedToOptional(runProcess({Tool, "--version"}, {}));
    Identity.push_back(Run ? Run->Output : "");
  }
  return Identity;
}

std::vector<std::string> CudaTools::onlyKernels(ArrayRef<std::string> Symbols) {
  // Linux limits an argument to 128 KiB. Omitting the option only costs time.
  constexpr size_t LongestArgument = 100'000;
  std::string Option = "--entry=" + join(Symbols, ",");
  if (Symbols.empty() || Option.size() > LongestArgument)
    return {};
  return {Option};
}

bool occ::consumeUnresolvedSymbol(Error &E) {
  bool IsUnresolved = false;
  E = handleErrors(
      std::move(E), [&](std::unique_ptr<CudaError> Failure) -> Error {
        IsUnresolved = Failure->Fault == CudaFault::UnresolvedSymbol;
        return IsUnresolved ? Error::success() : Error(std::move(Failure));
      });
  return IsUnresolved && !E;
}

static Error explainFailure(StringRef Path, StringRef Arch,
                            const ProcessResult &Run) {
  std::string Complaint = mainComplaint(Run.Errors + Run.Output);
  CudaFault Fault = faultIn(Complaint, Arch);
  if (Fault == CudaFault::UnknownChip)
    return make_error<CudaError>(
        Fault, Path + " does not support " + Arch +
                   "; name one that does in OCC_REMARKS_PTXAS (CUDA 13 starts "
                   "at sm_75), or pick another chip");
  if (Fault == CudaFault::PtxTooNew)
    return make_error<CudaError>(
        Fault, Path + " is too old for this PTX; name a newer one in "
                      "OCC_REMARKS_PTXAS");
  // The temporary file's name would tell the user nothing.
  size_t Line = Complaint.find(", line ");
  if (Line != std::string::npos)
    Complaint = "PTX " + Complaint.substr(Line + 2);
  Complaint = Complaint.substr(0, Complaint.find(" in '/"));
  return make_error<CudaError>(
      Fault, Path + (Run.Status < 0 ? " crashed" : " failed") +
                 (Complaint.empty() ? "" : ": " + Complaint) +
                 "; OCC_REMARKS_PTXAS can name another toolkit's ptxas");
}

Expected<std::string> CudaTools::run(StringRef Tool,
                                     std::vector<std::string> Command) {
  std::string Path = Command.front();
  if (!sys::fs::can_execute(Path))
    return failure(Tool + " was not found" +
                   (Path.empty() ? "" : " at " + Path) +
                   ": install the CUDA toolkit (no GPU is needed), or name its "
                   "ptxas in OCC_REMARKS_PTXAS");
  Expected<std::string> Output = P.temporary(Tool + ".cubin");
  if (!Output)
    return Output;
  append_range(Command, ArrayRef<std::string>{"-o", *Output});
  showCommand(P, Command);
  P.begin(Tool);
  Expected<ProcessResult> Run = runProcess(Command, {});
  if (!Run)
    return Run.takeError();
  if (Run->Status != 0)
    return explainFailure(Path, Arch, *Run);
  auto Cubin = expectedToOptional(readFile(*Output));
  if (!Cubin || !expectedToOptional(parseCubin((*Cubin)->getBuffer())))
    return failure(Path + " wrote no cubin that can be read; OCC_REMARKS_PTXAS "
                          "can name another toolkit's ptxas");
  Log = Run->Errors + Run->Output;
  readPtxasLog(Log, Spills);
  return (*Cubin)->getBuffer().str();
}

Expected<std::string> CudaTools::assemble(StringRef Ptx,
                                          ArrayRef<std::string> Options) {
  Expected<std::string> Input = P.save("input.ptx", withoutByteOrderMark(Ptx));
  if (!Input)
    return Input;
  std::vector<std::string> Command = {Ptxas, "-v", "--gpu-name", Arch, *Input};
  append_range(Command, Options);
  return run("ptxas", std::move(Command));
}

Expected<std::string> CudaTools::link(ArrayRef<StringRef> Cubins,
                                      ArrayRef<std::string> Options) {
  std::vector<std::string> Command = {Nvlink, "-arch", Arch};
  // With -v, a user who repeats the command sees the numbers.
  if (P.J.Settings.Verbose)
    Command.emplace_back("-v");
  append_range(Command, Options);
  for (StringRef Cubin : Cubins)
    if (Error E = P.save("input.cubin", Cubin).moveInto(Command.emplace_back()))
      return E;
  return run("nvlink", std::move(Command));
}

Expected<std::string> CudaTools::disassemble(StringRef Cubin,
                                             ArrayRef<size_t> Functions) {
  const std::string &Named = P.J.Settings.Nvdisasm;
  std::string Path = Named.empty() ? find("nvdisasm") : programNamed(Named);
  if (!sys::fs::can_execute(Path))
    return failure("nvdisasm was not found" +
                   (Path.empty() ? "" : " at " + Path) +
                   "; install it from the CUDA toolkit, or name it in "
                   "OCC_REMARKS_NVDISASM");
  Expected<std::string> Input = P.save("input.cubin", Cubin);
  if (!Input)
    return Input;
  std::vector<std::string> Command = {Path, "-c", "-lrm", "narrow", *Input};
  for (size_t Index : Functions)
    append_range(Command, ArrayRef<std::string>{"-fun", utostr(Index)});
  showCommand(P, Command);
  P.begin("nvdisasm");
  Expected<ProcessResult> Run = runProcess(Command, {});
  if (!Run)
    return Run.takeError();
  if (Run->Status != 0)
    return failure(Path + " failed: " +
                   (Run->Errors.empty() ? "status " + itostr(Run->Status)
                                        : mainComplaint(Run->Errors)));
  P.begin("reading the machine code");
  return std::move(Run->Output);
}

FactList CudaTools::explain(StringRef Cubin, ArrayRef<Kernel> Kernels,
                            ArrayRef<KernelFacts> Declared) {
  auto Disassemble = [&](StringRef Copy, ArrayRef<size_t> Functions) {
    return disassemble(Copy, Functions);
  };
  return explainCubin(Cubin, Kernels, Disassemble, Declared);
}
