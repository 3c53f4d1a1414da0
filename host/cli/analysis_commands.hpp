// The commands that go from a verdict to understanding.
#pragma once

#include "cli/commands.hpp"
#include "cycles/analysis.hpp"
#include "cycles/draw.hpp"

namespace cycles::cli {

struct AnalysisArguments {
  PositionFilter filter;
  DrawOptions draw;
  bool proof = false;
  bool picture_given = false;
  std::optional<unsigned> depth;
  std::string side;
  std::string html;
  std::string follow;
};

void analyze_command(const Arguments& arguments);
void positions_command(const Arguments& arguments, const AnalysisArguments& asked);
void draw_command(const Arguments& arguments, const AnalysisArguments& asked, bool tree);
void play_command(const Arguments& arguments, const AnalysisArguments& asked);

}  // namespace cycles::cli
