// A record is a file of two lines, and every version of the format starts this way:
//
//     cycles-workdir VERSION CHECKSUM
//     { ...JSON... }
//
// The checksum is XXH3-64 of the second line, in 16 hex digits, with the version as its seed.
#pragma once

#include <optional>

#include "base/file.hpp"
#include "base/json.hpp"

namespace cycles::detail {

inline constexpr unsigned kFormatVersion = 1;

void write_record(const fs::path& path, const Json& json);

/// Nothing if the file is absent or damaged. Throws InputError if it is of a newer format.
std::optional<Json> read_record(const fs::path& path);

}  // namespace cycles::detail
