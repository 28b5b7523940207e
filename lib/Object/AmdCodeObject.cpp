#include "Object/AmdCodeObject.h"
#include "Hardware/Chips.h"
#include "Object/AmdMatrix.h"
#include "Object/AmdMetadata.h"
#include "Object/AmdReferences.h"
#include "Object/ElfView.h"
#include "Source/CompilerCode.h"
#include "Source/Compilers.h"
#include "Source/Names.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Endian.h"
#include <set>

using namespace llvm;
using namespace occ;

namespace {
class CodeObject {
  const object::ELF64LEObjectFile &Object;
  ElfView View;
  Evidence From;
  StringMap<const Elf::Sym *> Defined;
  std::string Compiler;

  /// The first \p Size bytes of a symbol; empty if it is missing or too short.
  ArrayRef<uint8_t> contentsOf(const Twine &Name, size_t Size) const {
    const Elf::Sym *Symbol = Defined.lookup(Name.str());
    return Symbol ? View.contentsOf(*Symbol, Size) : ArrayRef<uint8_t>();
  }

  Error readNotes(const Elf::Shdr &Section, FactList &Kernels) {
    // LLVM's own bounds check on notes can overflow.
    if (Error E = View.File.getSectionContents(Section).takeError())
      return E;
    Error Status = Error::success();
    for (const Elf::Note Note : View.File.notes(Section, Status)) {
      Error Found = Error::success();
      if (Note.getName() == "AMDGPU" &&
          Note.getType() == ELF::NT_AMDGPU_METADATA)
        Found = joinErrors(
            std::move(Found),
            readAmdMetadata(Note.getDescAsStringRef(4), From, Kernels));
      else if (Note.getName() == "AMD" &&
               Note.getType() == ELF::NT_AMD_HSA_METADATA)
        Found = joinErrors(
            std::move(Found),
            failure("code object version 2 is too old; 3 to 6 can be read"));
      if (Found)
        return joinErrors(std::move(Status), std::move(Found));
    }
    return Status;
  }

  Error readSymbols() {
    if (Error E = View.readSymbols())
      return E;
    for (const Elf::Sym &Symbol : View.Symbols)
      if (Symbol.isDefined() && (Symbol.getType() == ELF::STT_OBJECT ||
                                 Symbol.getType() == ELF::STT_FUNC))
        Defined[View.nameOf(Symbol)] = &Symbol;
    return Error::success();
  }

  /// Sets Compiler to the newest one that .comment names. A linked file also
  /// names the compiler of its device libraries, which is never newer.
  void readCompiler() {
    auto Version = [](StringRef Name) { return Name.rsplit(' ').second; };
    consumeError(View.readSectionNames());
    for (const Elf::Shdr &Section : View.Sections)
      if (View.nameOf(Section) == ".comment")
        if (auto Bytes =
                expectedToOptional(View.File.getSectionContents(Section)))
          for (StringRef Line : split(toStringRef(*Bytes), '\0'))
            if (std::string Name = compilerName(Line);
                !Line.starts_with("Linker:") &&
                (Compiler.empty() ||
                 (!Version(Compiler).empty() &&
                  isDigit(Version(Compiler).front()) &&
                  Version(Name).compare_numeric(Version(Compiler)) > 0)))
              Compiler = Name;
  }

