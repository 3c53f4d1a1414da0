// The list of games, from which each back end makes its passes and the command finds a name.
#pragma once

#include "games/crossing.hpp"
#include "games/hackenbush.hpp"
#include "games/kayles.hpp"
#include "games/nim.hpp"
#include "games/notakto.hpp"
#include "games/roads.hpp"

/// The rules, and the name NAME of a function solve_NAME.
#define CYCLES_FOR_EACH_GAME(MACRO) \
  MACRO(Nim, nim)                   \
  MACRO(Notakto, notakto)           \
  MACRO(Hackenbush, hackenbush)     \
  MACRO(Roads, roads)               \
  MACRO(Crossing, crossing)         \
  MACRO(Kayles, kayles)

#define CYCLES_GAME_PASSES(Rules, name) \
  template LevelMethod<games::Rules::Key> sum_passes(const games::Match<games::Rules>&, Context&);
