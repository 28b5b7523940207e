#include "Cures/Candidate.h"

using namespace llvm;
using namespace occ;

void Candidate::add(const Candidate &Other) {
  for (StringRef Option : Other.LLVMOptions) {
    erase_if(LLVMOptions, [&](StringRef Given) {
      return Given.split('=').first == Option.split('=').first;
    });
    LLVMOptions.push_back(Option.str());
  }
  for (const std::string &Input : Other.Oversubscribed)
    if (!is_contained(Oversubscribed, Input))
      Oversubscribed.push_back(Input);
  append_range(Limits, Other.Limits);
}

Flags Candidate::flagsFor(const Kernel &K) const {
  using Words = ArrayRef<std::string>;
  Flags Asked;
  for (const std::string &Option : LLVMOptions) {
    if (K.Levers->AtLink && K.Levers->IsInWrapper &&
        K.Origin.Model == Model::OpenMP)
      Asked.Link.push_back("-Wl,--offload-opt=" + Option);
    else if (K.Levers->AtLink)
      append_range(Asked.Link, Words{"-Xoffload-linker", "-mllvm=" + Option});
    // -Xarch_device keeps the option away from the host's code.
    else if (K.Origin.Model == Model::HIP)
      append_range(Asked.Compile, Words{"-Xarch_device", "-mllvm=" + Option});
    else
      append_range(Asked.Compile, Words{"-mllvm", Option});
  }
  if (is_contained(Oversubscribed, K.Input))
    append_range(Asked.Compile,
                 Words{"-fopenmp-assume-teams-oversubscription",
                       "-fopenmp-assume-threads-oversubscription"});
  return Asked;
}
