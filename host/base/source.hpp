// Every file that a user gives is read through this, a buffer at a time. gzip is unpacked, and text
// comes out as UTF-8.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/message.hpp"

namespace cycles::detail {

/// The most that one board, or one line, may take.
inline constexpr std::size_t kMaxBoardBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxNesting = 100;

/// Returns the next bytes of a stream. It gives fewer than were asked for only at the end.
using ReadBytes = std::function<std::string(std::size_t count)>;
/// Unpacks gzip data, of which the first bytes have been read already. Reading throws InputError.
ReadBytes gunzip(std::string start, ReadBytes more);

/// Whether a file that starts so is the certificate of a theorem.
bool is_certificate(std::string_view head);

class Source {
 public:
  Source(std::istream& in, std::string_view name);
  /// `-` is standard input. Throws InputError if the file cannot be opened.
  explicit Source(const std::string& path);

  /// The file's name, quoted if a terminal could act on it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The name and the number of the last line read.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::size_t line_number() const { return lines_; }

  /// Calls `read`, and puts the last line that was read in front of its errors.
  template <class Read>
  auto at_line(Read read) const {
    return at_place([&] { return place(); }, read);
  }

  /// What comes next, or its first 64 KiB or so, without taking it.
  std::string_view ahead();
  /// Looks only at what is already in the buffer, so put_back() still works.
  [[nodiscard]] bool next_starts_with(std::string_view text) const {
    return std::string_view(buffer_).substr(at_).starts_with(text);
  }
  /// Whether ahead() gave all that is left.
  [[nodiscard]] bool ends_ahead() const { return ended_; }

  /// Returns the next line without its LF, CRLF or CR. The view lasts until the next call. Throws
  /// InputError, with no place, if the line is not text; the next line can still be read.
  std::optional<std::string_view> line();
  /// Gives the last line again next time.
  void put_back();
  std::optional<unsigned char> byte();
  /// Returns all that is left, as text. Unlike line(), it names the place in its errors.
  std::string rest();
  /// Lets a strategy or a certificate be as large as its file, since it may be of any size.
  void make_room_for_a_strategy();
  /// Gives up on all that is left.
  void close();

 private:
  std::string next_chunk();
  bool fill();
  void require_room(std::size_t bytes);

  std::unique_ptr<std::istream> file_;
  std::istream& in_;
  std::string name_;
  ReadBytes gunzip_;
  std::string buffer_;
  std::size_t file_bytes_ = 0;
  std::size_t most_bytes_ = kMaxBoardBytes;
  std::size_t at_ = 0;
  std::size_t last_line_ = 0;
  std::size_t lines_ = 0;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace cycles::detail
