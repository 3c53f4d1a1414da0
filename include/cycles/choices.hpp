// The named choices of a solve. They are apart from Options, which changes more often.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cycles {

enum class Rules : std::uint8_t { standard, no_death, misere };
enum class Method : std::uint8_t { automatic, blocks, parts, reference, skeleton };
enum class Backend : std::uint8_t { automatic, cpu, cuda, thrust_host };
/// Where the backward pass runs. The `cpu` back end has no device, so it always runs on the host.
enum class Retrograde : std::uint8_t { automatic, host, device };

/// The names on the command line and in results, in the order of each enum.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};
template <>
inline constexpr std::array<std::string_view, 3> kNames<Rules>{"standard", "no-death", "misere"};
template <>
inline constexpr std::array<std::string_view, 5> kNames<Method>{"auto", "blocks", "parts",
                                                                "reference", "skeleton"};
template <>
inline constexpr std::array<std::string_view, 4> kNames<Backend>{"auto", "cpu", "cuda",
                                                                 "thrust-host"};
template <>
inline constexpr std::array<std::string_view, 3> kNames<Retrograde>{"auto", "host", "device"};

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return kNames<Enum>.at(static_cast<std::size_t>(value));
}

}  // namespace cycles
