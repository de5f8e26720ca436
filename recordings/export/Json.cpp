#include "recordings/export/Json.h"

namespace walkerscope {

Json parseShallowJson(std::string_view text)
{
    // Deeper than any member that we write, and shallow enough that no recursion over the value overflows the stack.
    constexpr int depthLimit = 8;
    constexpr bool allowExceptions = false;
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth < depthLimit; }, allowExceptions);
}

} // namespace walkerscope
