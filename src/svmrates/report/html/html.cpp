#include "svmrates/report/html/html.hpp"

#include <fmt/format.h>

#include "svmrates/report/escape.hpp"

namespace svmrates {
namespace {

constexpr std::string_view kPageStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 1640px; margin: 0 auto;
       padding: 8px 20px 60px; overflow-wrap: break-word }
h1 { font-size: 26px; margin: 14px 0 2px } h2 { font-size: 19px; margin: 30px 0 8px } h3 { font-size: 15px; margin: 14px 0 4px }
a { color: #005a8f } nav a { margin-right: 16px } p { margin: 8px 0 } ul { margin: 4px 0; padding-left: 22px }
p, ul, pre { max-width: 1000px }
.table { overflow: auto; max-height: 80vh; width: fit-content; max-width: 100%; margin: 8px 0 }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 9px; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e4 }
th { position: sticky; top: 0; background: #f1f1f1 } tr:hover td { background: #f7f7f7 }
.number { text-align: right } .number, .short { white-space: nowrap }
.verdict { padding: 1px 7px; border-radius: 9px; white-space: nowrap; background: #eee; font-weight: normal }
.tight { background: #bfe8dc } .faster, .consistent { background: #d3e9f8 } .vanishes { background: #f2dde9 }
.slower { background: #f6c9a8; font-weight: bold } .inconclusive { background: #fbebc4 }
.warning { border-left: 4px solid #d55e00; background: #fdf1e7; padding: 7px 12px }
.aside, figcaption { color: #555; font-size: 13px }
details { border-top: 1px solid #ddd; padding: 6px 0 } summary { cursor: pointer } details[open] summary { font-weight: bold }
.figures { display: flex; flex-wrap: wrap; gap: 18px; margin: 12px 0 }
figure { margin: 0; max-width: 100%; break-inside: avoid } figcaption { width: 0; min-width: 100% } img { max-width: 100% }
pre { background: #f4f4f4; padding: 8px 12px; white-space: pre-wrap }
@media print { .table { max-height: none; overflow: visible } nav { display: none } }
)";

// An image of its own can run no script, and its ids cannot clash with another's.
std::string svg_address(const std::string& svg) {
  std::string address = "data:image/svg+xml,";
  for (const char letter : svg) {
    switch (letter) {
      case '%':
        address += "%25";
        break;
      case '#':
        address += "%23";
        break;
      case '&':
        address += "%26";
        break;
      case '"':
        address += "%22";
        break;
      case '\n':
      case '\t':
        address += ' ';
        break;
      default:
        address += letter;
    }
  }
  return address;
}

std::string verdict_class(std::string_view verdict) { return "verdict " + html_text(verdict); }

std::string html_entry(const ReadingTable::Column& column, const std::string& entry) {
  constexpr std::size_t kLongestUnbrokenEntry = 24;
  if (column.heading == "cell")
    return fmt::format(R"(<td class="number"><a href="#cell-{0}">{0}</a></td>)", html_text(entry));
  if (column.heading == "verdict") return "<td>" + html_element("span", entry, verdict_class(entry)) + "</td>";
  if (entry.empty()) return "<td></td>";
  return html_element("td", entry, column.numeric ? "number" : entry.size() <= kLongestUnbrokenEntry ? "short" : "");
}

}  // namespace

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
  std::string html = "<div class=\"table\"><table>\n<thead><tr>";
  for (const auto& column : table.columns) html += html_element("th", column.heading, column.numeric ? "number" : "");
  html += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows(); ++row) {
    html += "<tr>";
    for (const auto& column : table.columns) html += html_entry(column, column.entries[row]);
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string html_figures(const std::vector<Figure>& figures) {
  std::string html;
  for (const Figure& figure : figures) {
    html += fmt::format(
        "<figure><img alt=\"{0}\" src=\"{1}\">\n<figcaption>{0} <i>figures/{2}.pdf</i></figcaption></figure>\n",
        html_text(figure.caption), svg_address(figure.svg), figure.name);
  }
  return html.empty() ? "" : "<div class=\"figures\">\n" + html + "</div>\n";
}

std::string html_document(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     html_element("title", title), kPageStyle, body);
}

}  // namespace svmrates
