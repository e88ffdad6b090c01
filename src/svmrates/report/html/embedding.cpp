#include "svmrates/report/html/embedding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <charconv>
#include <cmath>
#include <optional>

namespace svmrates {
namespace {

using Tenths = std::array<long, 2>;  // a point, in tenths of a pixel

// Reads "x,y" off the front.
std::optional<Tenths> take_point(std::string_view& text) {
  Tenths point{};
  for (long& coordinate : point) {
    text.remove_prefix(std::min(text.find_first_not_of(", "), text.size()));
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    coordinate = std::lround(10 * value);
  }
  return point;
}

std::string point_text(long x, long y) {
  return fmt::format("{},{}", static_cast<double>(x) / 10, static_cast<double>(y) / 10);
}

// A path of absolute moves and lines, in relative ones. Any other path stays as it is.
std::string relative_path(const std::string& absolute) {
  std::string path;
  Tenths pen{};
  Tenths start{};
  for (std::string_view rest = absolute; !rest.empty();) {
    const char order = rest.front();
    if (order == ' ' || order == 'M' || order == 'L' || order == 'Z') rest.remove_prefix(1);
    if (order == ' ') continue;
    if (order == 'Z') {
      path += 'z';
      pen = start;
      continue;
    }
    const std::optional<Tenths> point = take_point(rest);
    if (!point) return absolute;
    path += (order == 'M' ? 'm' : 'l') + point_text((*point)[0] - pen[0], (*point)[1] - pen[1]);
    pen = *point;
    if (order == 'M') start = pen;
  }
  return path;
}

std::string rounded_point(const std::string& exact) {
  std::string_view rest = exact;
  const std::optional<Tenths> point = take_point(rest);
  return point ? point_text((*point)[0], (*point)[1]) : exact;
}

// Rewrites what stands between `opening` and `closing`, if the tag has them.
template <class Rewrite>
void rewrite_within(std::string& tag, std::string_view opening, char closing, Rewrite rewrite) {
  const std::size_t found = tag.find(opening);
  if (found == std::string::npos) return;
  const std::size_t begin = found + opening.size();
  const std::size_t length = tag.find(closing, begin) - begin;
  tag.replace(begin, length, rewrite(tag.substr(begin, length)));
}

std::string compact_tag(std::string_view original) {
  std::string tag;
  for (const char letter : original) {
    const bool blank = letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
    if (!blank || !tag.ends_with(' ')) tag += blank ? ' ' : letter == '"' ? '\'' : letter;
  }
  if (tag.find(" id=") != std::string::npos) return tag;  // the shapes of marks are smaller than a pixel
  if (tag.starts_with("<polygon") && tag.ends_with("/>") && tag.find(" points = '") != std::string::npos) {
    rewrite_within(tag, " points = '", '\'', [](const std::string& points) { return "M" + points + "Z"; });
    boost::replace_first(tag, " points = '", " d='");
    boost::replace_first(tag, "<polygon", "<path");
  }
  rewrite_within(tag, " d='", '\'', relative_path);
  rewrite_within(tag, "translate(", ')', rounded_point);
  return tag;
}

}  // namespace

std::string compact_svg(std::string_view svg) {
  std::string compact;
  svg.remove_prefix(std::min(svg.find("<svg"), svg.size()));
  while (!svg.empty()) {
    const bool is_tag = svg.front() == '<';
    const std::size_t length = std::min(is_tag ? svg.find('>') : svg.find('<') - 1, svg.size() - 1) + 1;
    const std::string_view piece = svg.substr(0, length);
    if (is_tag) {
      compact += compact_tag(piece);
    } else {
      std::ranges::copy_if(piece, std::back_inserter(compact), [](char byte) { return byte != '\n' && byte != '\t'; });
    }
    svg.remove_prefix(length);
  }
  return compact;
}

// An image of its own can run no script, and its ids cannot clash with another's.
std::string svg_address(std::string_view compact) {
  std::string address = "data:image/svg+xml,";
  for (const char letter : compact) {
    if (letter == '%' || letter == '#' || letter == '&' || letter == '"') {
      address += fmt::format("%{:02X}", static_cast<int>(letter));
    } else {
      address += letter;
    }
  }
  return address;
}

std::string base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()))
      .append((3 - bytes.size() % 3) % 3, '=');
}

std::string deflated(std::string_view bytes) {
  namespace zlib = boost::beast::zlib;
  zlib::deflate_stream stream;
  std::string packed(zlib::deflate_upper_bound(bytes.size()), '\0');
  zlib::z_params buffers{};
  buffers.next_in = bytes.data();
  buffers.avail_in = bytes.size();
  buffers.next_out = packed.data();
  buffers.avail_out = packed.size();
  boost::system::error_code outcome;
  stream.write(buffers, zlib::Flush::finish, outcome);
  if (outcome != zlib::error::end_of_stream) throw std::runtime_error("a figure could not be compressed");
  packed.resize(buffers.total_out);
  return base64(packed);
}

}  // namespace svmrates
