// The classes of the inner half, found by listing all its states. Their numbers fix the bits of a
// stored block, so the order in which they are found must never change.
#pragma once

#include <map>

#include "methods/listed/half.hpp"

namespace cycles::detail {

class InnerClasses {
 public:
  struct Class {
    u64 state;  ///< One of its members.
    Contact contact;
    u32 height;                    ///< The longest play from it.
    std::vector<ClassId> options;  ///< Sorted. Each has a lower number than this class.
  };

  InnerClasses(const Half<u64>& half, const ListedLayout& layout, Rules played);

  [[nodiscard]] ClassId image(ClassId of, u32 element) const {
    return images_[of * order_ + element];
  }
  /// kIllegal if play does not reach the state.
  [[nodiscard]] ClassId class_of(Half<u64>::Reduced state) const;

  std::vector<Class> classes;

 private:
  struct Level {
    std::vector<u64> states;
    std::vector<ClassId> classes;
  };

  [[nodiscard]] std::vector<u64> signature(const Class& of) const;
  [[nodiscard]] ClassId find_simpler(const Class& probe) const;
  ClassId add_with_images(const Class& probe);

  const Half<u64>& half_;
  bool merge_;
  bool misere_;
  u64 order_;
  std::vector<u8> products_;
  std::vector<u32> inverses_;
  std::vector<Level> levels_;
  std::vector<ClassId> images_;
  std::map<std::vector<u64>, ClassId> by_signature_;
};

}  // namespace cycles::detail
