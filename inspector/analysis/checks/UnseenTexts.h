#pragma once

#include "inspector/analysis/evidence/EntitySlice.h"
#include "inspector/analysis/expression/Expression.h"

#include <set>

namespace walkerscope::analysis {

/// Notices a text that a condition asks for and its watch never has, which is most likely mistyped.
class UnseenTexts {
public:
    explicit UnseenTexts(const Expression& condition);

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

    std::vector<Wanted> m_unseen;
};

/// A line for each field that no machine has, and for each kind of event that a real game neither has nor declares.
std::vector<std::string> namesNeverRecorded(const Expression& expression, const Recording& recording);

} // namespace walkerscope::analysis
