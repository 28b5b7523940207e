occ_library(OccLaunch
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
  Triton.cpp
  USES OccCodeGen
)
