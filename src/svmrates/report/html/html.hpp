#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/report/tables/reading_tables.hpp"

// The pieces of the page. Each takes plain text, apart from html_document's body, and is empty if it has no content.
namespace svmrates {

std::string html_element(std::string_view tag, std::string_view text, std::string_view css_class = {});
std::string html_list(const std::vector<std::string>& lines);
// Entries of the column "cell" link to #cell-N, and those of "verdict" are coloured.
std::string html_table(const ReadingTable& table);
std::string html_figures(const std::vector<Figure>& figures);
std::string html_document(std::string_view title, std::string_view body);

}  // namespace svmrates
