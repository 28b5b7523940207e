#include "Launch/ProfileTables.h"
#include "Launch/HostLaunches.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace occ;

struct ProfileTable::Format {
  /// The titles that identify the format. The first is that of the name column.
  StringLiteral Titles;
  Profile::Level Detail;
  bool IsNvidia;
  bool (ProfileTable::*Read)(ProfileEntry &);

  StringRef nameTitle() const { return Titles.split(',').first; }
};

std::optional<ProfileTable> ProfileTable::forHeader(StringRef Line) {
  static constexpr Format Formats[] = {
      {"kernel_name,start_timestamp,end_timestamp,workgroup_size_x,grid_size_x",
       Profile::Trace, false, &ProfileTable::readRocprofV3},
      {"kernelname,grd,wgr,beginns,endns", Profile::Trace, false,
       &ProfileTable::readRocprof},
      {"kernelname,grd,wgr", Profile::Log, false, &ProfileTable::readRocprof},
      {"name,calls,totaldurationns", Profile::Summary, false,
       &ProfileTable::readStatistics},
      {"name,duration,grdx,blkx", Profile::Trace, true,
       &ProfileTable::readSystems},
      {"kernel name,id,metric name,metric unit,metric value", Profile::Trace,
       true, &ProfileTable::readCompute}};
  if (!Line.contains("ame") && !Line.contains("AME"))
    return std::nullopt;
  for (char Separator : {',', ';', '\t'}) {
    if (Line.count(Separator) < 2)
      continue;
    ProfileTable T;
    splitCells(Line, Separator, T.Current);
    for (auto [I, Title] : enumerate(T.Current)) {
      auto [Name, Unit] = Title.split(" (");
      T.Columns.try_emplace(Name.trim().lower(),
                            Column{I, Unit.rtrim(')').str()});
    }
    T.Separator = Separator;
    T.Width = T.Current.size();
    T.Kind = find_if(Formats, [&](const Format &F) {
      return all_of(split(F.Titles, ','),
                    [&](StringRef One) { return T.has(One); });
    });
    if (T.Kind != std::end(Formats))
      return T;
  }
  return std::nullopt;
}

void ProfileTable::describe(Profile &P) const {
  P.Detail = Kind->Detail;
  P.IsNvidia = Kind->IsNvidia;
}

StringRef ProfileTable::cell(StringRef Title) const {
  auto Found = Columns.find(Title);
  return Found == Columns.end() || Found->second.Index >= Current.size()
             ? ""
             : Current[Found->second.Index];
}

CellNumber ProfileTable::number(StringRef Text, bool IsWhole) {
  std::optional<CellNumber> N = numberIn(Text, Separator, IsWhole);
  IsDamaged |= !N;
  if (N && N->IsAmbiguous)
    Fault = ("'" + Text +
             "' may be a whole number or a fraction, in a file "
             "with semicolons; give the file as the profiler wrote it")
                .str();
  return N.value_or(CellNumber());
}

uint64_t ProfileTable::count(StringRef Text) {
  return uint64_t(std::min<long double>(number(Text, /*IsWhole=*/true).Value,
                                        UINT64_MAX / 2));
}

double ProfileTable::scale(StringRef Unit) {
  std::optional<double> Scale = scaleOf(Unit);
  if (!Scale)
    Fault = ("the unit '" + Unit + "' is not known").str();
  return Scale.value_or(1);
}

double ProfileTable::time(StringRef Text, StringRef Unit) {
  double Scale = scale(Unit);
  return double(number(Text, /*IsWhole=*/Scale == 1).Value * Scale);
}

RoundedBytes ProfileTable::bytes(StringRef Text, StringRef Unit) {
  double Scale = scale(Unit);
  return number(Text, /*IsWhole=*/Scale == 1).bytes(Scale);
}

