#include "Worker/link/DeviceRuntime.h"
#include "Hardware/Triples.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace occ;
namespace fs = sys::fs;

static std::string toolchainOf(const Job &J) {
  return J.Options.Toolchain.empty() ? OCC_LLVM_PREFIX : J.Options.Toolchain;
}

/// The target's folder in \p Parent. AMD's triple has several spellings, and
/// the folder's name may use a different one than the code does.
static std::string targetFolder(const std::string &Parent,
                                const Triple &Target) {
  std::string Own = Parent + "/" + Target.str();
  if (Target.isAMDGCN() && !fs::exists(Own))
    for (StringRef Name : {StringLiteral("amdgpu-amd-amdhsa"), PlainAmdTriple})
      if (std::string Other = Parent + "/" + Name.str(); fs::exists(Other))
        return Other;
  return Own;
}

/// Where clang's own libraries for the target are.
static std::string resourceLibraries(const Job &J, const Triple &Target) {
  std::string Resources =
      J.Options.ResourceFolder.empty()
          ? toolchainOf(J) + "/lib/clang/" + utostr(LLVM_VERSION_MAJOR)
          : J.Options.ResourceFolder;
  return targetFolder(Resources + "/lib", Target);
}

/// The paths at which the device link looks for -lNAME, in order.
static std::vector<std::string>
pathsOfLibrary(const Job &J, const Triple &Target, StringRef Name) {
  std::vector<std::string> Paths = {
      resourceLibraries(J, Target),
      targetFolder(toolchainOf(J) + "/lib", Target)};
  append_range(Paths, J.Options.LibraryFolders);
  for (std::string &Path : Paths)
    Path += Name.starts_with(":") ? "/" + Name.drop_front().str()
                                  : "/lib" + Name.str() + ".a";
  return Paths;
}

/// The paths at which LLVM's releases put the OpenMP runtime, newest first.
static std::vector<std::string> candidates(const Job &J, const Triple &Target,
                                           StringRef Processor) {
  std::string Prefix = toolchainOf(J);
  std::vector<std::string> Folders;
  for (const char *Lib : {"/lib", "/lib64"})
    append_range(Folders, ArrayRef<std::string>{
                              targetFolder(Prefix + Lib, Target),
                              Prefix + Lib + "/" + sys::getProcessTriple(),
                              Prefix + Lib});
  std::string Stem =
      Target.isAMDGCN() ? "/libomptarget-amdgpu" : "/libomptarget-nvptx";
  std::vector<std::string> Paths = pathsOfLibrary(J, Target, "ompdevice");
  for (const std::string &Name :
       {std::string("/libomptarget.devicertl.a"), Stem + ".bc",
        Stem + "-" + Processor.str() + ".bc"})
    for (const std::string &Folder : Folders)
      Paths.push_back(Folder + Name);
  return Paths;
}

/// Adds the bitcode for the target from an archive, a module, or a host object
/// that embeds one for each chip.
static Error collect(MemoryBufferRef Buffer, const Triple &Target,
                     StringRef Processor, std::vector<std::string> &Members) {
  file_magic Magic = identify_magic(Buffer.getBuffer());
  if (Magic == file_magic::archive) {
    auto Archive = object::Archive::create(Buffer);
    if (!Archive)
      return Archive.takeError();
    Error Status = Error::success();
    for (const object::Archive::Child &Child : (*Archive)->children(Status)) {
      Expected<StringRef> Bytes = Child.getBuffer();
      // Copy each member, because the readers need aligned bytes.
      if (Error E = Bytes ? collect(*MemoryBuffer::getMemBufferCopy(*Bytes),
                                    Target, Processor, Members)
                          : Bytes.takeError())
        return joinErrors(std::move(Status), std::move(E));
    }
    return Status;
  }
  if (Magic == file_magic::bitcode) {
    Expected<std::string> Name = getBitcodeTargetTriple(Buffer);
    if (!Name)
      return Name.takeError();
    if (Triple(*Name).getArch() == Target.getArch())
      Members.push_back(Buffer.getBuffer().str());
    return Error::success();
  }
  SmallVector<object::OffloadFile> Images;
  if (Error E = object::extractOffloadBinaries(Buffer, Images))
    return E;
  for (const object::OffloadFile &Image : Images)
    if (is_contained({Processor, StringRef("generic"), StringRef()},
                     Image.getBinary()->getArch()))
      if (Error E = collect({Image.getBinary()->getImage(), ""}, Target,
                            Processor, Members))
        return E;
  return Error::success();
}

