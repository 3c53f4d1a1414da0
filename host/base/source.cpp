#include "base/source.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <regex>
#include <system_error>
#include <utility>

#include "base/file.hpp"
#include "base/text.hpp"

namespace cycles::detail {
namespace {

constexpr std::size_t kChunk = 1 << 16;
constexpr const char* kNoText = "this is not UTF-8 text; save the file as UTF-8";

bool is_text(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos && is_utf8(bytes);
}

/// The encoding that a file names for itself: by a byte-order mark, or as XML and DOT do. Empty for
/// UTF-8.
std::string declared_encoding(const std::string& head) {
  if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff")) return "UTF-16";
  if (!head.starts_with("<?xml") && head.find("charset") == std::string::npos) return {};
  static const std::regex declaration(
      R"((?:^<\?xml[^>]{0,40}encoding|\bcharset) ?= ?["']?(l1|latin-?1|iso-?8859-1|windows-1252)\b)",
      std::regex::icase);
  // The last of these encodings has every printable character of the others.
  return std::regex_search(head, declaration) ? "WINDOWS-1252" : "";
}

std::unique_ptr<std::istream> opened(const std::string& path) {
  announce_input(path == "-" ? "/dev/stdin" : path);
  if (path == "-") return nullptr;
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (*file && !fs::is_directory(path)) return file;
  throw InputError(printable(path) + ": " +
                   std::generic_category().message(*file ? EISDIR : errno));
}

}  // namespace

Source::Source(std::istream& in, std::string_view name) : in_(in), name_(printable(name)) {}

Source::Source(const std::string& path)
    : file_(opened(path)),
      in_(file_ ? *file_ : std::cin),
      name_(file_ ? printable(path) : "standard input") {
  if (file_ && fs::is_regular_file(path)) file_bytes_ = fs::file_size(path);
}

std::string Source::place() const { return fmt::format("{}:{}", name_, lines_); }

std::string Source::next_chunk() {
  if (gunzip_) return gunzip_(kChunk);
  const auto read = [this](std::size_t count) {
    std::string chunk(count, '\0');
    in_.read(chunk.data(), static_cast<std::streamsize>(count));
    if (in_.bad()) throw std::system_error(errno, std::generic_category(), name_);
    chunk.resize(static_cast<std::size_t>(in_.gcount()));
    return chunk;
  };
  std::string chunk = read(kChunk);
  if (started_ || !chunk.starts_with("\x1f\x8b")) return chunk;
  return (gunzip_ = gunzip(std::move(chunk), read))(kChunk);
}

bool Source::fill() {
  if (ended_) return false;
  buffer_.erase(0, std::exchange(at_, 0));
  try {
    std::string chunk = next_chunk();
    ended_ = chunk.size() < kChunk;
    const bool first = !std::exchange(started_, true);
    if (const std::string encoding = first ? declared_encoding(chunk) : ""; !encoding.empty()) {
      for (; !ended_; require_room(chunk.size() / 2)) {
        const std::string more = next_chunk();
        ended_ = more.size() < kChunk;
        chunk += more;
      }
      chunk = to_utf8(std::move(chunk), encoding.c_str());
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
  if (bytes <= most_bytes_) return;
  close();
  throw LimitError(
      fmt::format("a file or a line of this kind takes at most {} MiB", most_bytes_ >> 20));
}

bool is_certificate(std::string_view head) {
  constexpr std::string_view kKey = "\"certificate\":";
  const std::size_t at = head.find(kKey);
  return trimmed(head).starts_with('{') && at != std::string_view::npos &&
         trimmed(head.substr(at + kKey.size())).starts_with('"');
}

void Source::make_room_for_a_strategy() {
  const std::string_view head = at_place(name_, [&] { return ahead(); });
  if (head.starts_with("cycles-strategy") || is_certificate(head))
    most_bytes_ = std::max(most_bytes_, file_bytes_);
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
  if (!is_text(text.substr(0, length))) throw InputError(kNoText);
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
  at_place(name_, [&] {
    while (fill()) require_room(buffer_.size() - at_);
  });
  std::string text = std::move(buffer_.erase(0, at_));
  close();
  if (is_text(text)) return text;
  std::size_t line = lines_ + 1;
  for (std::string_view left = text; is_text(left.substr(0, left.find('\n'))); ++line)
    left.remove_prefix(left.find('\n') + 1);
  throw InputError(fmt::format("{}:{}: {}", name_, line, kNoText));
}

}  // namespace cycles::detail
