// Replays findings/TARGET/*: inputs on which a parser once failed.

#include "Support/Files.h"
#include "Targets.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "gtest/gtest.h"
#include <sys/mman.h>

using namespace llvm;
using namespace occ;

/// With an unreadable page after the bytes, so that reading past their end
/// fails without a sanitizer too.
static void runGuarded(const FuzzTarget &Target, StringRef Bytes) {
  using sys::Memory;
  size_t Page = sys::Process::getPageSizeEstimate();
  size_t Room = alignTo(Bytes.size(), Page);
  std::error_code Status;
  sys::OwningMemoryBlock Block(Memory::allocateMappedMemory(
      Room + Page, nullptr, Memory::MF_READ | Memory::MF_WRITE, Status));
  ASSERT_FALSE(Status);
  char *End = static_cast<char *>(Block.base()) + Room;
  ASSERT_EQ(mprotect(End, Page, PROT_NONE), 0);
  copy(Bytes, End - Bytes.size());
  Target.Run({End - Bytes.size(), Bytes.size()});
}

TEST(FuzzFindings, StayFixed) {
  unsigned Replayed = 0;
  std::error_code Status;
  for (sys::fs::recursive_directory_iterator Entry(OCC_FINDINGS, Status), End;
       !Status && Entry != End; Entry.increment(Status)) {
    if (Entry.level() == 0)
      continue;
    StringRef Name = sys::path::filename(sys::path::parent_path(Entry->path()));
    const FuzzTarget *Target = find_if(
        fuzzTargets(), [&](const FuzzTarget &T) { return T.Name == Name; });
    ASSERT_NE(Target, fuzzTargets().end()) << Entry->path();
    std::unique_ptr<MemoryBuffer> Input = cantFail(readFile(Entry->path()));
    EXPECT_EXIT((runGuarded(*Target, Input->getBuffer()), exit(HasFailure())),
                testing::ExitedWithCode(0), "")
        << Entry->path();
    ++Replayed;
  }
  EXPECT_GT(Replayed, 0U);
}
