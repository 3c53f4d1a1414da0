// The failures that a caller can act on. Any other exception is an internal or I/O error.
#pragma once

#include <stdexcept>

namespace cycles {

/// Bad input. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The job is over a limit, or needs a back end that is absent. The message says what would work.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A solve was told to stop. With a workdir it saved its work, and the same call goes on from
/// there.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cycles
