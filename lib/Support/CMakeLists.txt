occ_library(OccSupport
  Files.cpp
  Process.cpp
  Text.cpp
)
