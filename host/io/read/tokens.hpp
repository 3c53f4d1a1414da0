// Text as words, strings and marks, for the formats that do not go by lines.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

class Tokens {
 public:
  /// A word ends at a space or at any of the marks. A line that starts with # is a comment.
  Tokens(std::string_view text, std::span<const std::string_view> marks, std::size_t& line)
      : rest_(text), marks_(marks), line_(line = 1) {
    skip(0);
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  /// Takes the mark if it comes next.
  bool take(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    skip(mark.size());
    return true;
  }

  void expect(std::string_view mark) {
    if (!take(mark)) fail(mark);
  }

  /// A word, or what stands between double quotes.
  std::string word() {
    const bool is_string = rest_.starts_with('"');
    const std::size_t size = is_string ? rest_.find('"', 1) : word_size();
    if (size == std::string_view::npos) throw InputError("this quote is never closed");
    if (size == 0) fail("a name or a number");
    std::string found(is_string ? rest_.substr(1, size - 1) : rest_.substr(0, size));
    skip(is_string ? size + 1 : size);
    return found;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format(
        "expected {}, found {}", expected,
        at_end() ? "the end" : detail::quoted(rest_.substr(0, std::min(rest_.find('\n'), 20UL)))));
  }

 private:
  [[nodiscard]] std::size_t word_size() const {
    std::size_t size = 0;
    const auto starts_here = [&](std::string_view mark) {
      return rest_.substr(size).starts_with(mark);
    };
    while (size < rest_.size() && leading_space(rest_.substr(size)) == 0 &&
           std::ranges::none_of(marks_, starts_here))
      ++size;
    return size;
  }

  void skip(std::size_t size) {
    const std::string_view before = rest_;
    rest_ = trimmed(rest_.substr(size));
    while (rest_.starts_with('#'))
      rest_ = trimmed(rest_.substr(std::min(rest_.find_first_of("\r\n"), rest_.size())));
    const auto passed = static_cast<std::size_t>(rest_.data() - before.data());
    line_ += static_cast<std::size_t>(std::ranges::count(before.substr(0, passed), '\n'));
  }

  std::string_view rest_;
  std::span<const std::string_view> marks_;
  std::size_t& line_;
};

}  // namespace cycles::detail
