occ_library(OccExplain
  AmdSteps.cpp
  Explainer.cpp
  Frame.cpp
  IRNotes.cpp
  KernelPressure.cpp
  MachineRoutine.cpp
  Places.cpp
  Pressure.cpp
  Routine.cpp
  Tracer.cpp
  Values.cpp
  Variables.cpp
  USES OccCodeGen
)
