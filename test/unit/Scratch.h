// A temporary working directory and environment for one test.

#ifndef OCC_TEST_UNIT_SCRATCH_H
#define OCC_TEST_UNIT_SCRATCH_H

#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "gtest/gtest.h"

class Scratch : public testing::Test {
  std::string Before = occ::absolutePath(".");
  std::vector<std::pair<std::string, std::optional<std::string>>> Variables;

protected:
  std::string Folder;

  void SetUp() override {
    llvm::SmallString<128> Path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("occ-test", Path));
    Folder = occ::realPath(Path);
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Folder));
  }

  void TearDown() override {
    for (const auto &[Name, Value] : llvm::reverse(Variables))
      Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());
    EXPECT_FALSE(llvm::sys::fs::set_current_path(Before));
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }

  void write(llvm::StringRef Path, llvm::StringRef Text) {
    std::string Whole = occ::absolutePath(Path);
    ASSERT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Whole)));
    llvm::cantFail(occ::replaceFile(Whole, Text));
  }

  void set(const char *Name, const std::string &Value) {
    const char *Old = getenv(Name);
    Variables.emplace_back(Name, Old ? std::optional<std::string>(Old)
                                     : std::nullopt);
    setenv(Name, Value.c_str(), 1);
  }
};

#endif
