#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace everypath::cli {

/// Runs each test in an empty folder of its own.
class InScratchFolder : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
  }
  void TearDown() override {
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
  }

  void write(const std::filesystem::path& path, const std::string& text = "") const {
    std::filesystem::create_directories((folder_ / path).parent_path());
    std::ofstream(path) << text;
  }

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                  ("everypath-" + std::to_string(std::random_device()()));
};

}  // namespace everypath::cli
