// Sizes, counts and times as people write and read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cycles {

/// Reads `512M`, `1.5G`, `8GiB` or a bare number of bytes. K, M, G and T are powers of 1024,
/// however they are spelt. Throws InputError.
std::uint64_t parse_bytes(std::string_view text);

/// Reads `90`, `90s`, `15m`, `1.5h`, `2d`, or `H:MM:SS` and `D-H:MM:SS` as Slurm writes them.
/// Throws InputError.
double parse_seconds(std::string_view text);

/// `1.5 GiB`.
std::string format_bytes(double bytes);
inline std::string format_bytes(std::uint64_t bytes) {
  return format_bytes(static_cast<double>(bytes));
}

/// `12.3 million`.
std::string format_count(double count);

/// `4.2 ms`, `3.1 s`, `12 min`.
std::string format_seconds(double seconds);

}  // namespace cycles
