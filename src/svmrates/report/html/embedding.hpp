#pragma once

#include <string>
#include <string_view>

// How figures and files are held inside the page.
namespace svmrates {

// gnuplot's SVG on one line, with its lines in relative steps of 0.1 pixel, which are short and compress well.
std::string compact_svg(std::string_view svg);

// A data: address, for an attribute in double quotes.
std::string svg_address(std::string_view compact);
std::string base64(std::string_view bytes);
// Raw DEFLATE, in base 64.
std::string deflated(std::string_view bytes);

}  // namespace svmrates
