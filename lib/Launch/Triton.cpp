#include "Launch/Triton.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral Stages[] = {".llir", ".amdgcn", ".ptx"};
static constexpr StringLiteral Binaries[] = {".hsaco", ".cubin"};

static std::string beside(StringRef Path, StringRef Extension) {
  return (Path.drop_back(sys::path::extension(Path).size()) + Extension).str();
}

/// Triton's JSON file beside \p Path; null if it is missing or not Triton's.
static std::unique_ptr<MemoryBuffer> metadataOf(StringRef Path) {
  std::string Json = beside(Path, ".json");
  if (!sys::fs::is_regular_file(Json))
    return nullptr;
  auto File = expectedToOptional(readFile(Json));
  // With a .ttgir file beside it, even a damaged JSON file counts as Triton's.
  return File && ((*File)->getBuffer().contains("\"num_warps\"") ||
                  sys::fs::exists(beside(Path, ".ttgir")))
             ? std::move(*File)
             : nullptr;
}

bool occ::isTritonStage(StringRef Path) {
  return is_contained(Stages, sys::path::extension(Path)) &&
         any_of(Binaries,
                [&](StringRef Kind) {
                  return sys::fs::exists(beside(Path, Kind));
                }) &&
         metadataOf(Path);
}

Expected<std::optional<KernelFacts>> occ::readTritonLaunch(StringRef Path) {
  StringRef Kind = sys::path::extension(Path);
  std::unique_ptr<MemoryBuffer> File;
  if (is_contained(Stages, Kind) || is_contained(Binaries, Kind))
    File = metadataOf(Path);
  if (!File)
    return std::nullopt;
  Expected<json::Value> Parsed = parseJson(File->getBuffer());
  if (!Parsed)
    return failureIn(beside(Path, ".json"), Parsed.takeError());
  auto Number = [](const json::Object *In, StringRef Key) -> Count {
    int64_t Value = In ? In->getInteger(Key).value_or(-1) : -1;
    return Value < 0 || uint64_t(Value) > LargestCount ? Count() : Value;
  };
  const json::Object *Top = Parsed->getAsObject();
  Count Warps = Number(Top, "num_warps"), Shared = Number(Top, "shared");
  Count WarpSize = Number(Top, "warp_size");
  if (!WarpSize)
    WarpSize = Number(Top ? Top->getObject("target") : nullptr, "warp_size");
  if (!Warps.value_or(0) || !Shared || !WarpSize.value_or(0))
    return failure(beside(Path, ".json") +
                   ": Triton's num_warps, warp_size or shared is missing, or "
                   "is no count");
  KernelFacts F{Evidence::HostCode, ""};
  F.Origin.Model = Model::Triton;
  F.Launches = {{{}, std::min(*Warps * *WarpSize, LargestCount), {}, Shared}};
  // The JSON file lacks the kernel's compile-time constants. Only the folder's
  // name, which is a hash, tells all variants apart.
  constexpr size_t HashLetters = 6;
  std::string Absolute = absolutePath(Path);
  F.Variant = (sys::path::filename(sys::path::parent_path(Absolute))
                   .take_front(HashLetters) +
               ", " + counted(*Warps, "warp"))
                  .str();
  if (Count Depth = Number(Top, "num_stages"))
    F.Variant += ", " + counted(*Depth, "stage");
  return F;
}
