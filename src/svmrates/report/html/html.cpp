#include "svmrates/report/html/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "svmrates/core/digest.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/html/embedding.hpp"
#include "svmrates/report/html/page_assets.hpp"
#include "svmrates/report/html/page_parts.hpp"

namespace svmrates {
namespace {

bool has_column(const ReadingTable& table, std::string_view heading) {
  return std::ranges::count(table.columns, heading, &ReadingTable::Column::heading) > 0;
}

// Writes a table's entries. In the rate table, the first row of each cell and of each verdict is a link's target.
class EntryWriter {
 public:
  explicit EntryWriter(const ReadingTable& table)
      : judged_(has_column(table, "verdict")), anchored_(judged_ && has_column(table, "cell")) {}

  // On a narrow screen such a table has no columns: each row starts with its verdict, and its entries bear labels.
  [[nodiscard]] bool judged() const { return judged_; }

  std::string entry(const ReadingTable::Column& column, const std::string& text) {
    constexpr std::size_t kLongestUnbrokenEntry = 24;
    const std::string shown = html_text(text);
    if (column.heading == "cell") {
      return fmt::format(R"(<td class="number lead"><a{1} href="#cell-{0}">{0}</a></td>)", shown,
                         id_once("row-" + shown));
    }
    if (column.heading == "verdict") {
      const std::string id = id_once(verdict_anchor(shown));
      return fmt::format(R"(<td class="lead"><span class="verdict {0}"{1}>{0}</span></td>)", shown,
                         id.empty() ? "" : fmt::format(R"({} data-verdict="{}")", id, shown));
    }
    if (text.empty()) return "<td></td>";
    const char* css_class = column.numeric                         ? " class=number"
                            : text.size() <= kLongestUnbrokenEntry ? " class=short"
                                                                   : "";
    return fmt::format("<td{}{}>{}</td>", css_class,
                       judged_ ? fmt::format(R"( data-label="{}")", html_text(column.heading)) : "", shown);
  }

 private:
  std::string id_once(const std::string& id) {
    return anchored_ && ids_.insert(id).second ? fmt::format(R"( id="{}")", id) : "";
  }

  bool judged_;
  bool anchored_;
  std::set<std::string> ids_;
};

// The page's script gives the link its address, so that the page holds each drawing once.
std::string captioned(const Figure& figure, const std::string& picture) {
  return fmt::format(
      "<figure>{0}<figcaption>{1} <a download=\"{2}.svg\" hidden>Download SVG</a> <i>figures/{2}.pdf</i></figcaption>"
      "</figure>\n",
      picture, html_text(figure.caption), html_text(figure.name));
}

}  // namespace

std::string verdict_anchor(const std::string& verdict) { return "verdict-" + (verdict == "n/a" ? "none" : verdict); }

std::string html_element(std::string_view tag, std::string_view text, std::string_view css_class) {
  if (text.empty()) return "";
  return fmt::format("<{0}{1}>{2}</{0}>", tag, css_class.empty() ? "" : fmt::format(" class=\"{}\"", css_class),
                     html_text(text));
}

std::string html_list(const std::vector<std::string>& lines) {
  std::string items;
  for (const std::string& line : lines) items += html_element("li", line) + '\n';
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string html_table(const ReadingTable& table) {
  if (table.rows() == 0) return "";
  EntryWriter writer(table);
  std::string html = fmt::format("<div class=\"table{}\"><table>\n<thead><tr>", writer.judged() ? " judged" : "");
  for (const auto& column : table.columns) html += html_element("th", column.heading, column.numeric ? "number" : "");
  html += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows(); ++row) {
    html += "<tr>";
    for (const auto& column : table.columns) html += writer.entry(column, column.entries[row]);
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string html_figures(const std::vector<Figure>& figures) {
  std::string html;
  for (const Figure& figure : figures) {
    const std::string narrow =
        figure.narrow_svg.empty() ? "" : fmt::format(R"( data-narrow="{}")", deflated(compact_svg(figure.narrow_svg)));
    html += captioned(figure, fmt::format(R"(<picture{}><img alt="{}" src="{}"></picture>)", narrow,
                                          html_text(figure.caption), svg_address(compact_svg(figure.svg))));
  }
  return html.empty() ? "" : "<div class=\"figures\">\n" + html + "</div>\n";
}

std::string packed_figures(const std::vector<Figure>& figures) {
  std::string svgs;
  std::string html;
  for (const Figure& figure : figures) {
    svgs += compact_svg(figure.svg) + '\n';
    html += captioned(figure, "");
  }
  return html.empty() ? ""
                      : fmt::format("<div class=\"figures\" data-packed=\"{}\">\n{}</div>\n", deflated(svgs), html);
}

// Only the script that bears the body's digest may run, and no text in the body can know that digest.
std::string html_document(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-{4}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{0}
<style>{1}</style>
</head>
<body>
{2}<script nonce="{4}">{3}</script>
</body>
</html>
)",
                     html_element("title", title), kPageStyle, body, kPageScript, digest(body));
}

}  // namespace svmrates
