// Checks the certificate of a theorem. It states the rules of the game afresh, makes no search, and
// includes nothing of the provers or the solver. docs/certificates.md says why a check is a proof.
#pragma once

#include "base/json.hpp"
#include "cycles/theorem.hpp"
#include "runtime/context.hpp"

namespace cycles::detail::referee {

inline constexpr int kForm = 1;

/// The certificate is well formed, but it does not prove what it says.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws Refused, or InputError or Json::exception if the JSON is no certificate.
Theorem check(const Json& certificate, Context& context);

// The rest is for the referee's own files.

[[noreturn]] void refuse(const std::string& reason);

/// A whole number in a range. Throws InputError for any other value.
int number_in(const Json& value, int least, int most, std::string_view what);

using Values = std::map<std::string, int>;

struct Path {
  std::size_t start;
  std::size_t end;
  std::string letter;
  int plus;

  [[nodiscard]] int length(const Values& values) const {
    return plus + (letter.empty() ? 0 : values.at(letter));
  }
};

/// One way round a cell: each path, and whether it is taken from its end to its start.
using Round = std::vector<std::pair<std::size_t, bool>>;

/// The family that a certificate is about.
struct Boards {
  explicit Boards(const Json& certificate);

  /// Whether the paths make a simple graph, for values from the least on. Two single edges may not
  /// have the same ends. A leg may have no edge, and then it frees its joint.
  [[nodiscard]] bool is_board(const Values& values) const;
  [[nodiscard]] bool is_on_a_cell(std::size_t path) const;

  Values least;
  std::string by_twos;  ///< The letters that keep the parity of their least value.
  std::vector<bool> free;
  std::vector<int> degrees;
  std::vector<Path> paths;
  std::vector<Round> rounds;
};

void check_nimbers(const Json& certificate, const Boards& boards, Theorem& theorem,
                   Context& context);
void check_winners(const Json& certificate, const Boards& boards, Theorem& theorem,
                   Context& context);

/// Refuses unless the last of these classes plays as all paths but the leg do, in every board.
void check_body(const Json& classes, const Boards& boards, std::size_t leg, Context& context);

}  // namespace cycles::detail::referee
