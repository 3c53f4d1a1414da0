#include "base/message.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

OptionNamer option_namer = nullptr;

}  // namespace

std::string flag_for(std::string_view option, std::string_view value) {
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

void name_options_with(OptionNamer namer) { option_namer = namer; }

std::string with_options_named(std::string_view text) {
  std::string named;
  for (std::size_t open = 0;
       option_namer != nullptr && (open = text.find('`')) != std::string_view::npos;) {
    const std::size_t close = text.find('`', open + 1);
    const std::string_view option = text.substr(open + 1, close - open - 1);
    const std::size_t equals = option.find('=');
    named += text.substr(0, open);
    named +=
        option_namer(trimmed(option.substr(0, equals)),
                     equals == std::string_view::npos ? "" : trimmed(option.substr(equals + 1)));
    text.remove_prefix(close + 1);
  }
  return named.append(text);
}

}  // namespace cycles::detail
