// The commands that go from a verdict to understanding.
#pragma once

#include "cli/commands.hpp"
#include "cycles/analysis.hpp"
#include "cycles/draw.hpp"

namespace cycles::cli {

struct AnalysisArguments {
  PositionFilter filter;
  std::string pairing;
  bool find_pairing = false;
  bool explain = false;
  DrawOptions draw;
  bool picture_given = false;
  std::optional<unsigned> depth;
  std::string side;
  std::string html;
};

void analyze_command(const Arguments& arguments);
void positions_command(const Arguments& arguments, const AnalysisArguments& asked);
void strategy_command(const Arguments& arguments, const AnalysisArguments& asked);
void verify_strategy_command(const Arguments& arguments);
void draw_command(const Arguments& arguments, const AnalysisArguments& asked, bool tree);
void play_command(const Arguments& arguments, const AnalysisArguments& asked);

}  // namespace cycles::cli
