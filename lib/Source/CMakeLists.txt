occ_library(OccSource
  BodyLocator.cpp
  BodyText.cpp
  CompilerCode.cpp
  Compilers.cpp
  CxxNames.cpp
  Declarations.cpp
  Languages.cpp
  NameForms.cpp
  Names.cpp
  SourceFolders.cpp
  SourceLines.cpp
  SourceLocator.cpp
  SourcePaths.cpp
  SourceText.cpp
  USES OccRecord
)
