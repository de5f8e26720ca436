#pragma once

#include "inspector/analysis/evidence/EntitySlice.h"
#include "inspector/analysis/expression/Expression.h"

#include <set>

namespace walkerscope::analysis {

/// Finds text constants that a condition compares a watch with, but that the watch never has. They are likely typos.
class UnseenTexts {
public:
    explicit UnseenTexts(const Expression& condition);

    void lookIn(const EntitySlice& slice);
    /// Searches the recording, and stops as soon as all texts have been seen.
    void lookIn(const Recording& recording);
    /// Returns a warning for each unseen text, with the most similar text that does occur.
    std::vector<std::string> warnings() const;

private:
    struct Wanted {
        FieldInfo field;
        std::string text;
        std::set<std::string> others;
    };

    std::vector<Wanted> m_unseen;
};

/// Returns a warning for each field in the expression that no machine has, and for each event kind that a real game
/// neither records nor declares.
std::vector<std::string> namesNeverRecorded(const Expression& expression, const Recording& recording);

} // namespace walkerscope::analysis
