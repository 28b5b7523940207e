occ_library(OccTrial
  Holder.cpp
  Job.cpp
  LinkGroups.cpp
  Planner.cpp
  Protocol.cpp
  Workers.cpp
  USES OccConfig OccLaunch OccObject
)
target_compile_definitions(OccTrial PRIVATE OCC_VERSION="${PROJECT_VERSION}")
