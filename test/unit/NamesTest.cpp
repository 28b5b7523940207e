// The symbols are those of real output, or for compilers that were not run,
// those of public samples with other names put in.

#include "Source/Names.h"
#include "Source/CompilerCode.h"
#include "Source/Compilers.h"
#include "gtest/gtest.h"

using namespace occ;

namespace {
struct Case {
  const char *Symbol, *Name;
  unsigned Line;
};
} // namespace

static void expectRegions(std::initializer_list<Case> Cases) {
  for (const Case &C : Cases) {
    DecodedSymbol D = decodeSymbol(C.Symbol);
    EXPECT_TRUE(D.isRegion()) << C.Symbol;
    EXPECT_EQ(D.Name, C.Name) << C.Symbol;
    EXPECT_EQ(D.Line, C.Line) << C.Symbol;
  }
}

static std::string stem(const char *Symbol) {
  return decodeSymbol(Symbol).Stem;
}

TEST(Names, LLVMOpenMP) {
  expectRegions({
      {"__omp_offloading_fe00_a72003__QMeulerPflux_l41", "euler::flux", 41},
      {"__omp_offloading_fe00_a728b5__QMmFouterPinner_l14", "m::outer::inner",
       14},
      {"__omp_offloading_fe00_a728b5_ext_x__l30", "ext_x", 30},
      {"__omp_offloading_10_2b__QQmain_l9", "main", 9},
      {"__omp_offloading_10_2b__QFPinner_l9", "main::inner", 9},
      {"__omp_offloading_10_2b_main_l9_2", "main", 9},
      {"__omp_offloading_10_2b__Z4axpyIfEvPT__l7", "axpy<float>", 7},
  });
  EXPECT_EQ(stem("__omp_offloading_fe00_a72003__QMeulerPflux_l41"),
            stem("__omp_offloading_31_99__QMeulerPflux_l57"));
}

TEST(Names, Cray) {
  expectRegions({
      {"s_flux$m_euler_$ck_L20_1", "m_euler::s_flux", 20},
      {"p_$ck_L36_3", "p", 36},
      {"__omp_offloading_81_fc_main_l11_cce$noloop$form", "main (no-loop form)",
       11},
      {"flux$euler_$ck_L20_1_cce$noloop$form", "euler::flux (no-loop form)",
       20},
  });
  EXPECT_EQ(stem("flux$euler_$ck_L20_1"), stem("flux$euler_$ck_L33_7"));
  EXPECT_NE(stem("p_$ck_L2_1"), stem("p_$ck_L2_1_cce$noloop$form"));
}

TEST(Names, ClassicAmdflangAndNvfortran) {
  expectRegions({
      {"__nv_MAIN__TARGET_F1L37_1_", "main", 37},
      {"__nv_saxpy__TARGET_F1L8_1_", "saxpy", 8},
      {"nvkernel_MAIN__F1L16_2_", "main", 16},
      {"nvkernel_euler_flux__F1L41_2_", "euler_flux", 41},
      {"axpy_21_gpu", "axpy", 21},
      {"axpy_21_gpu__red", "axpy (reduction)", 21},
  });
  EXPECT_NE(stem("axpy_21_gpu"), stem("axpy_21_gpu__red"));
}

TEST(Names, GCC) {
  expectRegions({
      {"MAIN__._omp_fn.0", "main", 0},
      {"main$_omp_fn$3", "main", 0},
      {"__euler_MOD_flux._omp_fn.0", "euler::flux", 0},
      {"__euler_MOD_flux$_omp_fn$0", "euler::flux", 0},
      {"ext_x_._omp_fn.0", "ext_x", 0},
      {"inner.0._omp_fn.0", "inner", 0},
      {"inner$2$_omp_fn$0", "inner", 0},
      {"_Z4axpyPd._omp_fn.1", "axpy", 0},
  });
  EXPECT_EQ(stem("inner.0._omp_fn.0"), stem("inner.4._omp_fn.0"));
}

