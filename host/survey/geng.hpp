// Connected graphs from nauty's generator, which runs as a program of its own.
#pragma once

#include <cstdio>
#include <optional>
#include <string>

#include "cycles/survey.hpp"

namespace cycles::detail {

/// The most that every build of geng takes, as it has room for 32 vertices.
inline constexpr unsigned kMaxGeneratedEdges = 31;

class Geng {
 public:
  /// It leaves out graphs that the filter would, where geng can tell. Throws LimitError if geng is
  /// not installed.
  explicit Geng(const CensusRequest& request);
  Geng(const Geng&) = delete;
  Geng& operator=(const Geng&) = delete;
  ~Geng();

  /// In graph6, by edges and then by vertices. Throws std::runtime_error if geng fails.
  std::optional<std::string> next();

 private:
  void start(const std::vector<std::string>& arguments);
  /// Whether it ended well.
  bool wait();

  std::string program_;
  std::vector<std::vector<std::string>> runs_;  ///< Those to come, last first.
  std::FILE* output_ = nullptr;
  int process_ = 0;
};

}  // namespace cycles::detail
