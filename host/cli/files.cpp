#include "cli/files.hpp"

#include "cli/session.hpp"

namespace cycles::cli {

Destination::Destination(const std::string& path) {
  if (!path.empty()) file_.emplace(path);
}

void Destination::write(std::string_view text) {
  if (!file_) return print(text);
  file_->write(text);
}

void Destination::finish(std::string_view text) {
  write(text);
  if (file_) file_->commit();
}

}  // namespace cycles::cli
