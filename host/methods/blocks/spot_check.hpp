// While a device fills a table, the CPU works out some of its rows again, so that a race or a bad
// card does not go unseen.
#pragma once

#include "methods/blocks/open_band.hpp"

namespace cycles::detail {

/// Takes a random row of the last batch of the fill just made, which was of these blocks. Throws
/// DeviceFailed unless the row, and the mail that it sends, follow from its options.
void spot_check(const OpenBand& band, Interval blocks);

}  // namespace cycles::detail
