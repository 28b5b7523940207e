#include "Support/Process.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;
using namespace occ;

Descriptor::~Descriptor() {
  if (Number >= 0)
    close(Number);
}

Descriptor occ::memoryFile() {
  return Descriptor(memfd_create("occ-remarks", MFD_CLOEXEC));
}

std::string occ::contentsOf(int File) {
  std::string Text;
  char Chunk[1 << 14];
  while (true) {
    ssize_t Count = pread(File, Chunk, sizeof(Chunk), Text.size());
    if (Count <= 0)
      return Text;
    Text.append(Chunk, Count);
  }
}

Expected<ProcessResult> occ::runProcess(ArrayRef<std::string> Command,
                                        ArrayRef<StringRef> Input) {
  auto CannotRun = [&](int Code) {
    return failure("cannot run " + Command[0] + ": " + strerror(Code));
  };
  Descriptor Streams[] = {memoryFile(), memoryFile(), memoryFile()};
  for (const Descriptor &Stream : Streams)
    if (Stream.get() < 0)
      return CannotRun(errno);
  for (StringRef Piece : Input)
    if (std::error_code Status = writeAll(Streams[0].get(), Piece))
      return CannotRun(Status.value());
  lseek(Streams[0].get(), 0, SEEK_SET);

  std::vector<char *> Arguments;
  for (const std::string &Argument : Command)
    Arguments.push_back(const_cast<char *>(Argument.c_str()));
  Arguments.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int I = 0; I < 3; ++I)
    posix_spawn_file_actions_adddup2(&Actions, Streams[I].get(), I);
  pid_t Child = 0;
  int Code = posix_spawn(&Child, Arguments[0], &Actions, nullptr,
                         Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Code != 0)
    return CannotRun(Code);

  // If this process ignores SIGCHLD, the status is lost and reads as 0. So
  // callers must check the output too.
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR) {
  }
  return ProcessResult{
      WIFSIGNALED(Status) ? -WTERMSIG(Status) : WEXITSTATUS(Status),
      contentsOf(Streams[1].get()), contentsOf(Streams[2].get())};
}
