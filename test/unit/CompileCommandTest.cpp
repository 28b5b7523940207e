// The tests in test/lit/options hold the same reader to the real driver.

#include "Config/CompileCommand.h"
#include "Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include <sys/stat.h>

using namespace llvm;
using namespace occ;
using Words = std::vector<std::string>;

namespace {
class Command : public Scratch {
protected:
  void SetUp() override {
    Scratch::SetUp();
    set("HOME", Folder + "/home");
  }

  static Words wordsOf(StringRef Line) {
    SmallVector<StringRef> Parts(split(Line, ' '));
    return {Parts.begin(), Parts.end()};
  }

  /// The program is taken to be in this test's own bin.
  CompileCommand read(StringRef Line) {
    Words All = wordsOf(Line);
    return {All, Folder + "/bin/" + All.front()};
  }

  DeviceOptions amd(StringRef Line) { return read(Line).optionsFor("gfx90a"); }
  DeviceOptions nvidia(StringRef Line) {
    return read(Line).optionsFor("sm_80");
  }

  Words sourcesOf(StringRef Line) {
    Words Paths;
    for (const CompileCommand::Source &S : read(Line).Sources)
      Paths.push_back(S.Path);
    return Paths;
  }

  void writeProgram(StringRef Path, StringRef Text) {
    write(Path, Text);
    ASSERT_FALSE(sys::fs::setPermissions(Path, sys::fs::owner_all));
  }
};
} // namespace

// The chips are those that llc 23 compiles for, given only the triple.
TEST_F(Command, ATripleCanNameTheChip) {
  const std::pair<std::string, std::string> Cases[] = {
      {"amdgcn", ""},
      {"amdgpu", ""},
      {"amdgpu7", "gfx700"},
      {"amdgpu8", "gfx801"},
      {"amdgpu8.10", "gfx810"},
      {"amdgpu9", "gfx9-generic"},
      {"amdgpu9.0a", "gfx90a"},
      {"amdgpu9.4", "gfx9-4-generic"},
      {"amdgpu12.5", "gfx12-5-generic"},
      {"amdgpu13.10", "gfx1310"}};
  for (const auto &[Arch, Chip] : Cases)
    EXPECT_EQ(read("clang -cc1 -triple " + Arch + "-amd-amdhsa").chip(), Chip);
  EXPECT_EQ(read("clang --target=amdgpu9-amd-amdhsa -mcpu=gfx906").chip(),
            "gfx906");
  EXPECT_EQ(amd("clang -Xoffload-linker-amdgpu9.0a-amd-amdhsa -lm").Libraries,
            Words{"m"});
}

TEST_F(Command, KnowsItsTool) {
  const std::pair<const char *, Tool> Cases[] = {
      {"clang++-22", Tool::Driver},
      {"amdflang-new", Tool::Driver},
      {"x86_64-conda-linux-gnu-clang", Tool::Driver},
      {"flang -fc1", Tool::Job},
      {"ld.lld", Tool::Linker},
      {"clang-nvlink-wrapper", Tool::Linker},
      {"nvcc", Tool::Nvcc},
      {"opt", Tool::Other},
      {"blinker", Tool::Other},
      {"erlang", Tool::Other},
  };
  for (auto [Line, Expected] : Cases)
    EXPECT_EQ(read(Line).Tool, Expected) << Line;
}

