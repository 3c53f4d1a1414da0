// Declares the flags of one command, a line for each. Only flags.cpp includes this header, as CLI11
// is slow to compile.
#pragma once

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cycles/choices.hpp"
#include "cycles/errors.hpp"

namespace cycles::cli {

/// The place of a word among some names, whatever its case and its dashes. Throws InputError.
inline std::size_t index_of(const std::string& word, std::span<const std::string_view> names) {
  const auto bare = [](std::string_view name) {
    std::string letters = detail::lower_case(name == "misère" ? "misere" : name);
    std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
    return letters;
  };
  const auto found = std::ranges::find(names, bare(word), bare);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError(detail::quoted(word) + " is unknown; " + detail::suggest(word, names));
}

class FlagList {
 public:
  using Text = const std::string&;

  FlagList(CLI::App& program, Text name, Text help, std::function<void()> run)
      : app(*program.add_subcommand(name, help)->callback(std::move(run))) {}

  /// The flags that follow are listed under this heading.
  void group(Text heading) { app.option_defaults()->group(heading); }

  CLI::Option* on(Text flag, bool& value, Text help) { return app.add_flag(flag, value, help); }
  CLI::Option* off(Text flag, bool& value, Text help) {
    return app.add_flag_callback(flag, [&value] { value = false; }, help);
  }

  /// If the value is a list, a flag adds one word each time that it is given.
  template <class Value>
  CLI::Option* text(Text flag, Value& value, Text type, Text help) {
    return app.add_option(flag, value, help)
        ->type_name(type)
        ->allow_extra_args(!flag.starts_with('-') && !std::same_as<Value, std::string>);
  }

  /// The range of the number is in base/limits.hpp.
  template <class Value>
  CLI::Option* number(Text flag, Value& value, Text help) {
    std::string option = flag.substr(2);
    std::ranges::replace(option, '-', '_');
    const auto [name, least, most] =
        *std::ranges::find(detail::kLimits, option, &detail::Limit::option);
    return app.add_option(flag, value, help)->check([least, most](Text word) {
      const double given = detail::parse_number(word).value_or(-1);
      return least <= given && given <= most
                 ? ""
                 : fmt::format("give a number from {} to {}", least, most);
    });
  }

  /// `take` is given the flag's text, and may throw InputError.
  CLI::Option* parsed(Text flag, Text type, Text help, const std::function<void(Text)>& take) {
    const auto each = [flag, take](const std::vector<std::string>& words) {
      try {
        std::ranges::for_each(words, take);
      } catch (const InputError& error) {
        throw CLI::ValidationError(flag, error.what());
      }
    };
    return app.add_option_function<std::vector<std::string>>(flag, each, help)
        ->type_name(type)
        ->expected(1)
        ->allow_extra_args(false);
  }
  template <class Value, class Parser>
  CLI::Option* parsed(Text flag, Value& value, Parser parse, Text type, Text help) {
    return parsed(flag, type, help, [&value, parse](Text word) { value = parse(word); });
  }

  template <class Enum>
  static Enum named(Text word) {
    return static_cast<Enum>(index_of(word, kNames<Enum>));
  }
  template <class Enum, class Value>
  CLI::Option* choice(Text flag, Value& value, Text help) {
    return parsed(flag, value, named<Enum>, fmt::to_string(fmt::join(kNames<Enum>, "|")), help);
  }

  /// The words have commas between them, and the flag may be repeated.
  CLI::Option* list(Text flag, Text type, Text help, const std::function<void(Text)>& take) {
    return parsed(flag, type, help, take)
        ->delimiter(',')
        ->expected(1, CLI::detail::expected_max_vector_size)
        ->allow_extra_args(false);
  }
  template <class Enum>
  void choices(Text flag, std::vector<Enum>& values, Text help,
               std::type_identity_t<std::optional<Enum>> barred = {}) {
    list(flag, "LIST", help, [&values, barred](Text word) {
      if (values.emplace_back(named<Enum>(word)) == barred)
        throw InputError(word + " cannot be used here");
    });
  }

  CLI::App& app;
};

}  // namespace cycles::cli
