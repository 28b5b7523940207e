#include "Load/Inputs.h"
#include "Analysis/Evaluate.h"
#include "Analysis/Identity.h"
#include "Analysis/Merge.h"
#include "Hardware/Occupancy.h"
#include "Load/InputFiles.h"
#include "Object/AmdCodeObject.h"
#include "Object/Cubin.h"
#include "Object/CubinFile.h"
#include "Object/DebugLines.h"
#include "Record/RecordFormat.h"
#include "Source/Names.h"
#include "Source/SourceLocator.h"
#include "Source/SourcePaths.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Trial/Planner.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;
using namespace occ;

bool occ::archCovers(StringRef Wanted, StringRef Arch) {
  return Wanted.empty() ||
         (Arch.consume_front(Wanted) &&
          (Arch.empty() || Arch.starts_with(":") ||
           (Wanted.starts_with("sm_") && (Arch == "a" || Arch == "f"))));
}

namespace {
struct OpenFile {
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
  std::optional<Record> Read;
  FoundPieces Found;
};

struct OpenPiece {
  const Piece *From;
  bool IsNamed;
  /// With the hash of the image.
  std::vector<std::pair<uint64_t, KernelList>> Final = {};
  std::vector<UnfinishedImage> Unfinished = {};
  std::vector<std::string> Errors = {};
};
} // namespace

/// A file that the user names gets the record reader's verdict if it is JSON.
static bool readsAsRecord(StringRef Bytes, bool IsNamed) {
  if (IsNamed && withoutByteOrderMark(Bytes).ltrim().starts_with("{"))
    return true;
  return formatOf(Bytes) == Format::Record;
}

static OpenFile openFile(const InputFile &Input) {
  OpenFile File;
  auto Read = [&](StringRef Path, bool AllowPipe) -> Expected<StringRef> {
    if (Error E =
            readInput(Path, AllowPipe).moveInto(File.Buffers.emplace_back()))
      return E;
    return File.Buffers.back()->getBuffer();
  };
  Expected<StringRef> Bytes = Read(Input.Path, Input.IsNamed);
  std::vector<std::string> &Errors = File.Found.Errors;
  if (!Bytes) {
    Errors.push_back(toString(Bytes.takeError()));
  } else if (readsAsRecord(*Bytes, Input.IsNamed)) {
    if (Error E = readRecord(*Bytes).moveInto(File.Read))
      Errors.push_back(Input.Path + ": " + toString(std::move(E)));
  } else {
    File.Found = findPieces(*Bytes, Input.Path,
                            [&](StringRef Path) { return Read(Path, false); });
    if (Input.IsNamed && File.Found.Pieces.empty() && Errors.empty())
      Errors.push_back(Input.Path + ": " + File.Found.WhyNone.str());
  }
  if (File.Found.Pieces.empty())
    File.Buffers.clear();
  return File;
}

static KernelList listOf(std::vector<Kernel> Kernels, const Piece &From) {
  return {std::move(Kernels), From.Name,
          From.In == Host::None ? KernelList::Standalone
                                : KernelList::Embedded};
}

/// Reads what is final at once, so that a large library is never all unpacked.
static void openPiece(OpenPiece &P, StringRef Arch) {
  auto Fail = [&](const Twine &Cause) {
    P.Errors.push_back((P.From->Name + ": " + Cause).str());
  };
  Expected<Unpacked> Inside = unpack(P.From->Bytes, Arch);
  if (!Inside)
    return Fail(toString(Inside.takeError()));
  if (Inside->Images.empty() && Inside->HasNvidiaLto && P.IsNamed)
    Fail("it holds only NVIDIA's link-time IR; give the linked program");
  for (DeviceImage &Image : Inside->Images) {
    uint64_t Hash = xxh3_64bits(Image.Bytes);
    bool IsAmd = Image.Kind == Format::AmdCodeObject;
    if (!IsAmd &&
        (Image.Kind != Format::Cubin || isRelocatableCubin(Image.Bytes))) {
      P.Unfinished.push_back({std::move(Image),
                              P.From,
                              Hash,
                              P.IsNamed && P.From->In == Host::None,
                              {}});
      continue;
    }
    Expected<std::vector<Kernel>> Kernels =
        IsAmd ? readAmdCodeObject(Image.Bytes) : readCubin(Image.Bytes);
    if (!Kernels) {
      Fail(toString(Kernels.takeError()));
      continue;
    }
    locateInDebugInfo(*Kernels, Image.Bytes);
    KernelList List = listOf(std::move(*Kernels), *P.From);
    // nvcc spells a static kernel's symbol like any other.
    if (!IsAmd)
      for (const CubinSymbol &S : cantFail(parseCubin(Image.Bytes)).Symbols)
        if (S.IsKernel && S.IsLocal)
          List.Statics.insert(S.Name);
    P.Final.emplace_back(Hash, std::move(List));
  }
}

static void fillInIdentity(MutableArrayRef<Kernel> Kernels) {
  if (none_of(Kernels,
              [](const Kernel &K) { return K.Id.empty() || K.Name.empty(); }))
    return;
  std::vector<Kernel> Identified = Kernels.vec();
  identify(Identified);
  for (auto [K, From] : zip(Kernels, Identified)) {
    if (K.Name.empty())
      K.Name = From.Name;
    if (K.Id.empty())
      K.Id = K.Symbol.empty() ? K.Name : From.Id;
    if (!K.Where.Line)
      K.Where.Line = From.Where.Line;
  }
}

