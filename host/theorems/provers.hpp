// The two provers. Each writes a certificate, and nothing is believed until the referee accepts it.
#pragma once

#include "cycles/theorem.hpp"
#include "runtime/context.hpp"
#include "theorems/frame.hpp"

namespace cycles::detail {

/// `kind` is "nimbers" or "winners".
Json certificate_of(std::string_view kind, const Frame& frame, Json keys);

/// The leg of a frame that has one letter, in one thread that ends at a free leaf.
std::optional<std::size_t> only_leg(const Frame& frame);

struct NimberProof {
  Json keys;  ///< Those that a certificate has beside the frame's. They are null if nothing is
              ///< proved.
  Theorem theorem;
};

/// The frame must have only_leg().
NimberProof prove_nimbers(const Frame& frame, double effort, const Options& options);

struct WinnerProof {
  Json keys;  ///< Those that a certificate has beside the frame's.
  std::string obstacle;
  bool stopped = false;
  bool over_limit = false;
};

WinnerProof prove_winners(const Frame& frame, const ProofRequest& request, const Options& options);

}  // namespace cycles::detail