double ProfileTable::duration(StringRef Start, StringRef End) {
  CellNumber From = number(cell(Start), /*IsWhole=*/true),
             To = number(cell(End), /*IsWhole=*/true);
  if (From.HasExponent || To.HasExponent)
    Fault = ("a spreadsheet has rounded the timestamps, as in '" + cell(End) +
             "'; give the file as the profiler wrote it")
                .str();
  IsDamaged |= To.Value < From.Value;
  return double(To.Value - From.Value);
}

/// The product of the numbers in a cell such as "(256, 1, 1)".
Count ProfileTable::triple(StringRef Text) {
  auto [X, Rest] = Text.trim("() ").split(',');
  auto [Y, Z] = Rest.split(',');
  return Text.empty() ? std::nullopt : volumeOf(count(X), count(Y), count(Z));
}

static uint64_t blocksFor(uint64_t Threads, uint64_t BlockSize) {
  return divideCeil(Threads, std::max<uint64_t>(BlockSize, 1));
}

bool ProfileTable::readRocprofV3(ProfileEntry &E) {
  static constexpr std::pair<StringLiteral, StringLiteral> Axes[] = {
      {"workgroup_size_x", "grid_size_x"},
      {"workgroup_size_y", "grid_size_y"},
      {"workgroup_size_z", "grid_size_z"}};
  E.TimeNs = duration("start_timestamp", "end_timestamp");
  E.GridBlocks = E.BlockSize = 1;
  for (const auto &[Block, Grid] : Axes) {
    uint64_t Size = count(cell(Block));
    E.BlockSize = *volumeOf(E.BlockSize, Size, 1);
    E.GridBlocks =
        volumeOf(E.GridBlocks, blocksFor(count(cell(Grid)), Size), 1);
  }
  // In newer rocprofv3, lds_block_size is only the static LDS. But the output
  // of `rocpd convert`, which has a Guid column, gives the launch's total.
  if (has("group_segment_size"))
    E.SharedInAll = volumeOf(count(cell("group_segment_size")), 1, 1);
  else if (has("lds_block_size") && has("guid"))
    E.SharedInAll = volumeOf(count(cell("lds_block_size")), 1, 1);
  else if (has("lds_block_size"))
    E.StaticShared = bytes(cell("lds_block_size"), "B");
  return true;
}

bool ProfileTable::readRocprof(ProfileEntry &E) {
  if (Kind->Detail == Profile::Trace)
    E.TimeNs = duration("beginns", "endns");
  E.BlockSize = *volumeOf(count(cell("wgr")), 1, 1);
  E.GridBlocks = volumeOf(blocksFor(count(cell("grd")), E.BlockSize), 1, 1);
  if (has("lds"))
    E.SharedInAll = volumeOf(count(cell("lds")), 1, 1);
  return true;
}

bool ProfileTable::readStatistics(ProfileEntry &E) {
  E.Calls = *volumeOf(count(cell("calls")), 1, 1);
  E.TimeNs = time(cell("totaldurationns"), "ns");
  return true;
}

bool ProfileTable::readSystems(ProfileEntry &E) {
  E.TimeNs = time(cell("duration"), Columns["duration"].Unit);
  // A row without a block size is a memory copy.
  if (cell("blkx").empty())
    return false;
  E.BlockSize =
      *volumeOf(count(cell("blkx")), count(cell("blky")), count(cell("blkz")));
  E.GridBlocks =
      volumeOf(count(cell("grdx")), count(cell("grdy")), count(cell("grdz")));
  if (has("reg/trd"))
    E.Registers = volumeOf(count(cell("reg/trd")), 1, 1);
  if (has("stcsmem"))
    E.StaticShared = bytes(cell("stcsmem"), Columns["stcsmem"].Unit);
  if (has("dymsmem"))
    E.DynamicShared = bytes(cell("dymsmem"), Columns["dymsmem"].Unit);
  return true;
}

