// Kernels as JSON: records, baselines and --format=json. See docs/records.md.

#ifndef OCC_RECORD_RECORDFORMAT_H
#define OCC_RECORD_RECORDFORMAT_H

#include "Record/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm::json {
class OStream;
class Value;
} // namespace llvm::json

namespace occ {

inline constexpr llvm::StringLiteral RecordFormatName = "occ-remarks";
inline constexpr unsigned RecordFormatVersion = 1;

/// The compile or link that wrote a file in a records folder. Other records,
/// such as baselines, leave this empty.
struct BuildStep {
  /// The compiler's working directory, on which relative paths build.
  std::string Directory;
  /// The file that was compiled; empty for a link.
  std::string Source;
  /// The file that the user asked for; empty if the command names none.
  std::string Output;
  /// The compiler and its arguments, with response files and configuration
  /// files expanded.
  std::vector<std::string> Command;
  /// Why the record may lack kernels; empty if it has them all.
  std::string Incomplete = {};
  /// For a link: hashOfKernels() of the code that it made. The plugin ends
  /// before the linked file is written, so it cannot take that file's digest.
  std::string OutputHash = {};
  /// Of Output, once it was written; empty if the plugin did not see that.
  std::string OutputDigest = {};
  /// The source, the files that it includes, and the .mod files that it uses.
  std::vector<FileDigest> Sources = {};
  /// The objects and archives that a link or a trial took device code from.
  std::vector<FileDigest> Objects = {};
  std::vector<ForeignLaunch> OtherLaunches = {};
};

struct Record {
  std::vector<Kernel> Kernels;
  BuildStep Step;
};

/// Writes \p Kernels in the order given.
void writeRecord(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels,
                 const BuildStep &Step = {});

/// The same for kernels that are made one at a time. \p WriteAll calls
/// writeKernel() for each.
void writeRecordWith(llvm::raw_ostream &OS,
                     llvm::function_ref<void(llvm::json::OStream &)> WriteAll,
                     const BuildStep &Step = {});

/// Writes one kernel as an object.
void writeKernel(llvm::json::OStream &J, const Kernel &K);

/// \p Text as a JSON string, even if it is not valid UTF-8.
llvm::json::Value jsonText(llvm::StringRef Text);

/// Takes UTF-8, or UTF-16 with a byte order mark. A stored occupancy is kept as
/// it is. An error gives the place and the cause, but not the file's name.
llvm::Expected<Record> readRecord(llvm::StringRef Text);

/// Any JSON file, read with the same care.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace occ

#endif
