#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The rows of the Findings panel: the findings, warnings about how far to trust them, the notes, and the checks that
/// had nothing to check.
class FindingItems : public RowList {
public:
    /// A longer list would not be useful. The timeline still marks all findings.
    static constexpr std::size_t mostListed = 1000;

    explicit FindingItems(Session& session);

    void choose(int row) override;

private:
    void refresh();
    void addFindings(const std::vector<analysis::Finding>& findings, std::vector<Row>& rows) const;
    void addWarnings(std::vector<Row>& rows) const;
    void addIdleChecks(std::vector<Row>& rows);

    Session& m_session;
    int m_foldRow = -1; ///< The row that expands the checks that do not apply.
    int m_firstNoteRow = 0;
    bool m_unfolded = false;
};

} // namespace walkerscope::ui
