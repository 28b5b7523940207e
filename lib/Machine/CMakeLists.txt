occ_library(OccMachine
  CodeGenHook.cpp
  ModuleFacts.cpp
  ModuleObserver.cpp
  Spills.cpp
  USES OccKernel
)
