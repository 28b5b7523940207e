occ_library(OccCompare
  Budget.cpp
  Diff.cpp
  Judge.cpp
  LikeLaunches.cpp
  Match.cpp
  Subject.cpp
  USES OccAnalysis OccPhrases
)
