#pragma once

#include "inspector/analysis/Condition.h"

#include <set>

namespace walkerscope::analysis {

/// Notices a text that a condition asks for and its watch never has, which is most likely mistyped.
class UnseenTexts {
public:
    explicit UnseenTexts(const Condition& condition);

    void lookIn(const EntitySlice& slice);
    /// Reads no further than it must.
    void lookIn(const Recording& recording);
    /// A line for each, with the nearest text that does occur.
    std::vector<std::string> warnings() const;

private:
    struct Wanted {
        FieldInfo field;
        std::string text;
        std::set<std::string> others;
    };

    void collect(const Condition& condition);

    std::vector<Wanted> m_unseen;
};

} // namespace walkerscope::analysis
