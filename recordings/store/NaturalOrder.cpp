#include "recordings/store/NaturalOrder.h"

#include <algorithm>
#include <utility>

namespace walkerscope {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

/// Removes the number from the front of the text. Returns its length and digits, which compare correctly at any size.
std::pair<std::size_t, std::string_view> takeNumber(std::string_view& text)
{
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(digits.size());
    return {digits.size(), digits};
}

} // namespace

bool naturallyBefore(std::string_view a, std::string_view b)
{
    std::string_view restOfA = a;
    std::string_view restOfB = b;
    while (!restOfA.empty() && !restOfB.empty()) {
        if (isDigit(restOfA[0]) && isDigit(restOfB[0])) {
            if (const auto order = takeNumber(restOfA) <=> takeNumber(restOfB); order != 0)
                return order < 0;
        } else if (restOfA[0] == restOfB[0]) {
            restOfA.remove_prefix(1);
            restOfB.remove_prefix(1);
        } else {
            break;
        }
    }
    return restOfA == restOfB ? a < b : restOfA < restOfB;
}

} // namespace walkerscope
