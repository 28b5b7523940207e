#include "Launch/ProfileReader.h"
#include "Launch/ProfileLogs.h"
#include "Launch/ProfileTables.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace occ;

namespace {
class Reader {
  /// Longer lines are taken to be the program's own output, and are skipped.
  static constexpr size_t LongestLine = 1 << 20;

  std::string Path, Partial;
  uint64_t Lines = 0, Damaged = 0, FirstDamaged = 0;
  bool EndedInReturn = false;
  Profile Rows;
  std::optional<ProfileTable> Table;
  ProfileLog Log;

  Error read(StringRef Line) {
    if (++Lines == 1 && hasUTF16ByteOrderMark({Line.data(), Line.size()}))
      return failure("the text is UTF-16; save it as UTF-8");
    if (Line.size() > LongestLine)
      return Error::success();
    // Concatenated files can have a byte order mark on any line.
    Line = withoutByteOrderMark(Line);
    StringRef Cells = withoutRank(Line);
    ProfileTable::Row Was = ProfileTable::Row::Foreign;
    if (Table)
      if (Error E = Table->read(Cells, Rows).moveInto(Was))
        return E;
    if (Was == ProfileTable::Row::Taken)
      return Error::success();
    if (std::optional<ProfileTable> Next = ProfileTable::forHeader(Cells)) {
      Profile Kind;
      Next->describe(Kind);
      if (Table && Kind.Detail != Rows.Detail)
        return failure("a table of another kind starts here; give each in a "
                       "file of its own");
      Error E = Table ? Table->finish(Rows) : Error::success();
      Table = std::move(Next);
      Table->describe(Rows);
      return E;
    }
    if (Was == ProfileTable::Row::Damaged && Damaged++ == 0)
      FirstDamaged = Lines;
    return Table ? Error::success() : Log.read(Line);
  }

  void warnOfSeveralBuilds() {
    auto Mixed = make_filter_range(Rows.Kernels, [](const ProfiledKernel &K) {
      return K.HasSeveralBuilds;
    });
    if (auto Number = std::distance(Mixed.begin(), Mixed.end()))
      Rows.Warnings.push_back(
          (Path + " is from several builds: the counts of '" +
           Mixed.begin()->Name + "'" +
           (Number > 1 ? " and " + Twine(Number - 1) + " more" : Twine()) +
           " differ between launches, and the largest are taken")
              .str());
  }

  Error inFile(Error E) const {
    return E ? failureIn(Path + ":" + Twine(Lines), std::move(E))
             : Error::success();
  }

public:
  explicit Reader(StringRef Path) : Path(Path) {}

  /// Reads the file's next piece. A line can end in LF, CR or CR LF.
  Error feed(StringRef Bytes) {
    while (!Bytes.empty()) {
      if (std::exchange(EndedInReturn, false) && Bytes.consume_front("\n"))
        continue;
      StringRef Line =
          Bytes.take_until([](char C) { return C == '\n' || C == '\r'; });
      bool IsWhole = Line.size() < Bytes.size();
      EndedInReturn = IsWhole && Bytes[Line.size()] == '\r';
      Bytes = Bytes.substr(Line.size() + 1);
      if (!IsWhole || !Partial.empty()) {
        Partial += Line.take_front(LongestLine + 1 - Partial.size());
        Line = Partial;
      }
      if (!IsWhole)
        break;
      if (Error E = inFile(read(Line)))
        return E;
      Partial.clear();
    }
    return Error::success();
  }

  Expected<std::optional<Profile>> finish() {
    if (Error E = inFile(read(Partial)))
      return E;
    if (Error E =
            inFile(Table ? Table->finish(Rows) : Log.finish().moveInto(Rows)))
      return E;
    Rows.Path = Path;
    if (Damaged)
      Rows.Warnings.push_back(
          (Path + ":" + Twine(FirstDamaged) + ": left out this damaged row" +
           (Damaged > 1 ? ", and " + Twine(Damaged - 1) + " more" : Twine()))
              .str());
    if (Rows.Kernels.empty() && Table)
      return failure(Damaged ? Rows.Warnings.front() +
                                   "; no row about a kernel is left"
                             : Path + ": it has no row about a kernel");
    warnOfSeveralBuilds();
    if (Rows.Kernels.empty())
      return std::nullopt;
    // A table without times, as Nsight Compute can write, counts as a log.
    if (all_of(Rows.Kernels,
               [](const ProfiledKernel &K) { return K.TimeNs == 0; }))
      Rows.Detail = Profile::Log;
    return std::move(Rows);
  }
};
} // namespace

Expected<std::optional<Profile>> occ::parseProfile(StringRef Text,
                                                   StringRef Path) {
  Reader Lines(Path);
  if (Error E = Lines.feed(Text))
    return E;
  return Lines.finish();
}

static Error feedFrom(sys::fs::file_t File, StringRef Path, Reader &Lines) {
  std::vector<char> Chunk(1 << 20);
  while (true) {
    Expected<size_t> Size = sys::fs::readNativeFile(File, Chunk);
    if (!Size)
      return failureIn(Path, Size.takeError());
    if (*Size == 0)
      return Error::success();
    if (Error E = Lines.feed({Chunk.data(), *Size}))
      return E;
  }
}

Expected<Profile> occ::readProfile(StringRef Path) {
  Expected<sys::fs::file_t> File = Path == "-"
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return failureIn(Path, File.takeError());
  Reader Lines(Path);
  Error Status = feedFrom(*File, Path, Lines);
  if (Path != "-")
    consumeError(errorCodeToError(sys::fs::closeFile(*File)));
  if (Status)
    return Status;
  std::optional<Profile> Read;
  if (Error E = Lines.finish().moveInto(Read))
    return E;
  if (!Read)
    return failure(
        Path +
        ": it shows no launch. A profile is a CSV file of rocprofv3 "
        "--kernel-trace, rocprof, ncu --csv or nsys's cuda_gpu_trace; or "
        "a log of LIBOMPTARGET_KERNEL_TRACE, LIBOMPTARGET_INFO=16 or "
        "CRAY_ACC_DEBUG");
  return std::move(*Read);
}