  /// Reads the kernel descriptor. The hardware allocates the registers that the
  /// descriptor asks for, which can be more than the metadata shows.
  void readDescriptor(KernelFacts &K) const {
    ArrayRef<uint8_t> Bytes =
        contentsOf(K.Symbol + ".kd", sizeof(amdhsa::kernel_descriptor_t));
    const AmdChip *Chip = findAmdChip(K.Target);
    if (Bytes.empty() || !Chip)
      return;
    uint32_t Rsrc1 =
        support::endian::read32le(&Bytes[amdhsa::COMPUTE_PGM_RSRC1_OFFSET]);
    K.Target.CUMode = Chip->IsRDNA &&
                      !(Rsrc1 & amdhsa::COMPUTE_PGM_RSRC1_GFX10_PLUS_WGP_MODE);

    unsigned Step = K.Target.WaveSize == 32 ? 8 : 4;
    if (Chip->AGPRs == AGPRFile::Unified || Chip->MaxVGPRs > 512)
      Step *= 2;
    Resources &R = K.Resources;
    uint64_t VGPRs = ((Rsrc1 & 0x3f) + 1) * Step;
    if (VGPRs > alignTo(std::max<uint64_t>(R.VGPRs.value_or(0), 1), Step))
      R.AllocatedVGPRs = VGPRs;
    uint64_t SGPRs = ((Rsrc1 >> 6 & 0xf) + 1) * 8;
    if (Chip->sgprsLimit() &&
        SGPRs > alignTo(std::max<uint64_t>(R.SGPRs.value_or(0), 1), 16))
      R.AllocatedSGPRs = SGPRs;

    // Code that names no compiler is taken to be hand-written. Such a kernel
    // uses all that its descriptor asks for, and its metadata omits the AGPRs.
    if (!Compiler.empty() || R.AGPRs || R.DynamicStack)
      return;
    uint32_t Rsrc3 =
        support::endian::read32le(&Bytes[amdhsa::COMPUTE_PGM_RSRC3_OFFSET]);
    if (uint64_t FirstAGPR = (uint64_t(Rsrc3 & 0x3f) + 1) * 4;
        Chip->AGPRs == AGPRFile::Unified && R.AllocatedVGPRs > FirstAGPR)
      R.AGPRs = VGPRs - FirstAGPR;
    if (R.AllocatedVGPRs)
      R.VGPRs = std::exchange(R.AllocatedVGPRs, std::nullopt);
    if (R.AllocatedSGPRs)
      R.SGPRs = std::exchange(R.AllocatedSGPRs, std::nullopt);
  }

  /// LLVM's OpenMP keeps a kernel's mode and thread limit in a global. The
  /// metadata alone shows thread_limit(1024) just like no bound at all.
  void readOpenMPEnvironment(KernelFacts &K) const {
    constexpr size_t MaxThreadsOffset = 8;
    ArrayRef<uint8_t> Bytes =
        contentsOf(K.Symbol + KernelEnvironment, TeamsOffset + 8);
    if (Bytes.empty())
      return;
    if (!K.MaxBlockSize &&
        support::endian::read32le(&Bytes[MaxThreadsOffset]) == LargestBlock)
      K.MaxBlockSize = LargestBlock;
    K.Origin.Model = Model::OpenMP;
    K.Origin.Mode = modeOf(Bytes[ModeOffset]);
    K.Structure.HasTeams = hasTeamsIn(Bytes);
  }

  void countBodyCalls(MutableArrayRef<KernelFacts> Kernels) const {
    auto IsBody = [&](const Elf::Sym *Symbol) {
      return Symbol && Symbol->getType() == ELF::STT_FUNC &&
             isOutlinedBody(View.nameOf(*Symbol));
    };
    if (none_of(make_pointer_range(View.Symbols), IsBody))
      return;
    References Graph = referencesIn(View).value_or(References());
    for (KernelFacts &K : Kernels)
      if (uint64_t Bodies =
              count_if(reachedFrom(Defined.lookup(K.Symbol), Graph), IsBody))
        K.Resources.BodyCalls = Bodies;
  }

