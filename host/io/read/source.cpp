#include "io/read/source.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

constexpr std::size_t kChunk = 1 << 16;

/// Whether the first characters are ASCII text, each with a zero byte at this side.
bool is_ascii_16(std::string_view bytes, std::size_t zero) {
  for (std::size_t i = 0; i < 6; i += 2) {
    if (bytes.size() < 6 || bytes[i + zero] != 0 || bytes[i + 1 - zero] < '\t') return false;
  }
  return true;
}

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | (code >> (6 * more)));
  for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

}  // namespace

Source::Source(std::istream& in, std::string_view name) : in_(in), name_(printable(name)) {}

std::string Source::place() const { return fmt::format("{}:{}", name_, lines_); }

bool Source::fill() {
  if (ended_) return false;
  buffer_.erase(0, std::exchange(at_, 0));
  std::string chunk(kChunk, '\0');
  in_.read(chunk.data(), kChunk);
  if (in_.bad()) throw std::system_error(errno, std::generic_category(), name_);
  std::string_view bytes(chunk.data(), static_cast<std::size_t>(in_.gcount()));
  ended_ = bytes.size() < kChunk;
  const bool first = !encoding_;
  if (first) {
    encoding_ = bytes.starts_with("\xff\xfe") || is_ascii_16(bytes, 1)   ? Encoding::little_endian
                : bytes.starts_with("\xfe\xff") || is_ascii_16(bytes, 0) ? Encoding::big_endian
                                                                         : Encoding::bytes;
  }
  decode(bytes);
  if (first && buffer_.starts_with("\ufeff")) at_ = 3;
  return true;
}

void Source::decode(std::string_view bytes) {
  if (encoding_ == Encoding::bytes) {
    buffer_ += bytes;
    return;
  }
  const std::size_t high = encoding_ == Encoding::little_endian ? 1 : 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = (char32_t{static_cast<unsigned char>(bytes[i + high])} << 8) |
                          static_cast<unsigned char>(bytes[i + 1 - high]);
    if (unit >> 10 == 0xd800 >> 10) {
      high_surrogate_ = unit;
    } else {
      const char32_t before = std::exchange(high_surrogate_, 0);
      append_utf8(buffer_,
                  before == 0 ? unit : 0x10000 + ((before & 0x3ff) << 10) + (unit & 0x3ff));
    }
  }
}

void Source::require_room(std::size_t bytes) {
  if (bytes <= kMaxBoardBytes) return;
  close();
  throw LimitError(fmt::format("a board or a line takes at most {} MiB", kMaxBoardBytes >> 20));
}

void Source::close() {
  buffer_.clear();
  at_ = 0;
  ended_ = true;
}

std::string_view Source::ahead() {
  if (buffer_.size() - at_ < kChunk / 2) fill();
  return std::string_view(buffer_).substr(at_);
}

std::optional<std::string_view> Source::line() {
  std::size_t length = 0;
  while (true) {
    while (at_ + length < buffer_.size() && buffer_[at_ + length] != '\n' &&
           buffer_[at_ + length] != '\r')
      ++length;
    require_room(length);
    // One byte more tells a CR from a CRLF.
    if (at_ + length + 1 < buffer_.size() || !fill()) break;
  }
  if (at_ == buffer_.size()) return std::nullopt;
  const std::string_view text = std::string_view(buffer_).substr(last_line_ = at_);
  at_ += std::min(text.size(), length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  ++lines_;
  return text.substr(0, length);
}

void Source::put_back() {
  at_ = last_line_;
  --lines_;
}

std::optional<unsigned char> Source::byte() {
  while (at_ == buffer_.size()) {
    if (!fill()) return std::nullopt;
  }
  return static_cast<unsigned char>(buffer_[at_++]);
}

std::string Source::rest() {
  while (fill()) require_room(buffer_.size() - at_);
  std::string text = buffer_.substr(at_);
  close();
  return text;
}

}  // namespace cycles::detail