TEST_F(Command, TheLastLevelForTheDeviceCounts) {
  const std::pair<const char *, std::optional<unsigned>> Cases[] = {
      {"clang", std::nullopt},
      {"clang -O3 -O1", 1},
      {"clang -O", 1},
      {"clang -Og", 1},
      {"clang -Oz", 2},
      {"clang -Ofast", 3},
      {"clang --optimize=3", 3},
      {"clang -O3 -Xarch_host -O0", 3},
      {"clang -O3 -Xarch_x86_64 -O0", 3},
      {"clang -O3 -Xarch_device -O1", 1},
      {"clang -Xarch_device -O1 -O3", 3},
      {"clang -O3 -Xarch_amdgcn -O1", 1},
      {"clang -O3 -Xarch_nvptx64 -O1", 3},
      {"clang -O3 -Xarch_gfx90a -O1", 1},
      {"clang -O3 -Xarch_gfx942 -O1", 3},
      {"clang -O3 -Xlinker -O1 -Xcuda-ptxas -O0 -mllvm -O0 -D -O0", 3},
      {"ftn -O2 -O ipa2 -Oscalar3", 2},
  };
  for (auto [Line, Expected] : Cases)
    EXPECT_EQ(amd(Line).Level, Expected) << Line;
  EXPECT_EQ(amd("clang -O3 -Xarch_gfx90a -O1").OpenMPLinkLevel, 3U);
  EXPECT_EQ(amd("clang -O3 -Xarch_device -O1").OpenMPLinkLevel, 1U);
}

TEST_F(Command, LLVMOptionsInEverySpelling) {
  EXPECT_EQ(amd("clang -mllvm -a -mllvm=-b -Xarch_device -mllvm=-c -Xarch_host "
                "-mllvm=-no -Xclang -mllvm -Xclang -d")
                .LLVMOptions,
            (Words{"-a", "-b", "-c"}));
  DeviceOptions Staged = amd("clang -Xclang -mllvm -Xclang -job -Wl,-mllvm,-a "
                             "-Xoffload-linker -mllvm=-b "
                             "-Xoffload-linker-nvptx64-nvidia-cuda -mllvm=-no "
                             "-Xoffload-linker --lto-O1 -Xoffload-linker -lm");
  EXPECT_EQ(Staged.JobLLVMOptions, Words{"-job"});
  EXPECT_EQ(Staged.LinkLLVMOptions, (Words{"-a", "-b"}));
  EXPECT_EQ(Staged.LinkerOptions, Words{"--lto-O1"});
  EXPECT_EQ(
      amd("clang -fgpu-rdc --offload-new-driver -O3 -Xarch_gfx90a -O0").Level,
      3U);
  write("k.ll", "");
  EXPECT_EQ(amd("opt -passes=x -unroll-count 2 -amdgpu-early-inline-all k.ll")
                .LLVMOptions,
            (Words{"-unroll-count=2", "-amdgpu-early-inline-all"}));
  EXPECT_EQ(amd("mpicc -mllvm -unroll-count=2").LLVMOptions,
            Words{"-unroll-count=2"});
}

TEST_F(Command, ThePtxasStep) {
  DeviceOptions Clang = nvidia("clang -Os -Xcuda-ptxas -v -Xcuda-ptxas "
                               "--maxrregcount=40 --cuda-path=/kit");
  EXPECT_EQ(Clang.PtxasLevel, "-O2");
  EXPECT_EQ(Clang.PtxasOptions, Words{"--maxrregcount=40"});
  EXPECT_EQ(Clang.Ptxas, "/kit/bin/ptxas");
  EXPECT_TRUE(Clang.RunsPtxas);
  EXPECT_FALSE(Clang.DebugReplacesLevel);
  EXPECT_FALSE(Clang.LinksOtherPtx);

  EXPECT_EQ(nvidia("clang").PtxasLevel, "-O0");
  EXPECT_FALSE(nvidia("clang -S").RunsPtxas);
  EXPECT_TRUE(nvidia("clang -fgpu-rdc").LinksOtherPtx);
  EXPECT_FALSE(nvidia("clang -fgpu-rdc -fno-gpu-rdc").LinksOtherPtx);

  // nvcc's -O is for the host.
  DeviceOptions Nvcc = nvidia("nvcc -O1 -Xptxas -v,-O2 -maxrregcount 40 -dc");
  EXPECT_EQ(Nvcc.PtxasLevel, "");
  EXPECT_EQ(Nvcc.PtxasOptions, (Words{"-O2", "--maxrregcount=40"}));
  EXPECT_TRUE(Nvcc.LinksOtherPtx);
  EXPECT_FALSE(nvidia("nvcc -rdc false").LinksOtherPtx);
}

