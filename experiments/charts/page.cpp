#include "experiments/charts/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace mpisim::charts {
namespace {

constexpr const char* common_script{
#include "embedded/charts.js.inc"
};
constexpr const char* common_style{
#include "embedded/charts.css.inc"
};

constexpr const char* page_layout = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}</main>
<script>{script}</script>
</body>
</html>
)";

/// The one way by which text enters the page. The script reads a chart's text from the document
/// too, so none is ever part of a script.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '&' || letter == '<' || letter == '>' || letter == '"' || letter == '\'') {
      result += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      result += letter;
    }
  }
  return result;
}

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string list_items(const std::vector<std::string>& texts) {
  std::string items;
  for (const std::string& text : texts) items += element("li", text);
  return items;
}

std::string caption(const std::string& title, const std::string& subtitle) {
  return fmt::format("<figcaption>{}{}</figcaption>\n", escaped(title),
                     subtitle.empty() ? "" : ' ' + element("small", subtitle));
}

bool can_show(const Axis& axis, double value) {
  return std::isfinite(value) && (axis.scale == Scale::linear || value > 0);
}

std::string axis_markup(std::string_view role, const Axis& axis) {
  constexpr const char* units[] = {"none", "bytes", "seconds", "rate", "fraction"};
  return fmt::format(R"(<ol class="{}" data-title="{}" data-unit="{}" data-scale="{}">{}</ol>)",
                     role, escaped(axis.title), units[static_cast<int>(axis.unit)],
                     axis.scale == Scale::linear ? "linear" : "logarithmic",
                     list_items(axis.categories));
}

std::string series_markup(const Series& series, const Chart& chart) {
  constexpr const char* styles[] = {"line", "dashed", "dots", "bars", "guide"};
  std::string samples;
  for (const auto& [x, y, range] : series.samples) {
    if (!can_show(chart.x, x) || !can_show(chart.y, y)) continue;
    const bool has_range = range && can_show(chart.y, range->low) && can_show(chart.y, range->high);
    samples += fmt::format("{}[{},{}{}]", samples.empty() ? "" : ",", x, y,
                           has_range ? fmt::format(",{},{}", range->low, range->high) : "");
  }
  return fmt::format(R"(<data value="[{}]" data-style="{}" data-colour="{}">{}</data>)", samples,
                     styles[static_cast<int>(series.style)],
                     escaped(series.colour_key.empty() ? series.name : series.colour_key),
                     escaped(series.name));
}

bool is_numeric_column(const Table& table, std::size_t column) {
  return std::ranges::all_of(table.rows, [column](const std::vector<std::string>& row) {
    return column >= row.size() || row[column].empty() ||
           row[column].find_first_of("+-0123456789") == 0;
  });
}

}  // namespace

Page::Page(std::string title)
    : title_(std::move(title)), style_(common_style), script_(common_script) {}

void Page::add_heading(const std::string& text) { body_ += element("h2", text) + '\n'; }

void Page::add_paragraph(const std::string& text) { body_ += element("p", text) + '\n'; }

void Page::add_statements(const std::vector<std::string>& sentences) {
  body_ += "<ul class=\"statements\">" + list_items(sentences) + "</ul>\n";
}

void Page::add_key_figures(const std::vector<KeyFigure>& figures) {
  body_ += "<dl class=\"key-figures\">";
  for (const auto& [name, text, value] : figures) {
    body_ += fmt::format(R"(<div>{}<dd><data value="{}">{}</data></dd></div>)", element("dt", name),
                         value, escaped(text));
  }
  body_ += "</dl>\n";
}

void Page::add_listing(const std::string& text, Tone tone) {
  constexpr const char* tones[] = {"plain", "warning", "error"};
  body_ +=
      fmt::format("<pre class=\"{}\">{}</pre>\n", tones[static_cast<int>(tone)], escaped(text));
}

void Page::add_folded_listing(const std::string& summary, const std::string& text) {
  body_ += "<details>" + element("summary", summary) + element("pre", text) + "</details>\n";
}

void Page::add_table(const Table& table) {
  std::vector<bool> is_numeric(table.headings.size());
  for (std::size_t column = 0; column < is_numeric.size(); ++column) {
    is_numeric[column] = is_numeric_column(table, column);
  }
  const auto add_row = [&](std::string_view tag, const std::vector<std::string>& cells) {
    body_ += "<tr>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      body_ +=
          fmt::format("<{0}{1}>{2}</{0}>", tag, is_numeric.at(column) ? R"( class="number")" : "",
                      escaped(cells[column]));
    }
    body_ += "</tr>\n";
  };
  body_ += "<div class=\"table\"><table><thead>";
  add_row("th", table.headings);
  body_ += "</thead><tbody>\n";
  for (const std::vector<std::string>& row : table.rows) add_row("td", row);
  body_ += "</tbody></table></div>\n";
}

void Page::add_chart(const Chart& chart) {
  body_ += "<figure class=\"chart\">" + caption(chart.title, chart.subtitle) + "<div hidden>";
  body_ += axis_markup("x", chart.x) + axis_markup("y", chart.y) + '\n';
  for (const Series& series : chart.series) body_ += series_markup(series, chart) + '\n';
  body_ += fmt::format(R"(</div><div class="plot"><canvas role="img" aria-label="{}">)",
                       escaped(chart.title));
  body_ += "</canvas></div></figure>\n";
}

void Page::add_view(const View& view) {
  body_ += fmt::format(R"(<figure id="{}" class="view{}" data-kind="{}">{})", escaped(view.id),
                       view.is_wide ? " wide" : "", escaped(view.kind),
                       caption(view.title, view.subtitle));
  body_ += fmt::format("<div hidden><data value=\"{}\"></data><ol>{}</ol></div></figure>\n",
                       escaped(view.numbers), list_items(view.texts));
}

void Page::add_code(std::string_view style, std::string_view script) {
  style_ += style;
  script_ += script;
}

std::string Page::html() const {
  return fmt::format(page_layout, fmt::arg("title", escaped(title_)), fmt::arg("body", body_),
                     fmt::arg("style", style_), fmt::arg("script", script_));
}

}  // namespace mpisim::charts
