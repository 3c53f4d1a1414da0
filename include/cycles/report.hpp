// Results as text for people and as one line of JSON for programs. docs/cli.md lists the keys.
#pragma once

#include <span>
#include <string>

#include "cycles/gadget.hpp"
#include "cycles/predict.hpp"
#include "cycles/solve.hpp"
#include "cycles/store.hpp"
#include "cycles/theorem.hpp"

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

std::string gadget_text(const Gadget& gadget, const GadgetValue& value);
std::string gadget_json(const Gadget& gadget, const GadgetValue& value);
std::string comparison_text(const Gadget& one, const Gadget& other, const GadgetComparison& found);
std::string comparison_json(const Gadget& one, const Gadget& other, const GadgetComparison& found);
std::string heaps_text(std::span<const HeapGadget> heaps);
std::string heaps_json(std::span<const HeapGadget> heaps);

std::string theorem_text(const Theorem& theorem);
/// It uses the environments `theorem` and `proof`, as amsthm has them.
std::string theorem_latex(const Theorem& theorem);
std::string theorem_json(const Theorem& theorem, bool was_verified = false);

}  // namespace cycles
