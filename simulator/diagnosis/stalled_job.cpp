#include "simulator/diagnosis/stalled_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mpisim {
namespace {

constexpr std::size_t most_places = 12;
constexpr std::size_t most_variants = 4;
constexpr std::size_t examples_of_many = 2;

/// Those that wait at one line of the program.
using Company = std::vector<const StalledRank*>;

std::vector<Company> companies_of(const std::vector<StalledRank>& ranks,
                                  const CodeLocator& locate) {
  std::vector<Company> companies;
  std::map<std::tuple<int, std::string, CodePlace>, std::size_t> numbers;
  for (const StalledRank& rank : ranks) {
    if (rank.state == StalledRank::State::exited) continue;
    const InvolvedCall& call = rank.stall.call;
    const auto [number, is_new] = numbers.try_emplace(
        {rank.name.world, call.name, locate(rank.id, call.caller)}, companies.size());
    if (is_new) companies.emplace_back();
    companies[number->second].push_back(&rank);
  }
  return companies;
}

/// Splits a company by what its ranks wait for. Gives up once there are too many kinds.
std::vector<Company> variants_of(const Company& company) {
  std::vector<Company> variants;
  for (const StalledRank* rank : company) {
    const auto alike = std::ranges::find_if(variants, [&](const Company& variant) {
      return variant.front()->stall.details == rank->stall.details;
    });
    (alike != variants.end() ? *alike : variants.emplace_back()).push_back(rank);
    if (variants.size() > most_variants) break;
  }
  return variants;
}

std::string state_of(const StalledRank& rank) {
  if (rank.state == StalledRank::State::exited_without_mpi)
    return "exited without calling MPI_Init";
  return (rank.state == StalledRank::State::polling ? "polling with " : "blocked in ") +
         rank.stall.call.name;
}

Party party_of(const Company& company, const CodeLocator& locate) {
  const StalledRank& first = *company.front();
  Party party{{first.name.world}, first.stall.call.name, state_of(first)};
  for (const StalledRank* rank : company) party.ranks.add(rank->name.rank);
  party.ranks.sort();
  if (first.stall.call.caller != 0) {
    party.frames = {Frame::of_call(locate(first.id, first.stall.call.caller))};
  }
  std::uintptr_t former = 0;
  for (const Need& need : first.stall.needs) {
    const std::uintptr_t caller = need.started_by.caller;
    if (caller == 0 || caller == former) continue;
    party.origins.push_back({need.started_by.name, Frame::of_call(locate(first.id, caller))});
    former = caller;
  }
  return party;
}

void add_company(FindingEntry& entry, const Company& company, const CodeLocator& locate) {
  const std::vector<Company> variants = variants_of(company);
  if (variants.size() <= most_variants) {
    for (const Company& variant : variants) {
      const std::string& details = variant.front()->stall.details;
      entry.parties.push_back(party_of(variant, locate));
      if (!details.empty()) entry.parties.back().state += " " + details;
    }
    return;
  }
  Party& party = entry.parties.emplace_back(party_of(company, locate));
  for (std::size_t index = 0; index < examples_of_many; ++index) {
    const StalledRank& example = *variants[index].front();
    party.notes.push_back(fmt::format("{}: {}", example.name.text(), example.stall.details));
  }
  party.notes.emplace_back("and so on");
}

}  // namespace

void add_parties(FindingEntry& entry, const std::vector<StalledRank>& ranks, RankId culprit,
                 const CodeLocator& locate) {
  std::size_t places = 0;
  std::size_t left_out = 0;
  for (const Company& company : companies_of(ranks, locate)) {
    const bool has_culprit = std::ranges::count(company, culprit, &StalledRank::id) > 0;
    if (++places <= most_places || has_culprit) {
      add_company(entry, company, locate);
    } else {
      left_out += company.size();
    }
  }
  if (left_out > 0) entry.remarks.push_back(fmt::format("and {} more at other places", left_out));
}

}  // namespace mpisim
