#include "Command/ChildProcess.h"
#include "Command/Output.h"
#include "Support/Text.h"
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace occ;

/// Waits for \p Child. \p Watched must be blocked, so that no signal is missed.
static ChildOutcome await(pid_t Child, const sigset_t &Watched) {
  ChildOutcome Outcome;
  while (waitpid(Child, &Outcome.Status, WNOHANG) == 0) {
    siginfo_t Info;
    int Signal = sigwaitinfo(&Watched, &Info);
    if (Signal <= 0 || Signal == SIGCHLD)
      continue;
    Outcome.Interruption = Signal;
    // Do not forward Ctrl-C and Ctrl-\, which the terminal gives the child too.
    if (Info.si_code != SI_KERNEL || (Signal != SIGINT && Signal != SIGQUIT))
      kill(Child, Signal);
  }
  return Outcome;
}

Expected<ChildOutcome> occ::runInChild(function_ref<int()> Body) {
  sigset_t Watched, Before;
  sigemptyset(&Watched);
  sigaddset(&Watched, SIGCHLD);
  for (int Signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2}) {
    struct sigaction Action = {};
    if (sigaction(Signal, nullptr, &Action) == 0 &&
        Action.sa_handler != SIG_IGN)
      sigaddset(&Watched, Signal);
  }
  // While SIGCHLD is ignored, a child leaves no status.
  sighandler_t OnChild = signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &Watched, &Before);
  auto Restore = [&] {
    signal(SIGCHLD, OnChild);
    sigprocmask(SIG_SETMASK, &Before, nullptr);
  };

  pid_t Child = fork();
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Restore();
    _exit(Body());
  }
  int Cause = errno;
  ChildOutcome Outcome = Child > 0 ? await(Child, Watched) : ChildOutcome();
  Restore();
  if (Child < 0)
    return failure(Twine("cannot start a process: ") + strerror(Cause));
  return Outcome;
}

void occ::dieBy(int Signal) {
  // Write no core file, because it would replace the child's.
  const rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  sigset_t Only;
  sigemptyset(&Only);
  sigaddset(&Only, Signal);
  signal(Signal, SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &Only, nullptr);
  raise(Signal);
  _exit(128 + Signal);
}

int occ::execute(ArrayRef<std::string> Command) {
  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  execvp(Words[0], Words.data());
  int Cause = errno;
  printMessages("error", "cannot run " + Command[0] + ": " + strerror(Cause));
  return Cause == ENOENT ? 127 : 126;
}
