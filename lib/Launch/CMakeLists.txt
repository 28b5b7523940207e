occ_library(OccLaunch
  HostBranches.cpp
  HostLaunches.cpp
  HostMemory.cpp
  HostValues.cpp
  LaunchPlaces.cpp
  Profile.cpp
  ProfileCells.cpp
  ProfileLogs.cpp
  ProfileNames.cpp
  ProfileReader.cpp
  ProfileTables.cpp
  RegionLaunches.cpp
  RuntimeCalls.cpp
  Triton.cpp
  USES OccCodeGen
)
