#include "LinkRecord.h"
#include "LinkInputs.h"
#include "Object/AmdCodeObject.h"
#include "PluginState.h"
#include "Support/Files.h"
#include "Words/RecordWriter.h"
#include "Words/Remark.h"
#include "llvm/Support/ManagedStatic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

namespace {
/// lld ends with _exit, which runs no destructor. But it calls llvm_shutdown
/// first, and that destroys a ManagedStatic.
struct AtEndOfLink {
  ~AtEndOfLink() { PluginState::get().Link.addCachedKernels(); }
};
} // namespace

void LinkRecord::start() {
  const CompilerProcess &Compiler = PluginState::get().compiler();
  bool WritesRecord = !PluginState::get().quietSettings().Records.empty();
  CompileCommand Outermost =
      WritesRecord ? Compiler.linkCommand() : Compiler.Own;
  std::string Own = Compiler.Own.output(), Asked = Outermost.output();
  // Drivers link into a temporary file such as /tmp/a.out.amdgcn-a7f26c.img.
  StringRef Stem = sys::path::stem(Own), Plain = withoutRandomPart(Stem);
  Key = {"", Plain == Stem ? Own : Plain.str(), "link",
         Asked == Own ? "" : Asked};
  Step = {absolutePath("."), "", Asked.empty() ? "a.out" : Asked,
          Outermost.words()};

  if (WritesRecord)
    Step.Objects = hostSideOfLink().Objects;
  if (!Compiler.Own.usesLinkCache())
    return;
  Step.Incomplete =
      "the link ended before the kernels from its cache were read";
  std::ignore = sys::fs::status(Own, OldOutput);
  static ManagedStatic<AtEndOfLink> Hook;
  std::ignore = *Hook;
}

void LinkRecord::write() {
  PluginState &State = PluginState::get();
  const Settings &S = State.quietSettings();
  if (!S.Records.empty())
    if (Error E =
            writeRecordFiles(S.Records, Key, analyzeOne(SoFar, S, How), Step))
      State.complain("no record: " + toString(std::move(E)));
}

void LinkRecord::add(const FactSet &Facts, const AnalysisOptions &Options) {
  std::lock_guard<std::mutex> Guard(Lock);
  if (Key.Stage.empty())
    start();
  SoFar.add(Facts.Facts);
  append_range(SoFar.Doubts, Facts.Doubts);
  if (!Options.Sources.Files.empty())
    How = Options;
  // NVIDIA's code is not final before ptxas and nvlink have run.
  if (Step.Incomplete.empty() && any_of(SoFar.Facts, [](const KernelFacts &F) {
        return F.From == Evidence::Binary && !F.Target.isNvidia();
      }))
    Step.OutputHash = hashOfKernels(SoFar.Facts);
  write();
}

void LinkRecord::addCachedKernels() {
  std::lock_guard<std::mutex> Guard(Lock);
  PluginState &State = PluginState::get();
  std::string Path = State.compiler().Own.output();
  // After a failed link the file is missing or old. The record stays
  // incomplete.
  sys::fs::file_status Now;
  if (sys::fs::status(Path, Now) || !sys::fs::is_regular_file(Now) ||
      Now.getLastModificationTime() == OldOutput.getLastModificationTime())
    return;
  auto Output = expectedToOptional(readFile(Path));
  std::optional<FactList> Cached;
  if (Output)
    Cached = expectedToOptional(
        readAmdCodeObject((*Output)->getBuffer(), Evidence::Binary));
  if (!Cached)
    return;

  std::string Hash = hashOfKernels(*Cached);
  StringMap<unsigned> Generated;
  for (const KernelFacts &F : SoFar.Facts)
    Generated[F.Symbol] += givesRegisterCount(F.From);
  erase_if(*Cached, [&](const KernelFacts &F) {
    unsigned &Left = Generated[F.Symbol];
    if (Left == 0)
      return false;
    --Left;
    return true;
  });
  const Settings &S = State.settings();
  for_each(remarksOfBuild(analyzeOne({*Cached}, S, How), S),
           writeToStandardError);

  SoFar.add(*Cached);
  Step.Incomplete.clear();
  Step.OutputHash = Hash;
  write();
}
