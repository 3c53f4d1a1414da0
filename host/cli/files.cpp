#include "cli/files.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

#include "base/text.hpp"
#include "cli/session.hpp"
#include "cycles/errors.hpp"

namespace cycles::cli {

Destination::Destination(const std::string& path, const std::vector<std::string>& inputs) {
  if (!path.empty()) file_.emplace(path, inputs);
}

void Destination::write(std::string_view text) {
  if (!file_) return print(text);
  file_->write(text);
}

void Destination::finish(std::string_view text) {
  write(text);
  if (file_) file_->commit();
}

std::string read_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (path != "-" && (!file || std::filesystem::is_directory(path)))
    throw InputError(detail::printable(path) + ": no such file to read");
  std::ostringstream text;
  text << (path == "-" ? std::cin.rdbuf() : file.rdbuf());
  return std::string(detail::trimmed(text.view()).empty()
                         ? ""
                         : text.view().substr(text.view().starts_with("\ufeff") ? 3 : 0));
}

}  // namespace cycles::cli