/// Returns why \p Members are no usable runtime for \p Processor, or else "".
static std::string faultOf(ArrayRef<std::string> Members, StringRef Processor) {
  bool HasEntryPoint = false;
  for (const std::string &Bytes : Members) {
    LLVMContext Context;
    auto M = getLazyBitcodeModule({Bytes, ""}, Context,
                                  /*ShouldLazyLoadMetadata=*/true);
    if (!M)
      return "is damaged or too new: " + toString(M.takeError());
    const Function *Init = (*M)->getFunction("__kmpc_target_init");
    if (!Init || Init->isDeclaration())
      continue;
    HasEntryPoint = true;
    StringRef Chip = Init->getFnAttribute("target-cpu").getValueAsString();
    if (Chip.starts_with("gfx") && !Chip.ends_with("generic") &&
        Chip != Processor)
      return ("is for " + Chip + ", not for " + Processor).str();
  }
  return HasEntryPoint ? "" : "does not define __kmpc_target_init";
}

Expected<std::vector<std::string>> occ::loadDeviceRuntime(const Job &J,
                                                          const Triple &Target,
                                                          StringRef Processor) {
  const std::string &Named = J.Settings.DeviceRuntime;
  for (const std::string &Path : Named.empty()
                                     ? candidates(J, Target, Processor)
                                     : std::vector<std::string>{Named}) {
    if (Named.empty() && !fs::exists(Path))
      continue;
    auto Buffer = readFile(Path);
    if (!Buffer)
      return failure("cannot read the device runtime " +
                     toString(Buffer.takeError()));
    std::vector<std::string> Members;
    if (Error E = collect(**Buffer, Target, Processor, Members))
      return failureIn("the device runtime " + Path + " is damaged",
                       std::move(E));
    if (Members.empty())
      continue;
    if (std::string Fault = faultOf(Members, Processor); !Fault.empty())
      return failure("the device runtime " + Twine(Path) + " " + Fault);
    return Members;
  }
  if (!Named.empty())
    return failure("the device runtime " + Named + " has no bitcode for " +
                   Processor);
  return std::vector<std::string>();
}

/// The -l names of the libraries that the driver adds for OpenMP, if installed.
static std::vector<std::string>
driversLibraries(const Job &J, const Triple &Target, bool IsFortran) {
  std::vector<std::string> Names;
  if (fs::exists(targetFolder(toolchainOf(J) + "/include", Target)))
    Names = {"c", "m"};
  if (!fs::exists(resourceLibraries(J, Target) + "/libclang_rt.builtins.a"))
    return Names;
  Names.emplace_back("clang_rt.builtins");
  if (IsFortran)
    Names.emplace_back("flang_rt.runtime");
  return Names;
}

Expected<std::vector<std::string>>
occ::loadDeviceLibraries(const Job &J, const Triple &Target,
                         StringRef Processor, const Origin &Code) {
  std::vector<std::string> Names, Members;
  if (Code.Model == Model::OpenMP && J.Options.LinksDriversLibraries)
    Names = driversLibraries(J, Target, Code.Language == Language::Fortran);
  copy_if(J.Options.Libraries, std::back_inserter(Names),
          [](StringRef Name) { return Name != "ompdevice"; });
  for (const std::string &Name : Names) {
    std::vector<std::string> Paths = pathsOfLibrary(J, Target, Name);
    auto Path = find_if(
        Paths, [](StringRef Tried) { return fs::is_regular_file(Tried); });
    if (Path == Paths.end())
      continue;
    auto Buffer = readFile(*Path);
    if (!Buffer)
      return failure("cannot read the device library " +
                     toString(Buffer.takeError()));
    if (Error E = collect(**Buffer, Target, Processor, Members))
      return failureIn("the device library " + *Path + " is damaged",
                       std::move(E));
  }
  return Members;
}
