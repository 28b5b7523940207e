occ_library(OccModel
  Chips.cpp
  Limits.cpp
  Occupancy.cpp
  Record.cpp
  RecordReader.cpp
  RecordWriter.cpp
  USES OccSupport
)