  /// Lists the undefined functions that each kernel needs. An undefined symbol
  /// may also be a variable, so check only kernels with a dynamic stack, which
  /// a call to an undefined function causes. If the file does not show who
  /// calls what, each such kernel gets all the undefined names.
  void findMissing(MutableArrayRef<KernelFacts> Kernels) const {
    std::vector<const Elf::Sym *> Undefined;
    // Skip what is undefined but no function: GCC's labels, such as
    // .offload_func_table.1, and the built-in variables of unoptimized HIP.
    static constexpr StringLiteral BuiltIn[] = {"threadIdx", "blockIdx",
                                                "blockDim", "gridDim"};
    for (const Elf::Sym &Symbol : View.Symbols)
      if (Symbol.isUndefined() && Symbol.st_name &&
          !View.nameOf(Symbol).starts_with(".") &&
          !is_contained(BuiltIn, View.nameOf(Symbol)) &&
          Symbol.getType() != ELF::STT_OBJECT)
        Undefined.push_back(&Symbol);
    if (Undefined.empty())
      return;
    References Graph = referencesIn(View).value_or(References());
    // In a linked file, a symbol that no code refers to may be called through a
    // pointer.
    std::set<const Elf::Sym *> ForAll;
    if (View.header().e_type != ELF::ET_REL)
      ForAll.insert(Undefined.begin(), Undefined.end());
    for (const auto &Entry : Graph)
      for (const Elf::Sym *Used : Entry.second)
        ForAll.erase(Used);
    for (KernelFacts &K : Kernels) {
      if (!K.Resources.DynamicStack.value_or(K.Resources.ScratchBytes != 0U))
        continue;
      std::set<const Elf::Sym *> Reached =
          reachedFrom(Defined.lookup(K.Symbol), Graph);
      std::vector<std::string> &Missing = K.Missing.emplace();
      for (const Elf::Sym *Symbol : Undefined)
        if (ForAll.count(Symbol) || Reached.count(Symbol))
          Missing.push_back(readableName(View.nameOf(*Symbol)));
      sort(Missing);
    }
  }

  /// Code object version 3 names the processor only in the ELF header's flags.
  std::string processorInHeader() const {
    unsigned Machine = View.header().e_flags & ELF::EF_AMDGPU_MACH;
    // LLVM's lookup fails hard on a value that it does not know. Version 3 was
    // only written for the chips in this range.
    bool IsOld = Machine >= ELF::EF_AMDGPU_MACH_AMDGCN_GFX801 &&
                 Machine <= ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A;
    return IsOld ? Object.tryGetCPUName().value_or("").str()
                 : "amdgcn-0x" + utohexstr(Machine, /*LowerCase=*/true);
  }

public:
  CodeObject(const object::ELF64LEObjectFile &Object, Evidence From)
      : Object(Object), View(cantFail(ElfView::create(Object.getData()))),
        From(From) {}

  Expected<FactList> kernels() {
    if (View.header().e_machine != ELF::EM_AMDGPU)
      return failure("not an AMD code object");
    if (Error E = View.readSections())
      return E;
    FactList Kernels;
    for (const Elf::Shdr &Section : View.Sections)
      if (Section.sh_type == ELF::SHT_NOTE)
        if (Error E = readNotes(Section, Kernels))
          return E;
    if (Error E = readSymbols())
      return E;
    readCompiler();
    for (KernelFacts &K : Kernels) {
      if (K.Target.Arch.empty())
        K.Target.Arch = processorInHeader();
      K.Compiler = Compiler;
      readDescriptor(K);
      readOpenMPEnvironment(K);
    }
    findMissing(Kernels);
    countBodyCalls(Kernels);
    findAGPRSpills(View, Kernels);
    return Kernels;
  }
};
} // namespace

Expected<FactList> occ::readAmdCodeObject(StringRef Bytes, Evidence From) {
  // An image inside another file may be misaligned, so parse an aligned copy.
  std::unique_ptr<MemoryBuffer> Aligned;
  if (!isAddrAligned(Align(8), Bytes.data())) {
    Aligned = MemoryBuffer::getMemBufferCopy(Bytes);
    Bytes = Aligned->getBuffer();
  }
  auto Object = object::ELF64LEObjectFile::create({Bytes, "code object"});
  if (!Object)
    return failureIn("the code object is damaged or cut short",
                     Object.takeError());
  return CodeObject(*Object, From).kernels();
}
