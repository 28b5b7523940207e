#include "Views/Formats.h"
#include "Words/RecordWriter.h"
#include "Words/Remark.h"
#include "Words/ShortNames.h"

using namespace llvm;
using namespace occ;

ArrayRef<OutputFormat> occ::outputFormats() {
  using Kernels = ArrayRef<Kernel>;
  using Findings = ArrayRef<Finding>;
  using How = const ViewOptions &;
  static constexpr OutputFormat Table[] = {
      {"table", Explains::InReports,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printTable(OS, K, F, H.Summary, H.On);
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
       [](raw_ostream &OS, Kernels All, Findings, How H) {
         std::vector<std::string> Short;
         if (H.On.ShortNames)
           Short = ShortNames(to_vector(make_pointer_range(All))).within();
         for (auto [I, K] : enumerate(All))
           OS << remarkLines(K, Short.empty() ? K.Name : Short[I]);
       },
       nullptr, nullptr},
      {"json", Explains::Always,
       [](raw_ostream &OS, Kernels K, Findings, How) { writeRecord(OS, K); },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffJson(OS, D, H.All);
       },
       [](raw_ostream &OS, const Kernel &K, How) { writeRecord(OS, K); },
       [](raw_ostream &OS, const Tuning &T, How) { printTuningJson(OS, T); },
       /*HoldsNotes=*/true, /*IsRecord=*/true},
      {"csv", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings, How) { printCsv(OS, K); },
       nullptr, nullptr},
      {"markdown", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printMarkdown(OS, K, F, H.Summary);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffMarkdown(OS, D, H.All);
       },
       nullptr},
      {"html", Explains::Always,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printPage(OS, K, F, H.Inputs, H.SourceRoot,
                   H.IsSelection ? H.Summary : "");
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printDiffPage(OS, D, H.All, H.Inputs, H.SourceRoot);
       },
       nullptr},
      {"sarif", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings F, How H) {
         printSarif(OS, F, H.HasBudget ? Kernels() : K, H.Version,
                    H.SourceRoot);
       },
       [](raw_ostream &OS, const Diff &D, How H) {
         printSarif(OS, D.findings(), {}, H.Version, H.SourceRoot);
       },
       nullptr, nullptr, /*HoldsNotes=*/false},
      {"baseline", Explains::Never,
       [](raw_ostream &OS, Kernels K, Findings, How) { printBaseline(OS, K); },
       nullptr, nullptr, nullptr, /*HoldsNotes=*/true, /*IsRecord=*/true},
  };
  return Table;
}
