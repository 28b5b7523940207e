occ_library(OccMachine
  CodeGenHook.cpp
  Explainer.cpp
  Frame.cpp
  IRNotes.cpp
  ModuleFacts.cpp
  ModuleObserver.cpp
  Pressure.cpp
  RegisterSlots.cpp
  Spills.cpp
  USES OccKernel
)
