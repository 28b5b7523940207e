occ_library(OccCompare
  Alignment.cpp
  Budget.cpp
  Diff.cpp
  Judge.cpp
  LikeLaunches.cpp
  Match.cpp
  Subject.cpp
  USES OccAnalysis OccPhrases
)
