// The catalog as the `state` record has it, which docs/servers.md describes.
#pragma once

#include "base/json.hpp"
#include "methods/catalog.hpp"

namespace cycles::detail {

/// Keys and hashes are written in hex, since many readers of JSON lose digits past 53 bits.
std::string hex(const u512& key);
u64 word_from(const Json& digits);

Json catalog_json(const Catalog& catalog);
Catalog catalog_from(const Json& json);

}  // namespace cycles::detail
