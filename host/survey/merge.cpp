// Joins shards, which come as JSON output, one or several to a file, or as journals.
#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "survey/journal.hpp"

namespace cycles {
namespace {

using namespace detail;

struct Share {
  std::string label;
  SavedSurvey saved;
};

void read_output(std::istream& in, const std::string& label, std::vector<Share>& shares) {
  const std::size_t before = shares.size();
  SavedSurvey saved;
  std::size_t number = 0;
  for (std::string text; std::getline(in, text);) {
    const std::string place = fmt::format("{}:{}", label, ++number);
    if (trimmed(text).empty()) continue;
    const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
    Json line = Json::parse(text, shallow, false);
    if (!line.is_object() || (!line.contains("survey") && !line.value("item", Json()).is_number()))
      throw InputError(place + ": this is no line of a table's or a census's JSON");
    if (!line.contains("survey")) {
      saved.rows.push_back(std::move(line));
    } else if (const Json& summary = line["survey"]; summary.is_object()) {
      if (summary.at("rows") != saved.rows.size())
        throw InputError(place + ": the shard that ends here has lost or gained rows");
      saved.job = summary.at("job");
      saved.ending = {
          {summary.at("shard").at(0), summary.at("shard").at(1)}, summary.at("inputs"), {}};
      add_totals(saved.ending.totals, summary.at("totals"));
      shares.push_back({place, std::exchange(saved, {})});
    }
  }
  if (!saved.rows.empty() || shares.size() == before)
    throw InputError(label + ": this is not a finished shard; it has no last line");
}

void read_stream(std::istream& in, const std::string& label, std::vector<Share>& shares) {
  if (in.peek() != kJournalTag[0]) return read_output(in, label, shares);
  shares.push_back({label, read_journal(in, label)});
  if (!shares.back().saved.finished)
    throw InputError(label + " is not finished, or is damaged; run its command again");
}

void read_path(const fs::path& path, std::vector<Share>& shares) {
  const std::string label = printable(path.string());
  if (path == "-") return read_stream(std::cin, "standard input", shares);
  if (!fs::is_directory(path)) {
    std::ifstream in(path, std::ios::binary);
    if (!in) throw InputError(label + ": " + std::generic_category().message(errno));
    return read_stream(in, label, shares);
  }
  std::vector<fs::path> journals;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (entry.path().extension() == kJournalEnding) journals.push_back(entry.path());
  }
  if (journals.empty()) throw InputError(label + " is no workdir of a table or a census");
  std::ranges::sort(journals);
  for (const fs::path& journal : journals) read_path(journal, shares);
}

void require_all_once(const std::vector<Share>& shares) {
  const Share& first = shares.front();
  const u64 count = first.saved.ending.shard.count;
  std::map<u64, const Share*> seen;
  for (const Share& share : shares) {
    const Ending& ending = share.saved.ending;
    // A search that ends at its first hit has not read all its input.
    const bool same_inputs =
        share.saved.job.value("first", false) || ending.inputs == first.saved.ending.inputs;
    if (share.saved.job != first.saved.job || !same_inputs || ending.shard.count != count ||
        ending.shard.index >= count)
      throw InputError(
          fmt::format("{} and {} are not shards of one survey", first.label, share.label));
    if (!seen.emplace(ending.shard.index, &share).second) {
      throw InputError(fmt::format("shard {}/{} is repeated, in {} and {}", ending.shard.index,
                                   count, seen[ending.shard.index]->label, share.label));
    }
  }
  u64 missing = 0;
  while (seen.contains(missing)) ++missing;
  if (missing == count) return;
  const u64 more = count - seen.size() - 1;
  throw InputError(fmt::format("shard {}/{}{} is missing{}", missing, count,
                               missing == 0 ? fmt::format(" (or {0}/{0})", count) : "",
                               more == 0 ? "" : fmt::format(", and {} more", more)));
}

SurveyResult join(std::vector<Share>& shares, const SurveyOptions& options) {
  require_all_once(shares);
  Ending all{{}, shares[0].saved.ending.inputs, {}};
  std::vector<Json> rows;
  for (Share& share : shares) {
    std::ranges::move(share.saved.rows, std::back_inserter(rows));
    for (const auto& [edges, sum] : share.saved.ending.totals) all.totals[edges] += sum;
  }
  std::ranges::stable_sort(rows, {}, [](const Json& row) { return row.at("item").get<u64>(); });
  SurveyOutput output(shares[0].saved.job, options);
  for (const Json& row : rows) output.add(row);
  return output.finish(all);
}

}  // namespace

SurveyResult merge_shards(const std::vector<std::string>& paths, const SurveyOptions& options) {
  if (paths.empty()) throw InputError("there are no shards to merge");
  std::string reading;
  try {
    std::vector<Share> shares;
    for (const std::string& path : paths) {
      reading = printable(path);
      read_path(path, shares);
    }
    reading = "a shard";
    return join(shares, options);
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("{} is not as cycles wrote it: {}", reading, printable(error.what())));
  }
}

}  // namespace cycles
