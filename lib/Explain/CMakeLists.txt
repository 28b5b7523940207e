occ_library(OccExplain
  Explainer.cpp
  Frame.cpp
  IRNotes.cpp
  Pressure.cpp
  RegisterSlots.cpp
  USES OccCodeGen
)
