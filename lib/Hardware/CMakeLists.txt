occ_library(OccHardware
  Chips.cpp
  Curves.cpp
  Limits.cpp
  Occupancy.cpp
  Products.cpp
  Triples.cpp
  USES OccSupport
)
