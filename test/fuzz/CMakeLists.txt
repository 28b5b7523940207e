occ_library(OccFuzzTargets
  Targets.cpp
  USES OccAnalysis OccConfig OccDisassembly OccPhrases
)

if(OCC_REMARKS_FUZZERS)
  add_executable(occ-fuzz Fuzzer.cpp)
  target_link_libraries(occ-fuzz PRIVATE OccFuzzTargets)
  target_link_options(occ-fuzz PRIVATE -fsanitize=fuzzer)
  occ_link_llvm(occ-fuzz)
endif()

if(OCC_REMARKS_TESTS)
  find_package(GTest REQUIRED)
  occ_unit_test(FuzzFindings FindingsTest.cpp USES OccFuzzTargets)
  target_compile_definitions(FuzzFindings PRIVATE OCC_FINDINGS="${CMAKE_CURRENT_SOURCE_DIR}/findings")
endif()
