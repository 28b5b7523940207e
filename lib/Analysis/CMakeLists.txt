occ_library(OccAnalysis
  Analyze.cpp
  Basis.cpp
  Causes.cpp
  Evaluate.cpp
  Identity.cpp
  Launches.cpp
  Merge.cpp
  Origins.cpp
  Precedence.cpp
  Profiled.cpp
  Teams.cpp
  USES OccConfig OccLaunch OccPhrases
)