TEST_F(Command, ResponseFilesAsPeopleSaveThem) {
  std::string Wide = "\xFF\xFE";
  for (char C : StringRef("-O1 -mllvm \"-a b\"\r\n"))
    Wide += {C, '\0'};
  for (const std::string &Text :
       {std::string("-O1 -mllvm '-a b'"),
        std::string("\xEF\xBB\xBF-O1\r\n-mllvm -a\\ b\r\n"), Wide}) {
    write("inner", Text);
    write("outer", "-O3 @inner");
    DeviceOptions Read = amd("clang @outer");
    EXPECT_EQ(Read.Level, 1U);
    EXPECT_EQ(Read.LLVMOptions, Words{"-a b"});
    EXPECT_EQ(Read.Unread, Words{});
  }
  write("more", "-maxrregcount=32");
  EXPECT_EQ(nvidia("nvcc --options-file more").PtxasOptions,
            Words{"--maxrregcount=32"});
}

TEST_F(Command, WhatCannotBeReadIsNamed) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  write("outer", "@pipe");
  write("loop", "@loop");
  EXPECT_EQ(amd("clang @pipe").Unread, Words{"@pipe"});
  EXPECT_EQ(amd("clang @outer").Unread, Words{"@pipe"});
  EXPECT_EQ(amd("clang @loop").Unread, Words{"@loop"});
  EXPECT_EQ(amd("clang @gone").Unread, Words{"@gone"});
  EXPECT_EQ(amd("clang --config=site.cfg").Unread, Words{"site.cfg"});
  EXPECT_EQ(amd("clang -Xopenmp-target -O1").Unread, Words{"-Xopenmp-target"});
  EXPECT_EQ(amd("clang -Xopenmp-target=amdgcn-amd-amdhsa -march=gfx90a").Unread,
            Words{});
  EXPECT_EQ(amd("clang --offload-arch=gfx90a:xnack+ -Xarch_gfx90a -O1").Unread,
            Words{"-Xarch_gfx90a"});
  set("CCC_OVERRIDE_OPTIONS", "+-O1");
  EXPECT_EQ(amd("clang").Unread, Words{"CCC_OVERRIDE_OPTIONS"});
}

TEST_F(Command, ConfigurationFilesGoFirst) {
  write("bin/clang.cfg", "# A comment.\n-O1 -mllvm -default\n$-lm\n");
  write("site/extra.cfg", "-mllvm -<CFGDIR> @more.cfg");
  write("site/more.cfg", "-O2");
  EXPECT_EQ(amd("clang").Level, 1U);
  EXPECT_EQ(amd("clang -O3").Level, 3U);
  EXPECT_EQ(amd("flang").Level, std::nullopt);
  EXPECT_EQ(amd("clang++").Level, std::nullopt);
  EXPECT_EQ(amd("clang --no-default-config").Level, std::nullopt);
  for (const char *Line :
       {"clang --config site/extra.cfg",
        "clang --config-system-dir=site --config=extra.cfg"}) {
    EXPECT_EQ(amd(Line).Level, 2U);
    EXPECT_EQ(amd(Line).LLVMOptions,
              (Words{"-default", "-" + Folder + "/site"}));
  }

  // The user's folder goes before the driver's, and a target before none.
  write("user/clang.cfg", "-O0");
  EXPECT_EQ(amd("clang --config-user-dir=user").Level, 0U);
  write("bin/amdgcn-amd-amdhsa-clang.cfg", "-O3");
  EXPECT_EQ(
      amd("clang --config-user-dir=user --target=amdgcn-amd-amdhsa").Level, 3U);
  set("CLANG_NO_DEFAULT_CONFIG", "1");
  EXPECT_EQ(amd("clang").Level, std::nullopt);
}

