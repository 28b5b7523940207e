#include "Command/Output.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;
using namespace occ;

/// Returns the open descriptor that \p Path names. Reopening the file would
/// lose its position, and replacing it would cut off its other writers.
static std::optional<int> namedDescriptor(StringRef Path) {
  if (Path == "-" || Path == "/dev/stdout")
    return STDOUT_FILENO;
  if (Path == "/dev/stderr")
    return STDERR_FILENO;
  int Number = 0;
  if ((Path.consume_front("/dev/fd/") ||
       Path.consume_front("/proc/self/fd/")) &&
      !Path.getAsInteger(10, Number))
    return Number;
  return std::nullopt;
}

static Error writeFailure(StringRef Path, std::error_code Status) {
  // A closed pipe is no error: a reader such as head has all that it wants.
  if (!Status || Status == std::errc::broken_pipe)
    return Error::success();
  return failure("cannot write " + (Path == "-" ? "standard output" : Path) +
                 ": " + Status.message());
}

Error occ::writeOutput(StringRef Path, StringRef Data) {
  if (std::optional<int> Descriptor = namedDescriptor(Path))
    return writeFailure(Path, writeAll(*Descriptor, Data));
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return replaceFile(Path, Data);
  if (sys::fs::is_regular_file(Status)) {
    // Write through a symbolic link, and keep the file's permissions.
    SmallString<256> Real = Path;
    if (sys::fs::is_symlink_file(Path))
      if (std::error_code Failed = sys::fs::real_path(Path, Real))
        return writeFailure(Path, Failed);
    if (Error E = replaceFile(Real, Data))
      return E;
    return writeFailure(Path,
                        sys::fs::setPermissions(Real, Status.permissions()));
  }
  int Descriptor = -1;
  std::error_code Failed =
      sys::fs::openFileForWrite(Path, Descriptor, sys::fs::CD_OpenExisting);
  if (!Failed) {
    Failed = writeAll(Descriptor, Data);
    ::close(Descriptor);
  }
  return writeFailure(Path, Failed);
}

bool occ::wouldReplace(StringRef Path) {
  return !namedDescriptor(Path) && sys::fs::is_regular_file(Path);
}

Screen occ::screenOf(StringRef Path) {
  std::optional<int> Descriptor = namedDescriptor(Path);
  if (!Descriptor)
    return {};
  auto Variable = [](const char *Name) { return StringRef(std::getenv(Name)); };
  Screen S;
  bool IsTerminal = isatty(*Descriptor);
  S.Colour =
      IsTerminal && Variable("NO_COLOR").empty() && Variable("TERM") != "dumb";
  winsize Size = {};
  if (!to_integer(Variable("COLUMNS"), S.Width, 10) && IsTerminal) {
    constexpr unsigned UsualWidth = 80;
    ioctl(*Descriptor, TIOCGWINSZ, &Size);
    S.Width = Size.ws_col ? Size.ws_col : UsualWidth;
  }
  return S;
}

void occ::printMessage(StringRef Place, StringRef Kind, StringRef Message) {
  std::string Start = Place.empty() ? ownPrefix().str() : Place.str() + ": ";
  // If standard error cannot be written, there is no way to report that.
  std::ignore = writeAll(
      STDERR_FILENO, printable((Start + Kind + ": " + Message).str()) + "\n");
}

void occ::printMessages(StringRef Kind, ArrayRef<std::string> Messages) {
  for (const std::string &Message : Messages)
    printMessage("", Kind, Message);
}

Error occ::failures(ArrayRef<std::string> Messages) {
  Error All = Error::success();
  for (const std::string &Message : Messages)
    All = joinErrors(std::move(All), failure(Message));
  return All;
}
