// Says where an error was found.
#pragma once

#include <concepts>

#include "cycles/errors.hpp"

namespace cycles::detail {

/// Calls `work`, and puts `place()` in front of its errors.
template <class Work, std::invocable Place>
auto at_place(Place place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(place() + ": " + error.what());
  }
}

template <class Work>
auto at_place(const std::string& place, Work work) {
  return at_place([&] { return place; }, work);
}

}  // namespace cycles::detail