TEST(Names, StaticKernelsLoseTheirHashes) {
  const std::pair<const char *, const char *> Cases[] = {
      {"__nv_static_25__3697d54f_5_st_cu__Z3parv__Z1sPf", "_Z1sPf"},
      {"__nv_static_25__3697d54f_5_st_cu__Z3parv__ZN36_GLOBAL__N__3697d54f_5_"
       "st_cu__Z3parv2anEPf",
       "_ZN12_GLOBAL__N_12anEPf"},
      {"_ZN33_GLOBAL__N__3697d54f_5_st_cu_main2anEPf",
       "_ZN12_GLOBAL__N_12anEPf"},
      {"_ZL1sPf.intern.8f3a", "_ZL1sPf"},
      {"_ZL1sPf__intern__8f3a", "_ZL1sPf"},
      {"_ZN1nL1sEPf", "_ZN1nL1sEPf"},
  };
  for (auto [Symbol, Stem] : Cases) {
    EXPECT_EQ(stem(Symbol), Stem);
    EXPECT_TRUE(decodeSymbol(Symbol).IsLocal) << Symbol;
  }
}

TEST(Names, NamedKernels) {
  EXPECT_EQ(decodeSymbol("_ZN1n1tIfEEvPT_").Name, "n::t<float>");
  EXPECT_FALSE(decodeSymbol("_ZN1n1tIfEEvPT_").IsLocal);
  for (const char *Symbol : {"saxpy", "on_gpu", "_Z", "_Quick", "p_$ck_L",
                             "__omp_offloading_", "__nv_kernel"}) {
    EXPECT_EQ(decodeSymbol(Symbol).Name, Symbol);
    EXPECT_FALSE(decodeSymbol(Symbol).isRegion()) << Symbol;
  }
}

TEST(Names, OutlinedBodies) {
  for (const char *Symbol :
       {"__omp_offloading_1_2_zero__l5..omp_par.2", "_QMmPs..omp_par",
        "__omp_offloading_1_2_f_l3_debug___omp_outlined_debug__",
        "f_omp_outlined_wrapper", "f_omp_outlined.3", "f_omp_outlined_$_3",
        "_QMmPs_$__$_omp_par8", "__omp_outlined__4"})
    EXPECT_TRUE(isOutlinedBody(Symbol)) << Symbol;
  for (const char *Symbol : {"comp_params", "_QMmPomp_part",
                             "my_omp_outlined_helper", "run_omp_loop"})
    EXPECT_FALSE(isMadeForOpenMP(Symbol)) << Symbol;
}

TEST(Names, RuntimeKernels) {
  for (const char *Symbol :
       {"__nv_static_9__f4510a67__Z16memcpy_3d_"
        "deviceImLi1ELi1ELi1EEv12MemcpyParamsIT_E",
        "_init_array", "amdgcn.device.fini", "__amd_rocclr_fillBuffer"})
    EXPECT_TRUE(isRuntimeKernel(Symbol)) << Symbol;
  for (const char *Symbol :
       {"init_array", "_ZN4mine16memcpy_3d_deviceIfEEvv",
        "__nv_MAIN__TARGET_F1L37_1_", "__euler_MOD_flux._omp_fn.0"})
    EXPECT_FALSE(isRuntimeKernel(Symbol)) << Symbol;
}

TEST(Names, Compilers) {
  EXPECT_EQ(compilerName("Debian flang version 22.1.8 (1~deb12u1)"),
            "flang 22.1.8");
  EXPECT_EQ(compilerName("AMD clang version 19.0.0git (roc-6.4.3)"),
            "AMD clang 19.0.0git");
  EXPECT_EQ(compilerName("Cray clang version 0.0.0.0  (c3fb8a56)"),
            "Cray clang");
  EXPECT_EQ(compilerName("GCC: (Debian 12.2.0-14) 12.2.0"), "GCC 12.2.0");
}
