#include "Trial/Holder.h"
#include "Holder/Interface.h"
#include "Support/Files.h"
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
#include <sys/un.h>
#include <unistd.h>

using namespace llvm;
using namespace occ;
using namespace occ::holder;

namespace {
/// A socket's name in Linux's abstract namespace, so it leaves no file behind.
class Address {
  sockaddr_un Name = {};

public:
  /// The device job of each chip takes the first free \p Slot, counting from 0.
  Address(StringRef Label, unsigned Slot) {
    // Add the PID namespace, as containers can share a network and a PID.
    struct stat Namespace = {};
    stat("/proc/self/ns/pid", &Namespace);
    std::string Text =
        ("occ-remarks/" + Twine(Namespace.st_ino) + "/" + Twine(getppid()) +
         "/" + utohexstr(xxh3_64bits(Label)) + "/" + Twine(Slot))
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
static constexpr int PatienceSeconds = 30;

static int newSocket() {
  return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

static std::string readToEnd(int From) {
  SmallString<0> Bytes;
  consumeError(sys::fs::readNativeFileToEOF(From, Bytes));
  return Bytes.str().str();
}

static bool startHolder(std::string Holder, ArrayRef<int> Files) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  // Copy each descriptor above the target numbers, so that dup2 loses none.
  std::vector<std::unique_ptr<Descriptor>> Copies;
  for (int File : Files) {
    int To = Message + int(Copies.size());
    Copies.push_back(std::make_unique<Descriptor>(
        fcntl(File, F_DUPFD_CLOEXEC, int(InheritedEnd))));
    posix_spawn_file_actions_adddup2(&Actions, Copies.back()->get(), To);
  }
  for (int Unused : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_addopen(&Actions, Unused, "/dev/null", O_RDWR, 0);
  std::string Driver = itostr(getppid());
  char *Arguments[] = {Holder.data(), Driver.data(), nullptr};
  pid_t Child = 0;
  int Status = posix_spawn(&Child, Holder.c_str(), &Actions, nullptr, Arguments,
                           environ);
  posix_spawn_file_actions_destroy(&Actions);
  return Status == 0;
}

bool occ::leaveWithHolder(StringRef Holder, const HolderOrder &Order) {
  Descriptor Socket(newSocket());
  unsigned Slot = 0;
  while (Slot < MostSlots &&
         !Address(Order.Label, Slot).apply(bind, Socket.get()))
    ++Slot;
  Descriptor Held = memoryFile(), Printed = memoryFile(), Work = memoryFile();
  int Ends[2];
  if (Slot == MostSlots || listen(Socket.get(), 1) != 0 ||
      writeAll(Held.get(), Order.Message) ||
      writeAll(Printed.get(), Order.Otherwise) ||
      writeAll(Work.get(), Order.Job) || pipe2(Ends, O_CLOEXEC) != 0)
    return false;
  Descriptor Reply(Ends[0]);
  if (Descriptor Theirs(Ends[1]);
      !startHolder(Holder.str(), {Held.get(), Printed.get(), Work.get(),
                                  Socket.get(), Ends[1]}))
    return false;
  pollfd Awaited = {Reply.get(), POLLIN, 0};
  return sys::RetryAfterSignal(-1, poll, &Awaited, 1, PatienceSeconds * 1000) ==
             1 &&
         (Awaited.revents & POLLIN);
}

bool occ::collectFromHolders(
    StringRef Label, function_ref<void(StringRef, const ProcessResult *)> Use) {
  bool HasAll = true;
  for (unsigned Slot = 0; Slot < MostSlots; ++Slot) {
    Descriptor Socket(newSocket());
    // Only connect and write time out. The worker limits each step of its own.
    constexpr timeval Patience = {PatienceSeconds, 0};
    setsockopt(Socket.get(), SOL_SOCKET, SO_SNDTIMEO, &Patience,
               sizeof(Patience));
    if (!Address(Label, Slot).apply(connect, Socket.get()))
      break;
    if (!isOwnUser(Socket.get()))
      continue;
    std::string Bytes = readToEnd(Socket.get());
    Answer Head = {};
    Bytes.copy(reinterpret_cast<char *>(&Head), sizeof(Head));
    if (Bytes.size() !=
        sizeof(Head) + Head.MessageBytes + Head.OutputBytes + Head.ErrorBytes) {
      HasAll = false;
      continue;
    }
    StringRef Rest = StringRef(Bytes).drop_front(sizeof(Head));
    ProcessResult Run{Head.Status,
                      Rest.substr(Head.MessageBytes, Head.OutputBytes).str(),
                      Rest.take_back(Head.ErrorBytes).str()};
    Use(Rest.take_front(Head.MessageBytes), Head.HasRun ? &Run : nullptr);
    // Without this receipt, the holder prints HolderOrder::Otherwise.
    std::ignore = writeAll(Socket.get(), "+");
    // Wait until the holder hangs up. Its socket's address is free from then
    // on, so the next compile cannot connect to this holder by mistake.
    pollfd Awaited = {Socket.get(), 0, 0};
    sys::RetryAfterSignal(-1, poll, &Awaited, 1, PatienceSeconds * 1000);
  }
  return HasAll;
}
