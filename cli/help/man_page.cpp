#include "cli/help/man_page.hpp"

#include <fmt/format.h>

#include <map>
#include <sstream>

namespace mpisim {
namespace {

constexpr const char* closing_sections = R"(.SH EXIT STATUS
.TP
The program's
Its first non-zero status, or its MPI_Abort code
.TP
2
Bad usage or a bad file
.TP
3
A deadlock, or another MPI error that the simulator found
.TP
128 + signal
A rank crashed, or the job was interrupted
.SH SEE ALSO
The manual and the example programs are in
.I share/doc/mpisim
under the prefix that mpisim is installed in.
)";

/// Text that roff prints as it is, so that a command can be copied from the page.
std::string roff_text(const std::string& text) {
  static const std::map<char, std::string> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                   {'"', "\\(dq"}, {'`', "\\(ga"}, {'~', "\\(ti"},
                                                   {'^', "\\(ha"}};
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    const auto escape = escapes.find(letter);
    result += escape == escapes.end() ? std::string(1, letter) : escape->second;
  }
  return result;
}

/// Blank lines part paragraphs, and indented lines keep their layout.
std::string roff_paragraphs(const std::string& text) {
  std::string result = ".PP\n";
  bool keeps_layout = false;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(' ') != keeps_layout) result += keeps_layout ? ".EE\n" : ".EX\n";
    keeps_layout = line.starts_with(' ');
    result += line.empty() ? ".PP\n" : roff_text(line) + "\n";
  }
  return keeps_layout ? result + ".EE\n" : result;
}

std::string roff_entry(const std::string& term, const std::string& value,
                       const std::string& meaning) {
  const std::string italic = value.empty() ? "" : " \\fI" + roff_text(value) + "\\fR";
  return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff_text(term), italic, roff_text(meaning));
}

std::string roff_synopsis(const CommandHelp& help) {
  return fmt::format("\\fB{}\\fR {}\n", roff_text(help.command), roff_text(help.synopsis));
}

std::string roff_body(const CommandHelp& help) {
  std::string text = roff_paragraphs(help.description);
  if (!help.actions.empty()) text += roff_paragraphs(help.actions_heading + ":");
  for (const ActionHelp& action : help.actions) {
    text += roff_entry(action.name, action.operand, action.summary);
  }
  text += roff_paragraphs("Options:");
  for (const OptionHelp& option : help.options) {
    text += roff_entry(fmt::format("{}", fmt::join(option.names, ", ")), option.value_name,
                       option.summary);
  }
  return text + roff_paragraphs(help.whole_epilogue());
}

}  // namespace

std::string man_page(const CommandHelp& overview, const std::vector<CommandHelp>& commands) {
  std::string page = ".TH MPISIM 1 \"\" \"mpisim " MPISIM_VERSION
                     "\"\n.nh\n.ad l\n"
                     ".SH NAME\nmpisim \\- run MPI programs on a simulated cluster\n";
  page += ".SH SYNOPSIS\n" + roff_synopsis(overview) + ".SH DESCRIPTION\n" + roff_body(overview);
  page += ".SH COMMANDS\n";
  for (const CommandHelp& command : commands) {
    page += ".SS " + command.command + "\n" + roff_synopsis(command) + roff_body(command);
  }
  return page + closing_sections;
}

}  // namespace mpisim
