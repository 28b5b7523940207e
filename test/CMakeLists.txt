set(OCC_TEST_DEPS ${PROJECT_SOURCE_DIR}/.deps CACHE PATH
    "Where test/install-deps puts what is not a system package")

add_subdirectory(static-compiler)
add_subdirectory(unit)
add_subdirectory(lit)
