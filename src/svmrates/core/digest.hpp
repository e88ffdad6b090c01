#pragma once

#include <string>
#include <string_view>

namespace svmrates {

// XXH3-128 of the bytes, as 32 hexadecimal digits.
std::string digest(std::string_view bytes);

}  // namespace svmrates
