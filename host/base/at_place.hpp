// Says where an error was found.
#pragma once

#include "cycles/errors.hpp"

namespace cycles::detail {

/// Calls `work`, and puts the place in front of its errors.
template <class Work, class Place>
auto at_place(Place place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(place() + ": " + error.what());
  }
}

}  // namespace cycles::detail
