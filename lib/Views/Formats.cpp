#include "Views/Formats.h"
#include "Record/RecordFormat.h"
#include "Views/Remark.h"

using namespace llvm;
using namespace occ;

ArrayRef<OutputFormat> occ::outputFormats() {
  using Kernels = ArrayRef<Kernel>;
  using Findings = ArrayRef<Finding>;
  using How = const ViewOptions &;
  static constexpr OutputFormat Table[] = {
      {"table", Explains::InReports,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printTable(OS, K, F, H.On);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffTable(OS, D, H.All, H.On);
       },
       [](raw_ostream &OS, const Kernel &K, How H) {
         printWhatIf(OS, K, H.Product, H.On);
       },
       [](raw_ostream &OS, const Tuning &T, How H) {
         printTuning(OS, T, H.On);
       }},
      {"remarks", Explains::InReports,
       [](raw_ostream &OS, Kernels All, Findings, How) {
         for (const Kernel &K : All)
           OS << remarkLines(K);
       },
       nullptr, nullptr},
      {"json", Explains::Always,
       [](raw_ostream &OS, Kernels K, Findings, How) { writeRecord(OS, K); },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffJson(OS, D, H.All);
       },
       [](raw_ostream &OS, const Kernel &K, How) { writeRecord(OS, K); },
       [](raw_ostream &OS, const Tuning &T, How) { printTuningJson(OS, T); }},
      {"csv", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings, How) { printCsv(OS, K); },
       nullptr, nullptr},
      {"markdown", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings F, How) {
         printMarkdown(OS, K, F);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffMarkdown(OS, D, H.All);
       },
       nullptr},
      {"html", Explains::Always,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printPage(OS, K, F, H.Inputs, H.SourceRoot);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffPage(OS, D, H.All, H.Inputs, H.SourceRoot);
       },
       nullptr},
      {"sarif", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printSarif(OS, F, H.HasBudget ? Kernels() : K, H.Version);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printSarif(OS, D.findings(), {}, H.Version);
       },
       nullptr, nullptr, /*HoldsNotes=*/false},
  };
  return Table;
}
