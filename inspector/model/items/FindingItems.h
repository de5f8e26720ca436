#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The findings, then what the user should know before trusting them, the notes, and the checks that judged nothing.
class FindingItems : public RowList {
public:
    /// Past so many, a list helps nobody; the timeline still marks them all.
    static constexpr std::size_t mostListed = 1000;

    explicit FindingItems(Session& session);

    void choose(int row) override;

private:
    void refresh();
    void addFindings(const std::vector<analysis::Finding>& findings, std::vector<Row>& rows) const;
    void addDoubts(std::vector<Row>& rows) const;
    void addIdleChecks(std::vector<Row>& rows);

    Session& m_session;
    int m_foldRow = -1; ///< The line that stands for the checks that do not apply.
    int m_firstNoteRow = 0;
    bool m_unfolded = false;
};

} // namespace walkerscope::ui
