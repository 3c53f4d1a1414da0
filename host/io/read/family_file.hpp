// A user's own family: a board file whose `length` lines use letters. `FILE:a=2,b=5` names one
// member. The cells are settled before the edges get their lengths, so all members share them.
#pragma once

#include "base/sweep.hpp"
#include "board/lengthened.hpp"
#include "io/read/raw_board.hpp"

namespace cycles::detail {

/// Every function of this class may throw InputError or LimitError, with the place.
class FamilyFile {
 public:
  /// `values` is what follows the file's name, such as `a=2,b=1..5`.
  FamilyFile(RawBoard raw, std::string place, std::string values = {});

  /// Whether this is the name of a file, and then a colon and values for letters.
  static bool is_named_with_letters(const std::string& argument);
  /// The file's own name in `FILE:a=...` or in `FILE`, or nothing if there is no such file.
  static std::string path_in(const std::string& argument);
  /// Opens `FILE:a=...`, a file or `-`. Returns nothing if the last two have no `length` line.
  static std::optional<FamilyFile> open(const std::string& argument, Format format);

  /// Lists the members. The letters of `ranges` come before those in the file's name.
  [[nodiscard]] std::vector<Letters> members(std::span<const std::string> ranges,
                                             std::span<const std::string> conditions) const;
  [[nodiscard]] Letters only_member() const;
  /// The letters that the file's name gives one value each.
  [[nodiscard]] Letters given_letters() const;
  [[nodiscard]] std::vector<std::string> formulas() const;
  [[nodiscard]] std::string name(const Letters& letters) const;
  /// Returns the member's one game, or with `all_embeddings` each of its games.
  [[nodiscard]] std::vector<Loaded> member(const Letters& letters,
                                           const LoadOptions& options) const;

  /// The board as it is written, with its cells. These two are what family_member() needs.
  [[nodiscard]] Loaded base(const LoadOptions& options) const;
  [[nodiscard]] std::vector<EdgeLength> lengths(const Board& base, const Letters& letters) const;

 private:
  void require_all_letters(const Letters& letters) const;

  RawBoard raw_;
  std::string place_;
  std::string values_;
};

/// Lengthens the base, and then adds the rogue edges and the folds that the options ask for.
Position family_member(const Position& base, std::span<const EdgeLength> lengths, std::string name,
                       const LoadOptions& options);

}  // namespace cycles::detail
