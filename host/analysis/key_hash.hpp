// Lets the standard hash tables take keys of any width.
#pragma once

#include "base/keys.hpp"

namespace cycles::detail {

struct KeyHash {
  template <class Key>
  std::size_t operator()(const Key& key) const {
    return hash_key(key) >> 20;
  }
};

}  // namespace cycles::detail