bool ProfileTable::readCompute(ProfileEntry &E) {
  if (Count Size = triple(cell("block size")))
    E.BlockSize = *Size;
  if (Count Grid = triple(cell("grid size")))
    E.GridBlocks = Grid;
  // The compute capability is like "8.6". A spreadsheet turns "8.0" into "8".
  if (std::optional<CellNumber> Capability = numberIn(cell("cc"), Separator);
      Capability && Capability->Value < 100)
    E.Arch = "sm_" + utostr(std::llround(Capability->Value * 10));
  StringRef Metric = cell("metric name"), Value = cell("metric value");
  // --print-metric-name=label-name gives "Duration (gpu__time_duration.sum)".
  if (StringRef Name = Metric.rsplit(" (").second;
      Name.consume_back(")") && Name.contains("__"))
    Metric = Name;
  auto Is = [&](StringRef Label, StringRef Name) {
    return Metric.equals_insensitive(Label) || Metric == Name;
  };
  auto Bytes = [&] { return bytes(Value, cell("metric unit")); };
  if (Is("Duration", "gpu__time_duration.sum"))
    E.TimeNs = time(Value, cell("metric unit"));
  else if (Is("Block Size", "launch__block_size"))
    E.BlockSize = *volumeOf(count(Value), 1, 1);
  else if (Is("Registers Per Thread", "launch__registers_per_thread"))
    E.Registers = volumeOf(count(Value), 1, 1);
  else if (Is("Static Shared Memory Per Block",
              "launch__shared_mem_per_block_static"))
    E.StaticShared = Bytes();
  else if (Is("Dynamic Shared Memory Per Block",
              "launch__shared_mem_per_block_dynamic"))
    E.DynamicShared = Bytes();
  else if (Is("Shared Memory Configuration Size",
              "launch__shared_mem_config_size"))
    E.SharedPool = Bytes().Likeliest;
  else if (Is("# SMs", "launch__sm_count"))
    E.Units = volumeOf(count(Value), 1, 1);
  else if (Is("Achieved Occupancy",
              "sm__warps_active.avg.pct_of_peak_sustained_active"))
    E.AchievedPercent = double(number(Value, /*IsWhole=*/false).Value);
  return true;
}

Error ProfileTable::finish(Profile &Into) {
  std::optional<ProfileEntry> Last = std::exchange(Pending, std::nullopt);
  if (!Last)
    return Error::success();
  Last->Name = PendingName;
  return Into.add(*Last);
}

Expected<ProfileTable::Row> ProfileTable::read(StringRef Line, Profile &Into) {
  // An unclosed quote means that the file was cut off inside a cell.
  if (!splitCells(Line, Separator, Current) && Current.size() > 1)
    return Row::Damaged;
  if (2 * Current.size() <= Width)
    return Row::Foreign;
  // Some versions of rocprof do not quote a name that has commas.
  if (Current.size() > Width) {
    auto *Name = Current.begin() + Columns[Kind->nameTitle()].Index;
    auto *End = Name + (Current.size() - Width) + 1;
    JoinedName = join(Name, End, ", ");
    *Name = JoinedName;
    Current.erase(Name + 1, End);
  }
  StringRef Name = cell(Kind->nameTitle());
  IsDamaged = Name.empty();
  Fault.clear();
  bool HasManyRows = Kind->Read == &ProfileTable::readCompute;
  bool Continues = Pending && cell("id") == PendingId && Name == PendingName;
  ProfileEntry E = Continues ? *Pending : ProfileEntry();
  if (HasManyRows)
    count(cell("id"));
  bool IsKernel = (this->*Kind->Read)(E);
  if (IsDamaged)
    return Row::Damaged;
  if (!Fault.empty())
    return failure(Fault);
  E.Name = Name;
  if (IsKernel && !Continues)
    if (Error Failure = HasManyRows ? finish(Into) : Into.add(E))
      return Failure;
  if (HasManyRows) {
    Pending = std::move(E);
    PendingId = cell("id");
    PendingName = Name;
  }
  return Row::Taken;
}
