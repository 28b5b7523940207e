#include "Targets.h"
#include "Analysis/Evaluate.h"
#include "Analysis/Identity.h"
#include "Analysis/Merge.h"
#include "Config/Settings.h"
#include "Hardware/Occupancy.h"
#include "Object/AmdCodeObject.h"
#include "Object/AmdMetadata.h"
#include "Object/Containers.h"
#include "Object/Cubin.h"
#include "Object/DebugLines.h"
#include "Object/HostFile.h"
#include "Object/PtxText.h"
#include "Object/PtxasLog.h"
#include "Record/RecordFormat.h"
#include "Source/Names.h"
#include "Source/SourceText.h"
#include "Support/Text.h"
#include "Views/Remark.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;
using namespace occ;

static void require(bool Holds, const char *What) {
  if (Holds)
    return;
  errs() << "does not hold: " << What << '\n';
  abort();
}

static bool isInside(StringRef Part, StringRef Whole) {
  return Part.empty() ||
         (Part.begin() >= Whole.begin() && Part.end() <= Whole.end());
}

static std::string recordOf(ArrayRef<Kernel> Kernels) {
  std::string Text;
  raw_string_ostream OS(Text);
  writeRecord(OS, Kernels);
  return Text;
}

/// Takes kernels the rest of their way, so that odd values reach the model.
static void report(std::vector<Kernel> Kernels) {
  identify(Kernels);
  for (Kernel &K : Kernels) {
    evaluate(K);
    require(!K.Occupancy || K.Occupancy->Waves <= K.Occupancy->MaxWaves,
            "occupancy is at most 100%");
    require(!StringRef(remarkMessage(K)).contains('\n'),
            "a remark is one line");
  }
}

static void unpackFor(StringRef Bytes, StringRef Arch) {
  if (std::optional<Unpacked> Inside = expectedToOptional(unpack(Bytes, Arch)))
    for (const DeviceImage &Image : Inside->Images) {
      require(isInside(Image.Bytes,
                       Image.Storage ? Image.Storage->getBuffer() : Bytes),
              "an image lies inside its container");
      bitcodeProducer(Image.Bytes);
    }
}

static void containers(StringRef Bytes) {
  auto NoFiles = [](StringRef) -> Expected<StringRef> {
    return failure("no such file");
  };
  for (const Piece &P : findPieces(Bytes, "input", NoFiles).Pieces) {
    require(isInside(P.Bytes, Bytes), "a piece lies inside its file");
    unpackFor(P.Bytes, "");
  }
}

static void fatbins(StringRef Bytes) {
  if (std::optional<size_t> Size = expectedToOptional(extentOf(Bytes)))
    require(*Size <= Bytes.size(), "a container ends inside its file");
  unpackFor(Bytes, "");
  unpackFor(Bytes, "sm_89");
}

static void reportImage(Expected<std::vector<Kernel>> Kernels,
                        StringRef Bytes) {
  if (!Kernels)
    return consumeError(Kernels.takeError());
  locateInDebugInfo(*Kernels, Bytes);
  report(std::move(*Kernels));
}

static void cubins(StringRef Bytes) {
  reportImage(readCubin(Bytes), Bytes);
  consumeError(functionsReachedInCubins({Bytes, Bytes}).takeError());
}

static void codeObjects(StringRef Bytes) {
  reportImage(readAmdCodeObject(Bytes), Bytes);
}

static void metadata(StringRef Bytes) {
  std::vector<Kernel> Kernels;
  if (!errorToBool(readAmdMetadata(Bytes, Kernels)))
    report(std::move(Kernels));
}

/// A symbol on each line.
static void names(StringRef Bytes) {
  std::vector<Kernel> Kernels;
  for (StringRef Symbol : split(Bytes, '\n'))
    Kernels.emplace_back().Symbol = Symbol;
  compilerName(Bytes);
  report(std::move(Kernels));
}

static void sources(StringRef Bytes) {
  size_t Lines = Bytes.count('\n') + 1;
  for (bool OnlyKernels : {false, true})
    findDefinitions(Bytes, OnlyKernels, [&](StringRef Name, unsigned Line) {
      require(isInside(Name, Bytes) && Line >= 1 && Line <= Lines,
              "a definition is in its file");
    });
  findProcedures(Bytes, [](StringRef Name) {
    require(!Name.empty(), "a procedure has a name");
  });
  findIncludes(Bytes, [&](StringRef Name, bool) {
    require(isInside(Name, Bytes), "an include is in its file");
  });
}

/// NAME=VALUE on each line.
static void settings(StringRef Bytes) {
  std::vector<std::string> Variables;
  for (StringRef Line : split(Bytes, '\n'))
    Variables.push_back(("OCC_REMARKS_" + Line).str());
  std::vector<char *> Environment;
  Environment.reserve(Variables.size() + 1);
  for (std::string &Variable : Variables)
    Environment.push_back(Variable.data());
  Environment.push_back(nullptr);
  Settings Read, Repeated;
  Read.readEnvironment(Environment.data());
  for (const auto &[Name, Value] : Read.Given)
    require(!errorToBool(Repeated.set(Name, Value)),
            "a worker accepts what its caller did");

  std::vector<Kernel> Kernels(2);
  Kernels[0].Target.Arch = "gfx90a";
  Kernels[0].Resources.VGPRs = 100;
  Kernels[1].Target.Arch = "sm_90";
  Kernels[1].Resources.Registers = 100;
  for (Kernel &K : Kernels)
    K.Name = K.Symbol = "euler::flux";
  Read.apply(Kernels);
}

static void ptx(StringRef Bytes) {
  reportImage(outlinePtx(Bytes).Kernels, Bytes);
}

static void ptxasLogs(StringRef Bytes) {
  StringMap<PtxasSpills> Spills;
  readPtxasLog(Bytes, Spills);
  for (const auto &[Symbol, Found] : Spills)
    require(std::max(Found.StoreBytes, Found.LoadBytes) <= LargestCount,
            "a count is in range");
}

static void records(StringRef Bytes) {
  std::optional<Record> Read = expectedToOptional(readRecord(Bytes));
  if (!Read)
    return;
  std::string Written = recordOf(Read->Kernels);
  std::optional<Record> Again = expectedToOptional(readRecord(Written));
  require(Again && recordOf(Again->Kernels) == Written,
          "a written record reads back the same");
  for (const Kernel &K : Read->Kernels)
    remarkLines(K);

  std::set<std::pair<std::string, std::string>> Ids;
  for (const Kernel &K :
       mergeKernels({{Read->Kernels, "a.json", KernelList::Record},
                     {Again->Kernels, "b.o", KernelList::Embedded}}))
    require(Ids.emplace(K.Id, K.Target.Arch).second, "merged ids are unique");
  report(std::move(Read->Kernels));
}

ArrayRef<FuzzTarget> occ::fuzzTargets() {
  static constexpr FuzzTarget Targets[] = {
      {"code-objects", codeObjects},
      {"containers", containers},
      {"cubins", cubins},
      {"fatbins", fatbins},
      {"metadata", metadata},
      {"names", names},
      {"ptx", ptx},
      {"ptxas-logs", ptxasLogs},
      {"records", records},
      {"settings", settings},
      {"sources", sources},
  };
  return Targets;
}
