#include "survey/journal.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/hash_bytes.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

constexpr unsigned kVersion = 1;

std::string sealed(std::string_view json, unsigned version) {
  return fmt::format("{}{} {:016x} {}", kJournalTag, version,
                     hash_bytes(std::as_bytes(std::span(json)), version), json);
}

}  // namespace

SavedSurvey read_journal(std::istream& in, const std::string& label) {
  SavedSurvey saved;
  for (std::string line; std::getline(in, line) && !in.eof() && line.starts_with(kJournalTag);) {
    const std::string_view text =
        std::string_view(line).substr(std::min(line.find('{'), line.size()));
    const auto version =
        static_cast<unsigned>(std::strtoul(&line[kJournalTag.size()], nullptr, 10));
    if (line != sealed(text, version)) break;
    if (version > kVersion) throw InputError(label + " was written by a newer version of cycles");
    const Json step = Json::parse(text);
    if (saved.whole_bytes == 0) {
      saved.job = step.at("job");
      saved.ending.shard = {step.at("shard").at(0), step.at("shard").at(1)};
    } else {
      saved.items = step.at("items");
      saved.ending.inputs = step.at("inputs");
      saved.rows.insert(saved.rows.end(), step.at("rows").begin(), step.at("rows").end());
      add_totals(saved.ending.totals, step.at("totals"));
      saved.finished = step.contains("finished");
    }
    saved.whole_bytes += line.size() + 1;
  }
  return saved;
}

Journal::Journal(const Json& job, Shard shard, const Options& options) {
  const fs::path workdir = options.workdir;
  const fs::path path =
      workdir / fmt::format("shard-{}-of-{}{}", shard.index, shard.count, kJournalEnding);
  label_ = printable(path.string());
  file_.emplace(locked_file(path, options.on_note));
  std::ifstream in(path, std::ios::binary);
  saved = read_journal(in, label_);
  end_ = saved.whole_bytes;
  if (end_ > 0 && saved.job != job)
    throw InputError(label_ + message(" holds the work of another survey; give another `workdir`"));
  fs::resize_file(path, end_);
  if (end_ > 0) return;
  append({{"job", job}, {"shard", {shard.index, shard.count}}});
  sync_folder(workdir);
}

void Journal::append(const Json& step) {
  const std::string line =
      sealed(step.dump(-1, ' ', false, Json::error_handler_t::replace), kVersion) + '\n';
  file_->write(end_, std::as_bytes(std::span(line)));
  end_ += line.size();
  if (since_sync_.seconds() >= 1) sync();
}

void Journal::sync() {
  file_->sync();
  since_sync_.lap();
}

void Journal::close() {
  file_->sync();
  file_->close();
}

}  // namespace cycles::detail
