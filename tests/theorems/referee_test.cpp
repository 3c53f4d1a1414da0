// The referee accepts stored certificates, and refuses those that are spoilt in seeded ways.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cycles/theorem.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"

namespace cycles::test {
namespace {

using Certificate = nlohmann::ordered_json;

Certificate stored(const std::string& name) {
  return Certificate::parse(read_file(data_folder() / "certificates-form-1" / name));
}

std::string verdict_on(const Certificate& certificate) {
  return error_of<std::runtime_error>([&] { verify_theorem(certificate.dump()); });
}

Certificate& one_of(Rng& rng, Certificate& list) { return list.at(rng.below(list.size())); }

/// The strategy that some case rests on.
Certificate& used_strategy(Rng& rng, Certificate& certificate) {
  return certificate["strategies"].at(
      one_of(rng, certificate["cases"])["strategy"].get<unsigned>());
}

template <class Spoil>
void expect_refusals(const std::string& name, const std::string& reason, Spoil spoil) {
  const Certificate sound = stored(name);
  for (unsigned seed = 0; seed < thinned(24); ++seed) {
    Rng rng(seed);
    Certificate spoilt = sound;
    spoil(rng, spoilt);
    EXPECT_THAT(verdict_on(spoilt), HasSubstr(reason)) << "seed " << seed;
  }
}

TEST(AStoredCertificate, StillVerifies) {
  const Theorem leg = verify_theorem(stored("leg.json").dump());
  EXPECT_THAT(leg.nimbers.value().nimbers, ElementsAre(2, 0, 1, 3, 2, 2, 1, 2, 2, 3));
  const Theorem theta = verify_theorem(stored("theta.json").dump(2));
  EXPECT_TRUE(theta.proved);
  EXPECT_EQ(theta.keeps_parity, true);
}

TEST(ASpoiltStrategy, FailsWithoutAReply) {
  expect_refusals("theta.json", "the proof fails", [](Rng& rng, Certificate& spoilt) {
    Certificate& replies = used_strategy(rng, spoilt)["replies"];
    replies.erase(rng.below(replies.size()));
  });
}

TEST(ASpoiltStrategy, FailsWithoutAState) {
  expect_refusals("theta.json", "the proof fails", [](Rng& rng, Certificate& spoilt) {
    Certificate& lost = used_strategy(rng, spoilt)["lost"];
    lost.erase(rng.below(lost.size()));
  });
}

TEST(ASpoiltStrategy, FailsIfAWonStateIsCalledLostOrALostOneWon) {
  expect_refusals("theta.json", "has no reply", [](Rng& rng, Certificate& spoilt) {
    Certificate& strategy = used_strategy(rng, spoilt);
    strategy["lost"].push_back(one_of(rng, strategy["replies"])[0]);
  });
  expect_refusals("theta.json", "the reply", [](Rng& rng, Certificate& spoilt) {
    Certificate& strategy = used_strategy(rng, spoilt);
    Certificate entry = one_of(rng, strategy["replies"]);
    entry[0] = one_of(rng, strategy["lost"]);
    strategy["replies"].push_back(entry);
  });
}

TEST(ASpoiltStrategy, FailsIfAReplyIsOffItsRow) {
  expect_refusals("theta.json", "the reply", [](Rng& rng, Certificate& spoilt) {
    Certificate& reply = one_of(rng, used_strategy(rng, spoilt)["replies"])[1];
    reply = {rng.one_in(2) ? "near" : "far", reply[1], 40, reply[3]};
  });
}

TEST(ASpoiltTheorem, FailsWithTheOtherWinner) {
  expect_refusals("theta.json", "nothing in it wins", [](Rng& rng, Certificate& spoilt) {
    Certificate& winner = one_of(rng, spoilt["cases"])["winner"];
    winner = winner == "first" ? "second" : "first";
  });
}

TEST(ASpoiltTheorem, FailsWithACaseMissingOrNarrowed) {
  expect_refusals("theta.json", "no case has", [](Rng& rng, Certificate& spoilt) {
    spoilt["cases"].erase(rng.below(spoilt["cases"].size()));
  });
  expect_refusals("theta.json", "the proof fails", [](Rng& rng, Certificate& spoilt) {
    Certificate& length = one_of(rng, spoilt["cases"])["letters"]["n"];
    length = fmt::format("{}+", std::stoi(length.get<std::string>()) + 2);
  });
}

TEST(ASpoiltTheorem, FailsUnderTheNameOfAnotherFamily) {
  for (const auto& [name, family] : {std::pair{"theta.json", "theta:1,2,n"},
                                     {"theta.json", "theta:2,3,n"},
                                     {"leg.json", "lollipop:5,n"}}) {
    Certificate spoilt = stored(name);
    spoilt["family"] = family;
    EXPECT_THAT(verdict_on(spoilt), HasSubstr("not about the boards")) << family;
  }
}

TEST(ASpoiltTheorem, CannotPassOverItsSmallBoards) {
  // The same polygon as two paths, of n - 3 and 3. With n = 3 that would be no board at all.
  Options options;
  options.winner_only = true;
  Certificate spoilt = Certificate::parse(prove({"cycle:n"}, options).certificate);
  spoilt.update(
      Certificate::parse(R"({"names": ["a", "b"], "free": [false, false], "cells": [[1, 2]],
    "threads": [{"ends": [0, 1], "letter": "n", "plus": -3}, {"ends": [1, 0], "letter": "", "plus": 3}]})"));
  EXPECT_THAT(verdict_on(spoilt), HasSubstr("path 1 is too short"));
}

TEST(ASpoiltTheorem, FailsIfItsStatementIsAboutOtherBoardsThanItsProof) {
  for (const auto& [keys, reason] : std::map<std::string, std::string>{
           {R"({"least": {"n": 2}})", "that the theorem is not about"},
           {R"({"family": "mine", "slots": ["n"], "by_twos": "n"})",
            "that the theorem is not about"},
           {R"({"family": "mine", "slots": ["n+1"]})", "not about the boards"},
           {R"({"family": "mine", "slots": ["n"], "names": ["u", "u"]})", "two vertices"},
           {R"({"names": ["p", "q"]})", "not about the boards"}}) {
    Certificate spoilt = stored("theta.json");
    spoilt.update(Certificate::parse(keys));
    EXPECT_THAT(verdict_on(spoilt), HasSubstr(reason)) << keys;
  }
  Certificate leg = stored("leg.json");
  leg.update({{"family", "mine"}, {"slots", {"n"}}, {"names", {"a free vertex c", "leaf"}}});
  EXPECT_THAT(verify_theorem(leg.dump()).frame, HasSubstr(R"(from "a free vertex c" to)"));
}

TEST(ASpoiltLeg, FailsWithAnotherNimberOrPeriod) {
  const auto any_sequence = [](Rng& rng, Certificate& spoilt) -> Certificate& {
    if (rng.one_in(4)) return spoilt;
    return one_of(rng, spoilt["classes"])[std::array{"out", "in", "whole"}.at(rng.below(3))];
  };
  expect_refusals("leg.json", "the proof fails", [&](Rng& rng, Certificate& spoilt) {
    Certificate& nimber = one_of(rng, any_sequence(rng, spoilt)["nimbers"]);
    nimber = nimber.is_null() ? 0 : nimber.get<unsigned>() ^ (1 + rng.below(3));
  });
  // The values are true as far as they go, so only the lengths beyond them show the fault.
  expect_refusals("leg.json", "the proof fails", [&](Rng& rng, Certificate& spoilt) {
    Certificate& sequence = any_sequence(rng, spoilt);
    if (sequence["period"] == 1 || rng.one_in(2)) {
      sequence["adds"] = sequence["adds"] == 0 ? sequence["period"] : Certificate(0);
    } else {
      sequence["period"] = sequence["period"].get<int>() - 1;
      sequence["adds"] = 0;
      sequence["nimbers"].erase(sequence["nimbers"].size() - 1);
    }
  });
}

TEST(ASpoiltLeg, FailsWithTheClassesOfAnotherBody) {
  Certificate spoilt = stored("leg.json");
  spoilt.update({{"family", "mine.board"}, {"slots", {"n"}}});
  EXPECT_THAT(verify_theorem(spoilt.dump()).frame, HasSubstr("a cell of path"));
  spoilt["cells"] = Certificate::array();
  EXPECT_THAT(verdict_on(spoilt), HasSubstr("not those of the body"));
}

/// Every value in a certificate, and in the first few items of each list.
void gather(Certificate& json, std::vector<Certificate*>& values) {
  values.push_back(&json);
  std::size_t count = 0;
  for (Certificate& item : json) {
    if (json.is_structured() && (json.is_object() || ++count <= 3)) gather(item, values);
  }
}

TEST(ADamagedCertificate, IsRefusedOrProvesNothingNew) {
  const std::vector<Certificate> junk{nullptr,
                                      -1,
                                      0,
                                      1,
                                      7,
                                      199,
                                      1e30,
                                      "",
                                      "n",
                                      "3+",
                                      "w9:3",
                                      Certificate::array(),
                                      Certificate::object()};
  for (const char* const name : {"leg.json", "theta.json"}) {
    const Certificate sound = stored(name);
    const Theorem truth = verify_theorem(sound.dump());
    for (unsigned seed = 0; seed < thinned(300); ++seed) {
      Rng rng(seed);
      Certificate damaged = sound;
      std::vector<Certificate*> values;
      gather(damaged, values);
      *values[rng.below(values.size())] = junk[rng.below(junk.size())];
      try {
        const Theorem read = verify_theorem(damaged.dump());
        if (!read.frame.empty()) continue;  // It states the other boards that it is now about.
        EXPECT_EQ(read.keeps_parity, truth.keeps_parity) << name << seed;
        for (unsigned n = 8; truth.nimbers && n < 40; ++n)
          EXPECT_EQ(read.nimbers.value().at(n), truth.nimbers->at(n)) << name << seed;
      } catch (const std::runtime_error& error) {
        EXPECT_STRNE(error.what(), "");
      }
    }
  }
}

TEST(TheVerifyCommand, TellsAFailedProofFromAFileThatIsNoCertificate) {
  const TempFolder folder;
  Certificate spoilt = stored("theta.json");
  const std::string whole = spoilt.dump();
  spoilt["cases"].erase(0);
  const Outcome failed = run_cycles("verify " + folder.write("a.json", spoilt.dump()));
  EXPECT_EQ(failed.code, 1);
  EXPECT_THAT(failed.err, HasSubstr("a.json: the proof fails: no case has n = "));
  EXPECT_EQ(failed.out, "");
  const Outcome cut = run_cycles("verify " + folder.write("b.json", whole.substr(0, 400)));
  EXPECT_EQ(cut.code, 2);
  EXPECT_THAT(cut.err, HasSubstr("b.json: "));
}

}  // namespace
}  // namespace cycles::test
