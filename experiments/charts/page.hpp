#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Reports for people. Every std::string here is plain text, and may be the user's.
namespace mpisim::charts {

/// Values are given in these base units. Ticks and tooltips choose a fitting multiple.
enum class Unit { none, bytes, seconds, bytes_per_second, fraction };
enum class Scale { linear, logarithmic };

struct Axis {
  std::string title;
  Unit unit = Unit::none;
  Scale scale = Scale::linear;
  /// If there are any, a sample's x is an index into these.
  std::vector<std::string> categories;
};

struct Range {
  double low = 0;
  double high = 0;
};

/// One that an axis cannot show, such as zero on a logarithmic scale, is left out.
struct Sample {
  double x = 0;
  double y = 0;
  std::optional<Range> range;  ///< Of y, drawn as whiskers.
};

/// A guide is a thin grey line that is no result, such as ideal scaling. Bars need categories.
enum class Style { line, dashed_line, dots, bars, guide };

struct Series {
  std::string name;
  std::vector<Sample> samples;
  Style style = Style::line;
  /// Series with the same key have the same colour all over the page. Empty: the name.
  std::string colour_key;
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::string subtitle;
};

struct Table {
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};

/// A number that stands out, such as the length of a run.
struct KeyFigure {
  std::string name;
  std::string text;
  double value = 0;  ///< Exact, for scripts that read the page.
};

/// A figure that the page's own script draws. Its data and texts are hidden inside it.
struct View {
  std::string id;
  std::string kind;  ///< Tells the script how to draw it.
  std::string title;
  std::string subtitle;
  bool is_wide = false;
  std::string numbers;             ///< JSON without any of the user's text.
  std::vector<std::string> texts;  ///< To which `numbers` refers by index.
};

enum class Tone { plain, warning, error };

/// One HTML page that needs no other file and no network. Parts appear in the order of the calls,
/// and charts that follow each other stand side by side.
class Page {
 public:
  explicit Page(std::string title);

  void add_heading(const std::string& text);
  void add_paragraph(const std::string& text);
  /// The page's conclusions, in larger type. The first is the main one.
  void add_statements(const std::vector<std::string>& sentences);
  void add_key_figures(const std::vector<KeyFigure>& figures);
  /// Text in which blanks and line breaks matter, such as a command.
  void add_listing(const std::string& text, Tone tone = Tone::plain);
  /// A listing that shows only its `summary` until that is clicked.
  void add_folded_listing(const std::string& summary, const std::string& text);
  void add_table(const Table& table);
  void add_chart(const Chart& chart);
  void add_view(const View& view);
  /// The CSS and JavaScript of the views. They are ours, and enter the page as they are.
  void add_code(std::string_view style, std::string_view script);

  std::string html() const;

 private:
  std::string title_;
  std::string body_;
  std::string style_;
  std::string script_;
};

}  // namespace mpisim::charts