namespace {
class Loader {
  const InputOptions &Options;
  ProgressLine Progress;
  SourcePaths Paths;
  std::vector<KernelList> Lists;
  LoadedKernels Result;

  void addRecord(Record &Read, const std::string &Path) {
    const BuildStep &Origin = Read.Step;
    if (!Origin.Source.empty() && Origin.Source != "-" &&
        sys::fs::is_directory(Origin.Directory) &&
        !sys::fs::exists(absolutePath(Origin.Source, Origin.Directory)))
      Result.Warnings.push_back(Path + ": its source " + Origin.Source +
                                " is gone; delete the record if it is stale");
    for (Kernel &K : Read.Kernels)
      Paths.respell(K, Origin.Directory);
    fillInIdentity(Read.Kernels);
    Lists.push_back({std::move(Read.Kernels), Path, KernelList::Record});
  }

  void addPieces(MutableArrayRef<OpenPiece> Pieces) {
    Progress.forEach("reading device code", Pieces.size(),
                     [&](size_t I) { openPiece(Pieces[I], Options.Arch); });
    std::vector<UnfinishedImage> Unfinished;
    std::set<uint64_t> Seen;
    for (OpenPiece &P : Pieces) {
      append_range(Result.Errors, P.Errors);
      for (auto &[Hash, List] : P.Final)
        if (Seen.insert(Hash).second)
          Lists.push_back(std::move(List));
      for (UnfinishedImage &Image : P.Unfinished)
        Unfinished.push_back(std::move(Image));
    }
    runTrials(Unfinished, Options, Progress, Result);
    for (UnfinishedImage &Image : Unfinished) {
      if (Image.Image.Kind == Format::Cubin || Image.Image.Kind == Format::Ptx)
        locateInDebugInfo(Image.Kernels, Image.Image.Bytes);
      Lists.push_back(listOf(std::move(Image.Kernels), *Image.From));
    }
  }

  /// Names the kernels of code, and gives them their files. The sources are
  /// read once for all lists.
  void place(std::vector<std::string> Sources) {
    Sources.insert(Sources.begin(), Options.Sources.begin(),
                   Options.Sources.end());
    std::vector<Kernel *> Fresh;
    for (KernelList &List : Lists)
      if (List.Kind != KernelList::Record)
        for (Kernel &K : List.Kernels)
          Fresh.push_back(&K);
    if (!Sources.empty())
      locateInSources(Fresh, Sources, Options.IncludeFolders);
    for (Kernel *K : Fresh)
      Paths.respell(*K, Paths.workingDirectory());
  }

  void finish(KernelList &List) const {
    bool IsRecord = List.Kind == KernelList::Record;
    if (!IsRecord)
      identify(List.Kernels);
    erase_if(List.Kernels, [&](const Kernel &K) {
      return !archCovers(Options.Arch, K.Target.Arch) ||
             !Options.Settings.selects(K) ||
             (!Options.ShowRuntime && isRuntimeKernel(K.Symbol));
    });
    for (Kernel &K : List.Kernels)
      if (Options.Settings.applyLaunch(K) || !IsRecord || !K.Occupancy)
        evaluate(K);
  }

public:
  explicit Loader(const InputOptions &Options)
      : Options(Options), Progress(!Options.AfterCompiler),
        Paths(Options.SourceRoot) {}

  LoadedKernels load(ArrayRef<std::string> Named) {
    InputListing Listing = listInputs(Named, Options.PassOver);
    Result.Errors = std::move(Listing.Errors);
    for (InputFile &Input : Listing.Files)
      Input.IsNamed &= !Options.AfterCompiler;
    for (const std::string &Source : Options.Sources)
      if (!Options.AfterCompiler && !sys::fs::is_regular_file(Source))
        Result.Warnings.push_back(Source + ": there is no such source file");

    std::vector<OpenFile> Files(Listing.Files.size());
    Progress.forEach("reading files", Files.size(),
                     [&](size_t I) { Files[I] = openFile(Listing.Files[I]); });
    std::vector<OpenPiece> Pieces;
    for (auto [File, Input] : zip(Files, Listing.Files)) {
      append_range(Result.Errors, File.Found.Errors);
      if (File.Read)
        addRecord(*File.Read, Input.Path);
      for (const Piece &P : File.Found.Pieces)
        Pieces.push_back({&P, Input.IsNamed});
    }
    addPieces(Pieces);
    place(std::move(Listing.Sources));
    Progress.forEach("computing occupancy", Lists.size(),
                     [&](size_t I) { finish(Lists[I]); });
    Result.Kernels = mergeKernels(std::move(Lists));

    // A file with many images often has one fault in all of them.
    StringSet<> Said;
    erase_if(Result.Errors,
             [&](const std::string &E) { return !Said.insert(E).second; });
    return std::move(Result);
  }
};
} // namespace

LoadedKernels occ::loadKernels(ArrayRef<std::string> Paths,
                               const InputOptions &Options) {
  return Loader(Options).load(Paths);
}
