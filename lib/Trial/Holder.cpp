#include "Trial/Holder.h"
#include "Support/Files.h"
#include "Support/Process.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

using namespace llvm;
using namespace occ;

namespace {
/// The descriptors that a holder starts with. It closes Ready when it can
/// serve, after writing a byte to it.
enum Inherited { Message = 3, Otherwise, Listener, Ready, InheritedEnd };

/// A name in Linux's abstract namespace. It goes away with its socket.
class Address {
  sockaddr_un Name = {};

public:
  /// A command has a device job for each chip. They take \p Slot 0, 1 and so
  /// on.
  Address(StringRef Source, unsigned Slot) {
    // Containers can share a network, and have processes of the same number.
    struct stat Namespace = {};
    stat("/proc/self/ns/pid", &Namespace);
    std::string Text =
        ("occ-remarks/" + Twine(Namespace.st_ino) + "/" + Twine(getppid()) +
         "/" + utohexstr(xxh3_64bits(Source)) + "/" + Twine(Slot))
            .str();
    Name.sun_family = AF_UNIX;
    copy(Text, Name.sun_path + 1);
  }

  bool apply(decltype(&connect) Call, int Socket) const {
    return Call(Socket, reinterpret_cast<const sockaddr *>(&Name),
                sizeof(Name)) == 0;
  }
};
} // namespace

static constexpr unsigned MostSlots = 256;

static int newSocket() {
  return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

/// Anyone on the machine can reach such a name, or take it first.
static bool isOwnUser(int Socket) {
  ucred Peer = {};
  socklen_t Size = sizeof(Peer);
  return getsockopt(Socket, SOL_SOCKET, SO_PEERCRED, &Peer, &Size) == 0 &&
         Peer.uid == geteuid();
}

static std::string readToEnd(int From) {
  SmallString<0> Bytes;
  consumeError(sys::fs::readNativeFileToEOF(From, Bytes));
  return Bytes.str().str();
}

static bool startHolder(std::string Worker, ArrayRef<int> Files) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  // The copies are above the numbers that they go to, so that none is lost.
  std::vector<std::unique_ptr<Descriptor>> Copies;
  for (int File : Files) {
    int To = Message + int(Copies.size());
    Copies.push_back(std::make_unique<Descriptor>(
        fcntl(File, F_DUPFD_CLOEXEC, int(InheritedEnd))));
    posix_spawn_file_actions_adddup2(&Actions, Copies.back()->get(), To);
  }
  for (int Unused : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_addopen(&Actions, Unused, "/dev/null", O_RDWR, 0);
  std::string Flag = HoldFlag.str(), Driver = itostr(getppid());
  char *Arguments[] = {Worker.data(), Flag.data(), Driver.data(), nullptr};
  pid_t Child = 0;
  int Status = posix_spawn(&Child, Worker.c_str(), &Actions, nullptr, Arguments,
                           environ);
  posix_spawn_file_actions_destroy(&Actions);
  return Status == 0;
}

bool occ::leaveWithHolder(StringRef Worker, StringRef Source, StringRef Bytes,
                          StringRef Text) {
  Descriptor Socket(newSocket());
  unsigned Slot = 0;
  while (Slot < MostSlots && !Address(Source, Slot).apply(bind, Socket.get()))
    ++Slot;
  Descriptor Held = memoryFile(), Printed = memoryFile();
  int Ends[2];
  if (Slot == MostSlots || listen(Socket.get(), 1) != 0 ||
      writeAll(Held.get(), Bytes) || writeAll(Printed.get(), Text) ||
      pipe2(Ends, O_CLOEXEC) != 0)
    return false;
  Descriptor Answer(Ends[0]);
  if (Descriptor Theirs(Ends[1]); !startHolder(
          Worker.str(), {Held.get(), Printed.get(), Socket.get(), Ends[1]}))
    return false;
  constexpr int PatienceMs = 30'000;
  pollfd Awaited = {Answer.get(), POLLIN, 0};
  return sys::RetryAfterSignal(-1, poll, &Awaited, 1, PatienceMs) == 1 &&
         (Awaited.revents & POLLIN);
}

void occ::collectFromHolders(StringRef Source,
                             function_ref<void(StringRef)> Use) {
  for (unsigned Slot = 0; Slot < MostSlots; ++Slot) {
    Descriptor Socket(newSocket());
    constexpr timeval Patience = {30, 0};
    for (int Way : {SO_SNDTIMEO, SO_RCVTIMEO})
      setsockopt(Socket.get(), SOL_SOCKET, Way, &Patience, sizeof(Patience));
    if (!Address(Source, Slot).apply(connect, Socket.get()))
      return;
    if (!isOwnUser(Socket.get()))
      continue;
    std::string Bytes = readToEnd(Socket.get());
    if (Bytes.empty())
      continue;
    Use(Bytes);
    // Without this receipt, the holder prints its text.
    std::ignore = writeAll(Socket.get(), "+");
  }
}

/// Returns whether the caller has taken the message.
static bool serve() {
  Descriptor Caller(accept(Listener, nullptr, nullptr));
  return isOwnUser(Caller.get()) &&
         !writeAll(Caller.get(), contentsOf(Message)) &&
         shutdown(Caller.get(), SHUT_WR) == 0 &&
         !readToEnd(Caller.get()).empty();
}

/// A driver that has ended may not have been waited for yet.
static bool isRunning(int Stat) {
  StringRef Ended = "ZX";
  std::string Line = contentsOf(Stat);
  StringRef State = StringRef(Line).rsplit(") ").second;
  return !State.empty() && !Ended.contains(State.front());
}

int occ::runHolder(StringRef DriverProcess) {
  pid_t Driver = 0;
  Descriptor Stat(open(("/proc/" + DriverProcess + "/stat").str().c_str(),
                       O_RDONLY | O_CLOEXEC));
  if (DriverProcess.getAsInteger(10, Driver) || !isRunning(Stat.get()) ||
      writeAll(Ready, "+"))
    return 1;
  close(Ready);
  // Linux tells of the driver's end at once from version 5.3 on. Before that,
  // only the regular look finds it.
  constexpr long PidfdOpen = 434;
  constexpr int LookMs = 20;
  Descriptor Watch(int(syscall(PidfdOpen, Driver, 0)));
  pollfd Awaited[] = {{Listener, POLLIN, 0}, {Watch.get(), POLLIN, 0}};
  while (isRunning(Stat.get()))
    if (poll(Awaited, std::size(Awaited), LookMs) > 0 &&
        (Awaited[0].revents & POLLIN) && serve())
      return 0;
  writeToStandardError(contentsOf(Otherwise));
  return 0;
}
