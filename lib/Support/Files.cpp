#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <atomic>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

Expected<std::unique_ptr<MemoryBuffer>> occ::readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return failure(Path + ": " + Buffer.getError().message());
  return std::move(*Buffer);
}

namespace {
/// Blocks SIGPIPE and SIGXFSZ while it exists, or all signals with HoldAll. It
/// discards those two, which a failed write raises and which would end a build.
class QuietWrites {
  sigset_t Raised, Before;

public:
  explicit QuietWrites(bool HoldAll) {
    sigemptyset(&Raised);
    sigaddset(&Raised, SIGPIPE);
    sigaddset(&Raised, SIGXFSZ);
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, HoldAll ? &All : &Raised, &Before);
  }
  ~QuietWrites() {
    timespec NoWait = {0, 0};
    while (sigtimedwait(&Raised, nullptr, &NoWait) > 0) {
    }
    pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  }
};
} // namespace

std::error_code occ::writeAll(int Descriptor, StringRef Data) {
  QuietWrites Quiet(/*HoldAll=*/false);
  while (!Data.empty()) {
    ssize_t Written = ::write(Descriptor, Data.data(), Data.size());
    if (Written >= 0)
      Data = Data.drop_front(Written);
    else if (errno != EINTR)
      return {errno, std::generic_category()};
  }
  return {};
}

void occ::writeToStandardError(StringRef Text) {
  // An inherited standard error never has FD_CLOEXEC. A file that LLVM opened
  // as descriptor 2 does have that flag.
  if (fcntl(STDERR_FILENO, F_GETFD) == 0)
    consumeError(errorCodeToError(writeAll(STDERR_FILENO, Text)));
}

std::string occ::digestOfBytes(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true);
}

std::string occ::digestOfFile(const Twine &Path) {
  if (!sys::fs::is_regular_file(Path))
    return "";
  auto File = expectedToOptional(readFile(Path));
  return File ? digestOfBytes((*File)->getBuffer()) : "";
}

sys::TimePoint<> occ::timeOfFile(const Twine &Path) {
  sys::fs::file_status Status;
  return sys::fs::status(Path, Status) ? sys::TimePoint<>()
                                       : Status.getLastModificationTime();
}

static std::atomic<bool> MessagesAreComments = false;

void occ::makeMessagesComments() { MessagesAreComments = true; }

StringRef occ::ownPrefix() {
  return MessagesAreComments ? "occ-remarks: # " : "occ-remarks: ";
}

void occ::printOwnLine(StringRef Line) {
  writeToStandardError(ownPrefix().str() + printable(Line) + "\n");
}

void occ::printStep(StringRef Line) {
  writeToStandardError("occ-remarks: " + printable(Line) + "\n");
}

Error occ::replaceFile(const Twine &Path, StringRef Data) {
  // Block all signals, so that Ctrl-C cannot leave the temporary file behind.
  QuietWrites Quiet(/*HoldAll=*/true);
  // Avoid createUniqueFile, which would replace any '%' in the user's path. The
  // time keeps the name unique among machines that share a folder.
  auto Now = std::chrono::steady_clock::now().time_since_epoch().count();
  std::string Temporary =
      (Path + "." + Twine(getpid()) + "-" + Twine(Now) + ".tmp").str();
  int Descriptor = -1;
  std::error_code Status =
      sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  if (Status)
    return failure("cannot write " + Path + ": " + Status.message());
  Status = writeAll(Descriptor, Data);
  if (::close(Descriptor) != 0 && !Status)
    Status = {errno, std::generic_category()};
  if (!Status)
    Status = sys::fs::rename(Temporary, Path);
  if (!Status)
    return Error::success();
  ::unlink(Temporary.c_str());
  return failure("cannot write " + Path + ": " + Status.message());
}

std::string occ::absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path)) {
    Result = Base;
    if (sys::fs::make_absolute(Result))
      return Path.str();
  }
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

std::string occ::withHomeFolder(StringRef Path) {
  SmallString<256> Result;
  sys::fs::expand_tilde(Path, Result);
  return Result.str().str();
}

std::string occ::realPath(const Twine &Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? "" : Real.str().str();
}

StringRef occ::withoutRandomPart(StringRef Stem) {
  auto [Name, Random] = Stem.rsplit('-');
  return Random.size() == 6 && all_of(Random, isHexDigit) ? Name : Stem;
}

StringRef occ::withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}
