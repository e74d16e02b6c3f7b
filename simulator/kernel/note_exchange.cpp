#include "simulator/kernel/note_exchange.hpp"

#include <utility>

namespace mpisim {

std::vector<std::string> NoteExchange::take(RankId by) { return std::exchange(inboxes_[by], {}); }

std::vector<std::string> NoteExchange::meet(const Meeting& meeting, const std::string& note) {
  const std::tuple key(meeting.context, meeting.first_member, meeting.number);
  auto& [parties_come, notes] = meetings_[key];
  std::vector<std::string> given;
  if (!notes.empty()) given.push_back(notes.front());
  if (notes.empty() || meeting.keeps_all_notes) notes.push_back(note);
  if (++parties_come < meeting.parties) return given;
  if (meeting.keeps_all_notes) given = std::move(notes);
  meetings_.erase(key);
  return given;
}

}  // namespace mpisim
