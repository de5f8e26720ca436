#pragma once

#include "inspector/model/items/Clicked.h"

#include <QAbstractListModel>
#include <QColor>

namespace walkerscope::ui {

struct Row {
    enum Mark { NoMark, Dot, Step, Flag, Folded, Unfolded, Note, Warning, Error };
    enum Tone { Plain, Heading, Quiet, Trouble };
    struct Section {
        QString heading;
        QString text;

        bool operator==(const Section&) const = default;
    };

    QString title;
    QString aside;  ///< Shown to the right of the title.
    QString detail; ///< Shown below the title.
    Mark mark = NoMark;
    QColor colour; ///< The colour of a Dot or Step mark.
    Tone tone = Plain;
    bool current = false; ///< Whether the row shows what is selected in the session.
    QString message{};    ///< Longer text. Unless `showsMessage` is set, only the tool tip and a copy have it.
    bool showsMessage = false;
    bool hasButtons = false;         ///< Whether the view's buttons stand below the message.
    std::vector<Section> sections{}; ///< Shown last, outside the highlight of the current row.

    /// Returns the row's words, without its sections.
    QString text() const;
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
    /// Handles a move to the row with the arrow keys.
    virtual void choose(int row) = 0;
    /// Handles a click on the row, or Enter.
    virtual void activate(int row) { choose(row); }
    virtual Clicked clickedAt(int /*row*/) const { return {}; }

protected:
    /// Replaces the rows. Signals only what changed, so that views keep their scroll position.
    void setRows(std::vector<Row> rows);

private:
    std::vector<Row> m_rows;
};

} // namespace walkerscope::ui
