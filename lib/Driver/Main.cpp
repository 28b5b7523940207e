// The occ-remarks command: picks the subcommand and prints its errors.

#include "Driver/Commands.h"
#include "Driver/Output.h"
#include "Support/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace occ;

namespace {
struct Command {
  StringLiteral Name, Job;
  Expected<int> (*Run)(ArrayRef<std::string> Arguments);
};
} // namespace

static constexpr Command Commands[] = {
    {"report", "List the kernels of records, IR, binaries or folders",
     reportCommand},
};

static std::string help() {
  std::string Text = "usage: occ-remarks COMMAND [FLAGS] ...\n\n"
                     "The occupancy of GPU kernels, and what limits it.\n\n"
                     "Commands:\n";
  for (const Command &C : Commands)
    Text += formatv("  {0,-8}{1}\n", C.Name, C.Job);
  return Text;
}

static Expected<int> print(StringRef Text) {
  if (Error E = writeOutput("-", Text))
    return E;
  return ExitFine;
}

static Expected<int> dispatch(ArrayRef<std::string> Arguments) {
  if (Arguments.empty())
    return failure("no command was given; see 'occ-remarks --help'");
  StringRef Name = Arguments.front();
  if (Name == "--help" || Name == "-h")
    return print(help());
  for (const Command &C : Commands)
    if (C.Name == Name)
      return C.Run(Arguments.drop_front());
  return failure("there is no command '" + Name +
                 "'; see 'occ-remarks --help'");
}

int main(int Count, char **Values) {
  Expected<int> Status =
      dispatch(std::vector<std::string>(Values + 1, Values + Count));
  if (Status)
    return *Status;
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &E) {
    printMessages("error", E.message());
  });
  return ExitError;
}
