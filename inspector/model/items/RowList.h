#pragma once

#include "inspector/analysis/checks/Finding.h"

#include <QAbstractListModel>
#include <QColor>

namespace walkerscope::ui {

struct Row {
    enum Mark { NoMark, Dot, Step, Note, Warning, Error };
    enum Tone { Plain, Heading, Quiet, Trouble };

    QString title;
    QString aside;  ///< At the right of the title.
    QString detail; ///< Under it.
    Mark mark = NoMark;
    QColor colour; ///< Of a dot or step.
    Tone tone = Plain;
    bool current = false; ///< It stands for what the session has selected.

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
    /// What a click on the row does.
    virtual void choose(int row) = 0;

protected:
    /// Tells views no more than they need to keep their place.
    void setRows(std::vector<Row> rows);

private:
    std::vector<Row> m_rows;
};

} // namespace walkerscope::ui
