occ_library(OccRecord
  Kernel.cpp
  RecordReader.cpp
  RecordWriter.cpp
  RecordsFolder.cpp
  USES OccHardware
)
