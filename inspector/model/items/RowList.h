#pragma once

#include "inspector/analysis/checks/Finding.h"

#include <QAbstractListModel>
#include <QColor>

namespace walkerscope::ui {

struct Row {
    enum Mark { NoMark, Dot, Step, Note, Warning, Error };
    enum Tone { Plain, Heading, Quiet, Trouble };

    QString title;
    QString aside;  ///< Shown to the right of the title.
    QString detail; ///< Shown below the title.
    Mark mark = NoMark;
    QColor colour; ///< The colour of a Dot or Step mark.
    Tone tone = Plain;
    bool current = false; ///< Whether the row shows what is selected in the session.

    bool operator==(const Row&) const = default;
};

inline Row::Mark markOf(analysis::Severity severity)
{
    return static_cast<Row::Mark>(Row::Note + static_cast<int>(severity));
}

/// A list that shows some part of the session.
class RowList : public QAbstractListModel {
public:
    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    const std::vector<Row>& rows() const { return m_rows; }
    /// Handles a click on the row.
    virtual void choose(int row) = 0;

protected:
    /// Replaces the rows. Signals only what changed, so that views keep their scroll position.
    void setRows(std::vector<Row> rows);

private:
    std::vector<Row> m_rows;
};

} // namespace walkerscope::ui