TEST_F(Command, AFileThatTheDriverMayReadIsADoubt) {
  write("home/.config/clang/clang.cfg", "-Wall");
  EXPECT_EQ(amd("clang").Unread, Words{});
  write("home/.config/clang/clang.cfg", "-O1");
  EXPECT_EQ(amd("clang").Unread,
            Words{Folder + "/home/.config/clang/clang.cfg"});
  EXPECT_EQ(amd("clang --config-user-dir=").Unread, Words{});
}

TEST_F(Command, Sources) {
  for (const char *Name : {"b.f18", "c.o", "d.cpp"})
    write(Name, "");
  EXPECT_EQ(
      sourcesOf("flang a.f90 -x f95 b.f18 -x none c.o -MF no.c -o no.f90"),
      (Words{"a.f90", "b.f18"}));
  EXPECT_EQ(read("clang -c -xhip d.cpp").origin().Model, Model::HIP);
  EXPECT_EQ(read("clang -c a.c b.cl").origin().Model, Model::Unknown);
  EXPECT_TRUE(read("clang b.cl").origin().empty());
}

TEST_F(Command, AJobsInputLeadsToItsSource) {
  CompileCommand Driver = read("flang a2.f90 a.f90 src/a-openmp.f90");
  const std::pair<const char *, const char *> Cases[] = {
      {"a.f90", "a.f90"},
      {"a2-openmp-amdgcn-amd-amdhsa-gfx90a.tmp.bc", "a2.f90"},
      {"a-openmp-amdgcn-amd-amdhsa-gfx90a.tmp.bc", "a.f90"},
      {"a-openmp-openmp-nvptx64-nvidia-cuda-sm_80.bc", "src/a-openmp.f90"},
      {"/tmp/a2-gfx90a-1f3a9c.i", "a2.f90"},
      {"other.bc", ""},
  };
  for (auto [Input, Expected] : Cases)
    EXPECT_EQ(Driver.sourceOf(Input), Expected) << Input;
}

TEST_F(Command, Outputs) {
  auto MayWrite = [&](StringRef Line, StringRef Path) {
    return is_contained(read(Line).possibleOutputs(), Path);
  };
  EXPECT_EQ(read("clang -c k.cl -ok").output(), "k");
  EXPECT_EQ(read("ftn -openmp k.f90").output(), "");
  EXPECT_TRUE(MayWrite("ftn -openmp k.f90", "a.out"));
  EXPECT_TRUE(MayWrite("nvcc -cubin -odir obj src/k.cu", "obj/k.cubin"));
  EXPECT_EQ(read("nvcc -cubin -odir obj k.cu -o k.bin").possibleOutputs(),
            Words{"k.bin"});
}

TEST_F(Command, FromAShell) {
  std::string Elf = std::string("\177ELF\2\1") + std::string(10, '\0') + "\2" +
                    std::string(47, '\0');
  writeProgram("kit/bin/clang-22", Elf);
  writeProgram("cache/ccache", Elf);
  writeProgram("scripts/clang", "#!/bin/sh\n");
  ASSERT_FALSE(sys::fs::create_link("clang-22", "kit/bin/clang"));
  ASSERT_FALSE(sys::fs::create_link("ccache", "cache/clang"));
  set("PATH", "cache:kit/bin");
  auto Options = [](StringRef Line) {
    return CompileCommand::fromShell(wordsOf(Line)).optionsFor("gfx90a");
  };
  for (const char *Line : {"clang -c", "ccache clang -c", "cache/clang -c"}) {
    EXPECT_EQ(Options(Line).Toolchain, Folder + "/kit") << Line;
    EXPECT_EQ(Options(Line).Wrapper, "") << Line;
  }
  EXPECT_EQ(Options("scripts/clang -c").Wrapper, "clang");
  EXPECT_EQ(Options("mpif90 -c").Wrapper, "mpif90");
}
