#include "inspector/model/items/StateItems.h"
#include "inspector/views/panels/Panels.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

namespace walkerscope::ui {
namespace {

constexpr int lineHeight = 21;
constexpr int nameWidth = 108;
constexpr int leastValueWidth = 64;

QColor colourOfStanding(Standing standing, const Theme& theme)
{
    switch (standing) {
    case Standing::Own: return theme.text;
    case Standing::Same: return theme.muted;
    case Standing::OnItsWay: return theme.accent;
    case Standing::Desynced:
    case Standing::Faulty: return theme.warning;
    case Standing::Unknown: break;
    }
    return theme.faint;
}

class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(const Session& session, const StateItems& items, QObject* parent)
        : QStyledItemDelegate(parent), m_session(session), m_items(items)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const auto [text, standing, changed] = m_items.cellAt(index);
        const bool isName = index.column() == 0;
        const bool isHeading = !m_items.fieldAt(index.row());
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme.selection);
        if (standing == StateItems::Desynced)
            painter->fillRect(option.rect.adjusted(1, 1, -1, -1), withAlpha(theme.warning, 0.2F));
        if (changed)
            painter->fillRect(option.rect.right() - 2, option.rect.top() + 4, 2, option.rect.height() - 8, theme.text);
        painter->setPen(isHeading ? theme.muted : colourOfStanding(standing, theme));
        const auto write = [&, &text = text](Theme::Font font, const QRect& inner, Qt::Alignment side,
                                             Qt::TextElideMode elide) {
            painter->setFont(Theme::font(font));
            painter->drawText(inner, static_cast<int>(side) | Qt::AlignVCenter | Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, elide, inner.width() + 1));
        };
        if (isName)
            write(Theme::Font::Body, option.rect.adjusted(isHeading ? 10 : 18, 0, 0, 0), Qt::AlignLeft,
                  Qt::ElideMiddle);
        else
            write(isHeading ? Theme::Font::Small : Theme::Font::SmallFigures, option.rect.adjusted(0, 0, -5, 0),
                  Qt::AlignRight, Qt::ElideRight);
    }

private:
    const Session& m_session;
    const StateItems& m_items;
};

class MachineHeader : public QHeaderView {
public:
    explicit MachineHeader(const Session& session) : QHeaderView(Qt::Horizontal), m_session(session)
    {
        setFixedHeight(lineHeight + 2);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        painter->fillRect(rect, Theme::current().window);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, Theme::current().line);
        painter->setFont(Theme::font(Theme::Font::SmallStrong));
        painter->setPen(model()->headerData(section, Qt::Horizontal, Qt::ForegroundRole).value<QColor>());
        const QRect inner = rect.adjusted(section == 0 ? 10 : 2, 0, -5, 0);
        painter->drawText(inner,
                          Qt::AlignVCenter | Qt::TextSingleLine | (section == 0 ? Qt::AlignLeft : Qt::AlignRight),
                          painter->fontMetrics().elidedText(model()->headerData(section, Qt::Horizontal).toString(),
                                                            Qt::ElideRight, inner.width()));
    }

private:
    const Session& m_session;
};

class StateView : public QTableView {
public:
    StateView(Session& session, StateItems& items)
    {
        setObjectName("stateTable");
        setHorizontalHeader(new MachineHeader(session));
        setModel(&items);
        setItemDelegate(new CellDelegate(session, items, this));
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(lineHeight);
        verticalHeader()->setDefaultSectionSize(lineHeight);
        setShowGrid(false);
        setSelectionBehavior(SelectRows);
        setSelectionMode(SingleSelection);
        setDragDropMode(DragOnly);
        setAutoScroll(false);
        setHorizontalScrollMode(ScrollPerPixel);
        connect(&items, &StateItems::modelReset, this, [this] { shareWidth(); });
        session.onChange(Session::Selection, this, [&] { bringIntoView(items, session.machine()); });
        session.onChange(Session::Focus, this, [&] {
            if (const auto& finding = session.focusedFinding(); finding && !finding->fields.empty())
                showGroupOf(items, finding->fields.front());
        });
        connect(this, &QTableView::clicked, this, [&](const QModelIndex& index) {
            if (items.fieldAt(index.row()) && index.column() > 0)
                emit session.valuePicked(items.machineAt(index.column()),
                                         std::string(items.fieldAt(index.row())->name));
        });
        connect(this, &QTableView::activated, this, [&](const QModelIndex& index) {
            if (items.fieldAt(index.row()))
                session.addPlot(items.plotOf(index.row()));
        });
    }

    void keyboardSearch(const QString&) override {}

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        QTableView::resizeEvent(event);
        shareWidth();
    }

private:
    /// If the machine's column is out of view, moves it next to the server's, which it is compared with.
    void bringIntoView(const StateItems& items, MachineId machine)
    {
        for (int column = 2; column < items.columnCount(); ++column) {
            if (items.machineAt(column) == machine &&
                columnViewportPosition(column) + columnWidth(column) > viewport()->width())
                horizontalHeader()->moveSection(horizontalHeader()->visualIndex(column), 2);
        }
    }

    void showGroupOf(const StateItems& items, const std::string& field)
    {
        int heading = 0;
        for (int row = 0; row < items.rowCount(); ++row) {
            if (!items.fieldAt(row)) {
                heading = row;
            } else if (items.fieldAt(row)->name == field) {
                selectRow(row);
                scrollTo(items.index(heading, 0), PositionAtTop);
                scrollTo(items.index(row, 0));
            }
        }
    }

    void shareWidth()
    {
        const int machines = model()->columnCount() - 1;
        const int valueWidth =
            std::clamp((viewport()->width() - nameWidth) / std::max(machines, 1), leastValueWidth, 110);
        for (int column = 1; column <= machines; ++column)
            setColumnWidth(column, valueWidth);
        setColumnWidth(0, std::max(nameWidth, viewport()->width() - machines * valueWidth));
    }
};

} // namespace

QWidget* makeStatePanel(Session& session)
{
    const SearchablePanel parts("Search fields");
    auto* items = new StateItems(session);
    auto* view = new StateView(session, *items);
    items->setParent(view);
    parts.body->addWidget(view);
    QObject::connect(parts.search, &QLineEdit::textChanged, items, &StateItems::setSearch);
    return parts.panel;
}

} // namespace walkerscope::ui
