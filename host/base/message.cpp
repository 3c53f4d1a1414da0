#include "base/message.hpp"

#include "base/text.hpp"

namespace cycles::detail {
namespace {

OptionNamer option_namer = nullptr;

}  // namespace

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
