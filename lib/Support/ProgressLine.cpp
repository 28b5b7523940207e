#include "Support/ProgressLine.h"
#include "Support/Files.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <future>
#include <unistd.h>

using namespace llvm;
using namespace occ;
using namespace std::chrono_literals;

ProgressLine::ProgressLine(bool Wanted)
    : ShowFrom(std::chrono::steady_clock::now() + 500ms) {
  const char *Terminal = getenv("TERM");
  IsVisible = Wanted && isatty(STDERR_FILENO) && Terminal &&
              StringRef(Terminal) != "dumb";
}

void ProgressLine::forEach(StringRef Doing, size_t Count,
                           function_ref<void(size_t)> Work) const {
  // Items differ in cost a thousandfold, so each thread takes one at a time.
  std::atomic<size_t> Next = 0, Done = 0;
  auto Drain = [&] {
    for (size_t I = Next++; I < Count; I = Next++, ++Done)
      Work(I);
  };
  size_t Cores = hardware_concurrency().compute_thread_count();
  std::vector<std::future<void>> Threads;
  for (size_t I = IsVisible ? 0 : 1; I < std::min(Cores, Count); ++I)
    Threads.push_back(std::async(std::launch::async, Drain));
  if (!IsVisible)
    Drain();

  auto Show = [](const Twine &Text) {
    std::ignore = writeAll(STDERR_FILENO, ("\r" + Text + "\033[K").str());
  };
  bool Shown = false;
  for (std::future<void> &Thread : Threads)
    while (Thread.wait_for(100ms) != std::future_status::ready)
      if (IsVisible && std::chrono::steady_clock::now() >= ShowFrom) {
        Show(Doing + ": " + Twine(Done.load()) + " of " + Twine(Count));
        Shown = true;
      }
  if (Shown)
    Show("");
}
