# lit is a Python program, and any LLVM's copy serves.
find_program(OCC_LIT NAMES lit lit.py llvm-lit
             HINTS ${LLVM_TOOLS_BINARY_DIR} /usr/lib/llvm-${OCC_USUAL_LLVM}/bin REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${OCC_LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR})
