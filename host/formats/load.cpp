#include "cycles/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include "cycles/errors.hpp"
#include "cycles/families.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"
#include "store/open.hpp"

namespace cycles {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

Loaded read_stream(std::istream& in, std::string_view source) {
  std::string text;
  std::array<char, 1 << 14> buffer{};
  while (in.read(buffer.data(), buffer.size()) || in.gcount() > 0) {
    text.append(buffer.data(), static_cast<std::size_t>(in.gcount()));
    if (text.size() > kMaxFileBytes) {
      throw LimitError(fmt::format("{}: a board file holds at most {} MiB",
                                   detail::printable(source), kMaxFileBytes >> 20));
    }
  }
  if (in.bad()) throw std::system_error(errno, std::generic_category(), detail::printable(source));
  return read_board(text, source);
}

Loaded read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(
        fmt::format("{}: {}", detail::printable(path), std::generic_category().message(errno)));
  }
  return read_stream(file, path);
}

bool is_family(std::string_view argument) {
  return std::ranges::any_of(families(), [&](const Family& f) { return f.name == argument; }) ||
         (argument.find(':') != std::string_view::npos &&
          argument.find('/') == std::string_view::npos);
}

}  // namespace

Loaded read_board(std::string_view text, std::string_view source) {
  const std::string label = detail::printable(source);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw InputError(fmt::format("{}: this is UTF-16 text; save the file as UTF-8", label));
  }
  return detail::trimmed(text).starts_with('{') ? detail::read_result_json(text, label)
                                                : detail::read_board_file(text, label);
}

Loaded load_board(const std::string& argument) {
  if (argument == "-") return read_stream(std::cin, "standard input");
  std::error_code ignored;
  const auto status = std::filesystem::status(argument, ignored);
  if (exists(status) && !is_directory(status)) return read_file(argument);
  if (detail::is_workdir(argument)) return detail::load_store(argument);
  for (const auto& [name, text] : detail::built_in_boards()) {
    if (name == argument) return read_board(text, name);
  }
  if (is_family(argument)) return {Position(make_family(argument)), {}};

  const std::string label = detail::printable(argument);
  if (is_directory(status))
    throw InputError(fmt::format("{}: this folder is no store, so it is no board", label));
  const auto near = detail::nearest(argument, built_in_names());
  throw InputError(fmt::format(
      "{}: no such file, built-in board or family spec; {}", label,
      near ? fmt::format("did you mean {}?", *near) : "\"cycles boards\" lists the last two"));
}

std::vector<std::string_view> built_in_names() {
  std::vector<std::string_view> names;
  for (const auto& board : detail::built_in_boards()) names.push_back(board.name);
  return names;
}

}  // namespace cycles
