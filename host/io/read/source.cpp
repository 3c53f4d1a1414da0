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

}  // namespace

Source::Source(std::istream& in, std::string_view name) : in_(in), name_(printable(name)) {}

std::string Source::place() const { return fmt::format("{}:{}", name_, lines_); }

std::string Source::next_chunk() {
  const auto read = [&] {
    std::string chunk(kChunk, '\0');
    in_.read(chunk.data(), kChunk);
    if (in_.bad()) throw std::system_error(errno, std::generic_category(), name_);
    chunk.resize(static_cast<std::size_t>(in_.gcount()));
    return chunk;
  };
  if (!gunzip_) {
    std::string chunk = read();
    if (started_ || !chunk.starts_with("\x1f\x8b")) return chunk;
    gunzip_ = std::make_unique<Gunzip>(std::move(chunk), read);
  }
  return gunzip_->take(kChunk);
}

bool Source::fill() {
  if (ended_) return false;
  buffer_.erase(0, std::exchange(at_, 0));
  try {
    std::string chunk = next_chunk();
    ended_ = chunk.size() < kChunk;
    const bool first = !std::exchange(started_, true);
    if (first && (chunk.starts_with("\xff\xfe") || chunk.starts_with("\xfe\xff"))) {
      for (; !ended_; require_room(chunk.size() / 2)) {
        const std::string more = next_chunk();
        ended_ = more.size() < kChunk;
        chunk += more;
      }
      chunk = to_utf8(std::move(chunk), "UTF-16");
    }
    buffer_ += chunk;
    if (first && buffer_.starts_with("\ufeff")) at_ = 3;
  } catch (const InputError&) {
    close();
    throw;
  }
  return true;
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
