#include "Worker/DeviceRuntime.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace occ;

/// Where LLVM's releases put the runtime, newest first.
static std::vector<std::string> candidates(const Job &J, const Triple &Target,
                                           StringRef Processor) {
  std::string Prefix =
      J.Options.Toolchain.empty() ? OCC_LLVM_PREFIX : J.Options.Toolchain;
  std::vector<std::string> Folders;
  for (const char *Lib : {"/lib", "/lib64"})
    append_range(Folders, ArrayRef<std::string>{
                              Prefix + Lib + "/" + Target.str(),
                              Prefix + Lib + "/" + sys::getProcessTriple(),
                              Prefix + Lib});
  std::string Stem =
      Target.isAMDGCN() ? "/libomptarget-amdgpu" : "/libomptarget-nvptx";
  std::vector<std::string> Paths = {Folders.front() + "/libompdevice.a"};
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
      // A copy, because members are not aligned.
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

/// Why the members cannot serve, if they cannot.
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

Expected<DeviceRuntime> occ::loadDeviceRuntime(const Job &J,
                                               const Triple &Target,
                                               StringRef Processor) {
  const std::string &Named = J.Settings.DeviceRuntime;
  for (const std::string &Path : Named.empty()
                                     ? candidates(J, Target, Processor)
                                     : std::vector<std::string>{Named}) {
    if (Named.empty() && !sys::fs::exists(Path))
      continue;
    auto Buffer = readFile(Path);
    if (!Buffer)
      return failure("cannot read the device runtime " +
                     toString(Buffer.takeError()));
    DeviceRuntime Runtime{Path, {}};
    if (Error E = collect(**Buffer, Target, Processor, Runtime.Members))
      return failureIn("the device runtime " + Path + " is damaged",
                       std::move(E));
    if (Runtime.Members.empty())
      continue;
    if (std::string Fault = faultOf(Runtime.Members, Processor); !Fault.empty())
      return failure("the device runtime " + Twine(Path) + " " + Fault);
    return Runtime;
  }
  if (!Named.empty())
    return failure("the device runtime " + Named + " has no bitcode for " +
                   Processor);
  return DeviceRuntime();
}
