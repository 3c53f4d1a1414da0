#include "saving/disk/run_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <charconv>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

constexpr std::string_view kMagic = "cycles-workdir ";

std::string header_of(std::string_view body) {
  return fmt::format("{}{} {:016x}\n", kMagic, kFormatVersion,
                     hash_bytes(std::as_bytes(std::span(body)), kFormatVersion));
}

}  // namespace

void write_record(const fs::path& path, const Json& json) {
  const std::string body = json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  const std::string text = header_of(body) + body;
  replace_file(path, std::as_bytes(std::span(text)));
}

std::optional<Json> read_record(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  std::string text(fs::file_size(path), '\0');
  if (!File(path, O_RDONLY).read(0, std::as_writable_bytes(std::span(text))) ||
      !text.starts_with(kMagic))
    return std::nullopt;
  unsigned format = 0;
  std::from_chars(text.data() + kMagic.size(), text.data() + text.size(), format);
  if (format > kFormatVersion) {
    throw InputError(fmt::format(
        "{}: this is format {}, and cycles {} reads formats up to {}; use a newer cycles",
        printable(path.string()), format, version(), kFormatVersion));
  }
  const std::string_view body = std::string_view(text).substr(text.find('\n') + 1);
  if (!text.starts_with(header_of(body))) return std::nullopt;
  return Json::parse(body);
}

}  // namespace cycles::detail
