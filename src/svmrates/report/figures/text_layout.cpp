#include "svmrates/report/figures/text_layout.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>

#include "svmrates/report/escape.hpp"

namespace svmrates {
namespace {

// From the space to the tilde, in hundredths of the font's size.
constexpr std::array<unsigned char, 95> kAsciiWidths{
    32, 41, 46, 84, 64, 96, 78, 28, 40,  40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79,
    61, 79, 70, 64, 62, 74, 69, 99, 69,  62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64,
    64, 28, 28, 58, 28, 98, 64, 62, 64,  64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84};
constexpr int kOtherLetterWidth = 110;

double letter_width(char32_t letter, int font_size) {
  const bool ascii = letter >= U' ' && letter <= U'~';
  return (ascii ? kAsciiWidths.at(letter - U' ') : kOtherLetterWidth) * font_size / 100.0;
}

std::u32string letters_of(std::string_view text) { return boost::locale::conv::utf_to_utf<char32_t>(printable(text)); }

// At least one, unless there is none.
std::size_t letters_that_fit(std::u32string_view letters, double width, int font_size) {
  std::size_t count = 0;
  for (; count < letters.size(); ++count) {
    width -= letter_width(letters[count], font_size);
    if (width < 0 && count > 0) break;
  }
  return count;
}

}  // namespace

double text_width(std::string_view text, int font_size) {
  double width = 0;
  for (const char32_t letter : letters_of(text)) width += letter_width(letter, font_size);
  return width;
}

std::vector<std::string> wrapped_text(std::string_view text, double width, std::size_t most, int font_size) {
  const std::u32string letters = letters_of(text);
  std::vector<std::string> lines;
  for (std::u32string_view rest = letters; !rest.empty() && lines.size() < most;) {
    std::size_t end = letters_that_fit(rest, width, font_size);
    const bool cut = end < rest.size() && lines.size() + 1 == most;
    if (cut) {
      end = letters_that_fit(rest, width - letter_width(U'…', font_size), font_size);
    } else if (const std::size_t space = rest.rfind(U' ', end); end < rest.size() && space > 0) {
      end = std::min(end, space);
    }
    lines.push_back(boost::locale::conv::utf_to_utf<char>(rest.data(), rest.data() + end) + (cut ? "…" : ""));
    rest.remove_prefix(end + (rest.substr(end).starts_with(U' ') ? 1 : 0));
  }
  return lines;
}

}  // namespace svmrates
