#include "Worker/cache/Lookups.h"
#include "Modules/OtherFiles.h"
#include "Worker/link/DeviceRuntime.h"
#include "Worker/nvidia/CudaTools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace occ;

using Texts = std::vector<std::string>;

// A lookup is kept as its kind, the digest of its answer, and its arguments.
static constexpr StringLiteral Runtime = "runtime", Libraries = "libraries",
                               Objects = "objects", Cuda = "cuda";

static void note(JobContext &P, StringRef Kind, ArrayRef<std::string> Answer,
                 ArrayRef<std::string> Arguments) {
  if (!P.Recorded)
    return;
  Texts &Lookup =
      P.Recorded->Lookups.emplace_back(Texts{Kind.str(), digestOf(Answer)});
  append_range(Lookup, Arguments);
}

template <typename Enum> static std::string textOf(Enum Value) {
  return utostr(unsigned(Value));
}

template <typename Enum> static Enum valueOf(StringRef Text) {
  unsigned Number = 0;
  to_integer(Text, Number);
  return Enum(Number);
}

Expected<Texts> occ::lookUpRuntime(JobContext &P, const Triple &Target,
                                   StringRef Processor) {
  Expected<Texts> Found = loadDeviceRuntime(P.J, Target, Processor);
  if (Found)
    note(P, Runtime, *Found, {Target.str(), Processor.str()});
  return Found;
}

Expected<Texts> occ::lookUpLibraries(JobContext &P, const Triple &Target,
                                     StringRef Processor, const Origin &Code) {
  Expected<Texts> Found = loadDeviceLibraries(P.J, Target, Processor, Code);
  if (Found)
    note(P, Libraries, *Found,
         {Target.str(), Processor.str(), textOf(Code.Model),
          textOf(Code.Language)});
  return Found;
}

void occ::noteOtherFiles(JobContext &P, const OtherFiles &Others) {
  if (Others.Asked.empty())
    return;
  for (const FileDigest &Object : Others.Used)
    P.useObject(Object);
  Texts Arguments = {textOf(Others.Kind)};
  append_range(Arguments, Others.Asked);
  note(P, Objects, Others.Answers, Arguments);
}

void occ::noteCudaTools(JobContext &P, CudaTools &Tools) {
  if (P.Recorded)
    note(P, Cuda, Tools.identity(), {});
}

static std::optional<Texts> answerTo(JobContext &P, StringRef Kind,
                                     ArrayRef<std::string> Given) {
  if (Kind == Runtime)
    return expectedToOptional(lookUpRuntime(P, Triple(Given[0]), Given[1]));
  if (Kind == Libraries) {
    Origin Code;
    Code.Model = valueOf<Model>(Given[2]);
    Code.Language = valueOf<Language>(Given[3]);
    return expectedToOptional(
        lookUpLibraries(P, Triple(Given[0]), Given[1], Code));
  }
  if (Kind == Cuda)
    return CudaTools(P, "").identity();
  OtherFiles Others(P.J.Options, P.J.Inputs.front().Name,
                    valueOf<Format>(Given[0]));
  Others.gather(Given.drop_front().vec(), "",
                [](StringRef) { return Texts(); });
  return std::move(Others.Answers);
}

bool occ::givesSameAnswer(JobContext &P, ArrayRef<std::string> Lookup) {
  assert(!P.Recorded && "a repeated lookup is not to be recorded");
  std::optional<Texts> Answer = answerTo(P, Lookup[0], Lookup.drop_front(2));
  return Answer && digestOf(*Answer) == Lookup[1];
}
