// The mail between bands: one tile for each block of rows and each later band that imports from
// this one. It holds the imported orbits in order, as BandView::in_mail() lays them out.
#pragma once

#include "methods/blocks/open_band.hpp"

namespace cycles::detail {

/// Fills a band's inbox for some blocks.
void collect_mail(OpenBand& band, Interval blocks);

/// The tiles in its outbox, once those blocks are filled. Band i is filled by rank i % ranks.
std::vector<Posted> mail_to_post(OpenBand& band, Interval blocks);

}  // namespace cycles::detail
