#include "Worker/Transcript.h"
#include "CodeGen/ModuleFacts.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

using Words = std::vector<std::string>;

void occ::showCommand(JobContext &P, ArrayRef<std::string> Command) {
  P.tell(join(map_range(Command, quotedForShell), " "));
}

static std::string tool(StringRef Name) {
  return OCC_LLVM_PREFIX "/bin/" + Name.str();
}

static std::string levelOf(const TargetMachine &TM) {
  return utostr(unsigned(TM.getOptLevel()));
}

/// Saves a step's input and returns its path. A failure goes in the transcript.
static std::string kept(JobContext &P, const Twine &Name, StringRef Bytes) {
  std::string Path;
  if (Error E = P.save(Name, Bytes).moveInto(Path))
    P.tell("# " + toString(std::move(E)));
  return Path;
}

/// The start of a command line for opt or llc.
static Words commandFor(JobContext &P, StringRef Tool,
                        const TargetMachine &TM) {
  Words Command = {tool(Tool), "-mtriple=" + TM.getTargetTriple().str(),
                   "-mcpu=" + TM.getTargetCPU().str(), "-relocation-model=pic"};
  if (!TM.getTargetFeatureString().empty())
    Command.push_back("-mattr=" + TM.getTargetFeatureString().str());
  append_range(Command, P.LLVMOptions);
  return Command;
}

void occ::showLink(JobContext &P, const LinkInputs &Inputs,
                   const TargetMachine &TM, ArrayRef<std::string> Stubbed,
                   StringRef What, unsigned Partitions) {
  if (!P.J.Settings.Verbose)
    return;
  Words Modules, Library;
  for (StringRef Bytes : Inputs.Modules)
    Modules.push_back(kept(P, "input.bc", Bytes));
  for (StringRef Bytes : Inputs.Library)
    Library.push_back(kept(P, "runtime.bc", Bytes));
  P.tell("# the inputs, linked " + What.str());
  // Show no command: lld links only AMD code, and stubs no missing functions.
  if (!TM.getTargetTriple().isAMDGCN() || !Stubbed.empty()) {
    append_range(Modules, Library);
    P.tell("# the next file is merged from " + join(Modules, ", ") +
           (Stubbed.empty()
                ? ""
                : ", with an empty body for " + join(Stubbed, ", ")));
    return;
  }
  Words Command = {tool("ld.lld"), "-shared", "--lto-O" + levelOf(TM),
                   "--lto-CGO" + levelOf(TM),
                   "--plugin-opt=mcpu=" + TM.getTargetCPU().str()};
  if (!TM.getTargetFeatureString().empty())
    Command.push_back("--plugin-opt=-mattr=" +
                      TM.getTargetFeatureString().str());
  if (Partitions > 1)
    Command.push_back("--lto-partitions=" + utostr(Partitions));
  for (const std::string &Option : P.LLVMOptions)
    Command.push_back("-mllvm=" + Option);
  append_range(Command, Modules);
  for (const std::string &Member : Library)
    append_range(Command, Words{"--start-lib", Member, "--end-lib"});
  append_range(Command, Words{"-o", Modules.front() + ".hsaco"});
  P.tell("# the whole link, which the two commands after it repeat in halves");
  showCommand(P, Command);
}

void occ::showOptimization(JobContext &P, const Module &M,
                           const TargetMachine &TM) {
  if (!P.J.Settings.Verbose)
    return;
  std::string Input = kept(P, "merged.bc", writeBitcode(M));
  Words Command = commandFor(P, "opt", TM);
  append_range(Command, Words{"-passes=lto<O" + levelOf(TM) + ">", Input, "-o",
                              Input + ".opt.bc"});
  showCommand(P, Command);
}

void occ::showCodeGeneration(JobContext &P, const Module &M,
                             const TargetMachine &TM) {
  if (!P.J.Settings.Verbose)
    return;
  std::string Input = kept(P, "optimized.bc", writeBitcode(M));
  std::string Output = Input + (isAmd(M) ? ".o" : ".ptx");
  Words Command = commandFor(P, "llc", TM);
  append_range(Command, Words{"-O" + levelOf(TM),
                              isAmd(M) ? "-filetype=obj" : "-filetype=asm",
                              Input, "-o", Output});
  showCommand(P, Command);
  if (isAmd(M))
    showCommand(P, {tool("llvm-readelf"), "--notes", Output});
}
