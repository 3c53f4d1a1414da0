// Results as text for people and as one line of JSON for programs. docs/cli.md lists the keys.
#pragma once

#include <string>

#include "cycles/predict.hpp"
#include "cycles/solve.hpp"
#include "cycles/store.hpp"

namespace cycles {

/// The lines with which each report on a position begins.
std::string position_text(const Position& position);

/// With `details`, each run's plan, times and digests follow.
std::string result_text(const Position& position, const Result& result, bool details = false);
/// The two parts of that text. The first has the winner and the winning moves, and needs no more.
std::string winner_text(const Position& position, const Result& result);
std::string nimber_text(const Position& position, const Result& result, bool details = false);
std::string result_json(const Position& position, const Result& result, bool details = false);

std::string info_text(const Position& position, const Forecast& forecast);
std::string info_json(const Position& position, const Forecast& forecast);

std::string store_check_text(const StoreCheck& check);
std::string store_check_json(const StoreCheck& check);

}  // namespace cycles
