// `strategy`, and `verify` for the files that say why a player wins.
#pragma once

#include "cli/commands.hpp"
#include "cycles/rule_list.hpp"

namespace cycles::cli {

struct StrategyArguments {
  std::string pairing;
  bool find_pairing = false;
  bool find_rules = false;
  bool explain = false;
  RuleSearch search;
};

void strategy_command(const Arguments& arguments, const StrategyArguments& asked);

/// A table of replies, a list of rules, or a proof by symmetry. `board` may name the board of a
/// list.
void verify_file_command(const Arguments& arguments, const std::string& board);

}  // namespace cycles::cli
