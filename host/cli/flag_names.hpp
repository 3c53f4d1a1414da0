// The flag that stands for each option of the library, for its messages.
#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace cycles::cli {

inline std::string flag_for(std::string_view option, std::string_view value) {
  static const std::map<std::string_view, std::string_view> renamed{
      {"all_embeddings", "embeddings all"},
      {"conditions", "where"},
      {"digests", "digest"},
      {"folds", "fold"},
      {"ranges", "for"},
      {"wanted", "find"},
      {"winner_only", "winner"}};
  std::string flag = "--" + std::string(renamed.contains(option) ? renamed.at(option) : option);
  std::ranges::replace(flag, '_', '-');
  return value.empty() ? flag : flag.append(" ").append(value);
}

}  // namespace cycles::cli
