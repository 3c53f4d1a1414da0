// Unpacks gzip data a piece at a time, with zlib.
#pragma once

#include <functional>
#include <memory>
#include <string>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace cycles::detail {

class Gunzip {
 public:
  /// The data is `start` and then what `more` gives, which is nothing at the end.
  Gunzip(std::string start, std::function<std::string()> more);
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  /// Returns `size` bytes, or fewer at the end. Throws InputError if the data is damaged.
  std::string take(std::size_t size);

 private:
  void feed(std::string packed);

  std::unique_ptr<z_stream_s> stream_;
  std::function<std::string()> more_;
  std::string packed_;
  bool at_end_of_member_ = false;
};

}  // namespace cycles::detail
