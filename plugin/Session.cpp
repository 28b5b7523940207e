#include "Session.h"
#include "Analysis/Identity.h"
#include "CodeGen/ModuleFacts.h"
#include "Diagnostics.h"
#include "Invocation.h"
#include "Record/RecordsFolder.h"
#include "Source/SourceLocator.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>
#include <mutex>
#include <set>
#include <unistd.h>

using namespace llvm;
using namespace occ;

void occ::complain(const Twine &Message) {
  static std::mutex Lock;
  static std::set<std::string> Said;
  std::lock_guard<std::mutex> Guard(Lock);
  auto [Line, IsNew] =
      Said.insert("occ-remarks: " + printable(Message.str()) + "\n");
  if (IsNew)
    writeToStandardError(*Line);
}

namespace {
struct Environment {
  Settings Values;
  std::vector<std::string> Problems = Values.readEnvironment(environ);

  static const Environment &get() {
    static const Environment Current;
    return Current;
  }
};
} // namespace

const Settings &occ::quietSettings() { return Environment::get().Values; }

const Settings &occ::environmentSettings() {
  for (const std::string &Problem : Environment::get().Problems)
    complain(Problem);
  return quietSettings();
}

Job occ::jobFor(JobKind Kind, StringRef Bytes, const Settings &S) {
  const Invocation &Host = Invocation::get();
  Job J;
  J.Kind = Kind;
  J.Inputs = {{"", Bytes}};
  J.Link = Host.isRelocatable();
  J.SameCompiler = Host.IsFrontEnd || Host.IsLinker;
  J.Toolchain = Host.Toolchain;
  J.LLVMOptions =
      J.SameCompiler ? Host.Driver.values("-mllvm") : Host.Own.all();
  J.Settings = S;
  return J;
}

JobResult occ::runInWorker(const Job &J) {
  Dl_info Self = {};
  dladdr(reinterpret_cast<void *>(&runInWorker), &Self);
  return runJob(
      (sys::path::parent_path(Self.dli_fname) + "/" + WorkerName).str(), J);
}

static void record(const Module &M, StringRef Source, StringRef Arch,
                   std::vector<Kernel> Kernels, const Settings &S) {
  if (S.Records.empty())
    return;
  const Invocation &Host = Invocation::get();
  RecordKey Key{Source.str(), Host.output(), Arch.str(),
                Host.IsLinker ? "link" : "compile"};
  // Only the input's own name tells saved Fortran modules apart.
  if (!Host.IsFrontEnd && !Host.IsLinker)
    Key.Source = M.getModuleIdentifier();

  static std::mutex Lock;
  std::lock_guard<std::mutex> Guard(Lock);
  if (Host.IsLinker) {
    // A link may generate code in several threads, and has one record.
    static std::vector<Kernel> SoFar;
    append_range(SoFar, Kernels);
    identify(SoFar);
    stable_sort(SoFar, inSourceOrder);
    Kernels = SoFar;
  }
  if (Error E = writeRecordFile(S.Records, Key, Kernels))
    complain("no record: " + toString(std::move(E)));
}

/// A link is told of no source, but an OpenMP kernel's symbol identifies its
/// own.
static std::vector<std::string> sourcesHere() {
  std::vector<std::string> Sources;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(".", Status), End;
       !Status && Entry != End; Entry.increment(Status))
    if (isSourceFile(Entry->path()))
      Sources.push_back(Entry->path());
  sort(Sources);
  return Sources;
}

void occ::publish(const Module &M, JobResult Result, const Settings &S) {
  const Invocation &Host = Invocation::get();
  std::string Source = Host.source(M.getSourceFileName());
  std::vector<Kernel> Kernels = std::move(Result.Kernels.front());
  if (Kernels.empty() && !Result.Problem.empty())
    Kernels = describeKernels(M);
  erase_if(Kernels, [](const Kernel &K) { return K.Target.Arch.empty(); });
  std::string Arch = Kernels.empty() ? processorOf(M) : Kernels[0].Target.Arch;

  if (Host.IsFrontEnd || isSourceFile(Source))
    locateInSources(Kernels, {Source}, Host.includeFolders());
  else if (isOpenMPDevice(M))
    locateInSources(Kernels, sourcesHere());
  for (Kernel &K : Kernels) {
    if (K.Where.File.empty())
      K.Where.File = Source;
    if (K.Basis == Basis::Unknown)
      K.Missing.clear();
  }
  identify(Kernels);
  S.apply(Kernels);

  if (!Result.Problem.empty())
    complain((Source.empty() ? "" : Source + ": ") +
             (Arch.empty() ? "" : "on " + Arch + ", ") + Result.Problem);
  emitRemarks(M, Kernels, S.Quiet);
  for (Kernel &K : Kernels)
    if (K.Basis == Basis::Unknown)
      K.Notes = {Result.Problem};
  record(M, Source, Arch, std::move(Kernels), S);
}

void occ::publishNothing(const Module &M) {
  const Invocation &Host = Invocation::get();
  if (!Host.IsFrontEnd || !getenv("OCC_REMARKS_RECORDS"))
    return;
  std::string Arch = Host.Own.value("-target-cpu");
  for (StringRef Flag : {"-mcpu", "-march", "--offload-arch"})
    if (Arch.empty())
      Arch = Host.Own.value(Flag);
  if (StringRef(Arch).starts_with(isAmd(M) ? "gfx" : "sm_") &&
      !StringRef(Arch).contains(':'))
    for (StringRef Mode : {"sramecc", "xnack"})
      for (StringRef Feature : Host.Own.values("-target-feature"))
        if (Feature.substr(1) == Mode)
          Arch += (":" + Mode + Feature.take_front()).str();
  record(M, Host.source(M.getSourceFileName()), Arch, {},
         environmentSettings());
}
