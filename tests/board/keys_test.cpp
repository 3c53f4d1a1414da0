// The widest key against std::bitset and the built-in widths.
#include "base/keys.hpp"

#include <bitset>

#include "base/random.hpp"
#include "methods/parts/sum_game.hpp"
#include "support/support.hpp"

namespace cycles::detail {
namespace {

std::bitset<512> bits_of(const u512& key) {
  std::bitset<512> bits;
  for (unsigned i = 0; i < 512; ++i) bits[i] = (key.words[i / 64] >> (i % 64)) % 2 == 1;
  return bits;
}

TEST(WideKey, ShiftsAndMirrorsAsBitsDo) {
  Random random;
  const auto key = from_words<u512>([&](unsigned) { return random.next(); });
  for (unsigned by = 0; by < 512; ++by) {
    EXPECT_EQ(bits_of(key << by), bits_of(key) << by);
    EXPECT_EQ(bits_of(key >> by), bits_of(key) >> by);
    EXPECT_EQ(bits_of(mirrored(key))[by], bits_of(key)[511 - by]);
  }
  EXPECT_EQ(count_bits(key), bits_of(key).count());
}

TEST(WideKey, CarriesAndComparesAcrossWords) {
  for (unsigned bit = 1; bit < 512; ++bit) {
    const u512 power = u512{1} << bit;
    EXPECT_EQ(count_bits<u512>(power - 1), bit);
    EXPECT_TRUE(power - 1 + 1 == power && power - 1 < power && !(power < power));
    EXPECT_EQ(lowest_index(~(power - 1)), bit);
    EXPECT_EQ(highest_index<u512>(power - 1), bit - 1);
  }
}

TEST(Mex, CountsPastAWord) {
  Mex mex;
  for (unsigned value = 0; value < 256; ++value) {
    EXPECT_EQ(mex.value(), value);
    mex.add(static_cast<Nimber>(value));
  }
  EXPECT_EQ(mex.value(), 256);
}

}  // namespace
}  // namespace cycles::detail
