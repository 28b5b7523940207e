find_package(Threads REQUIRED)
occ_library(OccSupport
  Files.cpp
  Folders.cpp
  Process.cpp
  ProgressLine.cpp
  Text.cpp
  USES Threads::Threads
)
