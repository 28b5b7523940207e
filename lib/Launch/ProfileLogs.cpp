#include "Launch/ProfileLogs.h"
#include "Launch/HostLaunches.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

/// The number that follows \p Label, after any spaces, colons and "(".
static Count after(StringRef Text, StringRef Label) {
  size_t At = Text.find(Label);
  StringRef Rest = Text.substr(At).substr(Label.size()).ltrim(" :(");
  uint64_t Value = 0;
  if (At == StringRef::npos || Rest.consumeInteger(10, Value))
    return std::nullopt;
  return std::min(Value, LargestCount);
}

static StringRef wordAfter(StringRef Text, StringRef Label) {
  return Text.split(Label).second.ltrim(' ').take_until(isSpace);
}

/// The product of the numbers in "256" or "[256,1,1]".
static Count sizeIn(StringRef Word) {
  Count Size = 1;
  for (StringRef Part : split(Word.trim("[]"), ','))
    Size = volumeOf(Size, after(Part, ""), 1);
  return Size;
}

/// Reads "DEVID: ... teamsXthrds:( 152X 256) ... vgpr_count:20 ... n:SYMBOL".
static ProfileEntry tracedLaunch(StringRef Line) {
  ProfileEntry E;
  StringRef Sizes = Line.split("teamsXthrds:").second;
  E.Name = wordAfter(Sizes, " n:");
  E.GridBlocks = after(Sizes, "(");
  E.BlockSize = after(Sizes, "X").value_or(0);
  E.Registers = after(Sizes, "vgpr_count");
  if (Count Bytes = after(Sizes, "lds_usage"))
    E.StaticShared = RoundedBytes::exactly(*Bytes);
  E.Others.SGPRs = after(Sizes, "sgpr_count");
  E.Others.AGPRs = after(Sizes, "agpr_count");
  E.Others.ScratchBytes = after(Sizes, "scratch");
  E.Others.VGPRSpills = after(Sizes, "vgpr_spill_count");
  E.Others.SGPRSpills = after(Sizes, "sgpr_spill_count");
  return E;
}

/// Reads "Launching kernel SYMBOL with [x,y,z] blocks and [x,y,z] threads".
static ProfileEntry announcedLaunch(StringRef Line) {
  ProfileEntry E;
  E.Name = wordAfter(Line, "Launching kernel ");
  E.GridBlocks = sizeIn(wordAfter(Line, " with "));
  if (Line.contains(" threads"))
    E.BlockSize = sizeIn(wordAfter(Line, " blocks and ")).value_or(0);
  return E;
}

static Error add(Profile &P, const ProfileEntry &E) {
  // Drop an incomplete entry: the output of two ranks can mix on one line.
  return E.Name.empty() || !E.BlockSize ? Error::success() : P.add(E);
}

static SourceLine placeIn(StringRef Text) {
  auto [File, Number] = wordAfter(Text, " from ").rsplit(':');
  unsigned Line = 0;
  return Number.getAsInteger(10, Line) ? SourceLine()
                                       : SourceLine{File.str(), Line};
}

Error ProfileLog::finish(CrayLaunch &L) {
  L.Entry.Name = L.Name;
  Error E = add(Others, L.Entry);
  L = {};
  return E;
}

Error ProfileLog::readCray(StringRef Rank, StringRef Text) {
  if (Text.starts_with("Execute kernel ")) {
    ProfileEntry E;
    E.Name = wordAfter(Text, "Execute kernel ");
    E.GridBlocks = after(Text, " blocks:");
    E.BlockSize = after(Text, " threads:").value_or(0);
    E.Where = placeIn(Text);
    // Keep an entry without sizes, because CRAY_ACC_DEBUG=1 prints none.
    return E.Name.empty() ? Error::success() : Others.add(E);
  }
  constexpr size_t MostRanks = 100'000, LongestRank = 100;
  std::string Key = Rank.take_back(LongestRank).str();
  bool Starts =
      Text.starts_with("Start kernel ") || Text.starts_with("blocks:");
  if (!Starts && !Unfinished.count(Key))
    return Error::success();
  if (Unfinished.size() > MostRanks)
    return failure("its lines have more than " + Twine(MostRanks) +
                   " different prefixes");
  CrayLaunch &L = Unfinished[Key];
  ProfileEntry &E = L.Entry;
  if (Text.starts_with("Start kernel ") || (Starts && E.GridBlocks))
    if (Error Failure = finish(L))
      return Failure;
  if (Text.starts_with("Start kernel ")) {
    L.Name = wordAfter(Text, "Start kernel ");
    E.Where = placeIn(Text);
  } else if (Text.starts_with("getting function ")) {
    L.Name = wordAfter(Text, "getting function ");
  } else if (Text.starts_with("blocks:")) {
    E.GridBlocks = after(Text, "blocks");
  } else if (Text.starts_with("threads:")) {
    E.BlockSize = after(Text, "threads").value_or(0);
  } else if (Text.starts_with("num registers")) {
    E.Registers = after(Text, "num registers");
  } else if (Text.starts_with("local size")) {
    E.Others.ScratchBytes = after(Text, "local size");
  } else if (Count Bytes = after(Text, "shared size");
             Bytes && Text.starts_with("shared size")) {
    E.StaticShared = RoundedBytes::exactly(*Bytes);
  } else if (Text.starts_with("End kernel")) {
    Error Failure = finish(L);
    Unfinished.erase(Key);
    return Failure;
  }
  return Error::success();
}

Error ProfileLog::read(StringRef Line) {
  if (Line.contains("teamsXthrds:"))
    return add(Traced, tracedLaunch(Line));
  if (Line.contains("Launching kernel "))
    return add(Others, announcedLaunch(Line));
  auto [Rank, Text] = Line.split("ACC:");
  return Text.empty() ? Error::success() : readCray(Rank, Text.ltrim());
}

Expected<Profile> ProfileLog::finish() {
  for (CrayLaunch &L : make_second_range(Unfinished))
    if (Error E = finish(L))
      return E;
  Traced.IsNvidia = false;
  return std::move(Traced.Kernels.empty() ? Others : Traced);
}
