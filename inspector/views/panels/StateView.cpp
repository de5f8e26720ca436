#include "inspector/views/panels/StateView.h"

#include "inspector/model/text/FieldText.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace walkerscope::ui {
namespace {

constexpr int stateRowHeight = 21;
constexpr int stateNameIndent = 18;
constexpr int leastNameWidth = 108;
constexpr int leastValueWidth = 64;
constexpr int mostValueWidth = 110;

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
    CellDelegate(const StateItems& items, QObject* parent) : QStyledItemDelegate(parent), m_items(items) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const StateItems::Cell cell = m_items.cellAt(index);
        const QRect& rect = option.rect;
        const bool isHeading = !m_items.fieldAt(index.row());
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(rect, theme.selection);
        if (cell.standing == Standing::Desynced || cell.standing == Standing::Faulty)
            painter->fillRect(rect, mixed(theme.window, theme.warning, 0.18F));
        if (cell.changed)
            painter->fillRect(rect.right() - 2, rect.top() + 4, 2, rect.height() - 8, theme.muted);
        painter->setPen(isHeading ? theme.muted : colourOfStanding(cell.standing, theme));
        if (index.column() > 0) {
            painter->setFont(Theme::font(isHeading ? Theme::Font::Small : Theme::Font::SmallFigures));
            paintValue(*painter, rect.adjusted(0, 0, -5, 0), cell);
            return;
        }
        const QRect inner = rect.adjusted(isHeading ? 10 : stateNameIndent, 0, 0, 0);
        painter->setFont(Theme::font(Theme::Font::Body));
        painter->drawText(inner, Qt::AlignVCenter | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(cell.text, Qt::ElideMiddle, inner.width()));
        if (m_items.isPinned(index.row()))
            painter->fillRect(rect.left() + 9, rect.center().y() - 1, 4, 4, theme.accent);
    }

private:
    /// Where room is short, the unit is left out and a narrower font is used before the value is cut.
    static void paintValue(QPainter& painter, QRect rect, const StateItems::Cell& cell)
    {
        constexpr int flags = Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine;
        const QFont& unitFont = Theme::font(Theme::Font::Small);
        const int unitWidth = cell.unit.isEmpty() ? 0 : QFontMetrics(unitFont).horizontalAdvance(cell.unit);
        const bool hasUnit =
            unitWidth > 0 && painter.fontMetrics().horizontalAdvance(cell.text) + unitWidth <= rect.width();
        if (painter.fontMetrics().horizontalAdvance(cell.text) > rect.width())
            painter.setFont(unitFont);
        painter.drawText(rect.adjusted(0, 0, hasUnit ? -unitWidth : 0, 0), flags,
                         painter.fontMetrics().elidedText(cell.text, Qt::ElideRight, rect.width() + 1));
        if (hasUnit) {
            painter.setFont(unitFont);
            painter.drawText(rect, flags, cell.unit);
        }
    }

    const StateItems& m_items;
};

class MachineHeader : public QHeaderView {
public:
    MachineHeader(Session& session, const StateItems& items)
        : QHeaderView(Qt::Horizontal), m_session(session), m_items(items)
    {
        setFixedHeight(stateRowHeight + 2);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        painter->fillRect(rect, Theme::current().window);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, Theme::current().line);
        painter->setFont(Theme::font(section == 0 ? Theme::Font::Strong : Theme::Font::SmallStrong));
        painter->setPen(model()->headerData(section, Qt::Horizontal, Qt::ForegroundRole).value<QColor>());
        const QRect inner = rect.adjusted(section == 0 ? 10 : 2, 0, -5, 0);
        painter->drawText(inner,
                          Qt::AlignVCenter | Qt::TextSingleLine | (section == 0 ? Qt::AlignLeft : Qt::AlignRight),
                          painter->fontMetrics().elidedText(model()->headerData(section, Qt::Horizontal).toString(),
                                                            Qt::ElideRight, inner.width()));
    }

    void contextMenuEvent(QContextMenuEvent* event) override
    {
        const MachineId machine = m_items.machineAt(logicalIndexAt(event->pos()));
        openContextMenu(m_session, this, {.entity = machine < 0 ? m_items.entity() : noEntity, .machine = machine},
                        event->globalPos());
    }

private:
    Session& m_session;
    const StateItems& m_items;
};

} // namespace

StateView::StateView(Session& session, StateItems& items, const char* name) : m_session(session), m_items(items)
{
    setObjectName(name);
    setHorizontalHeader(new MachineHeader(session, items));
    setModel(&items);
    setItemDelegate(new CellDelegate(items, this));
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(stateRowHeight);
    verticalHeader()->setDefaultSectionSize(stateRowHeight);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragOnly);
    setAutoScroll(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    addEmptyHint(*this, [&items] { return items.emptyText(); });
    measureNames();
    connect(&items, &StateItems::modelReset, this, &StateView::measureNames);
    onChangeWhileShown(session,
                       Session::Playhead | Session::Selection | Session::Findings | Session::Focus | Session::Marks,
                       *this, [&items] { items.refresh(); });
    session.onChange(Session::Selection, this, [this] { bringIntoView(m_session.machine()); });
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (m_items.fieldAt(index.row()))
            m_session.addPlot(m_items.plotOf(index.row()));
    });
}

void StateView::pickValue(const QModelIndex& index)
{
    const FieldInfo* field = index.isValid() ? m_items.fieldAt(index.row()) : nullptr;
    if (field && m_items.entity() == m_session.entity())
        emit m_session.valuePicked(index.column() > 0 ? m_items.machineAt(index.column()) : m_session.machine(),
                                   std::string(field->name));
}

std::vector<int> StateView::selectedFieldRows() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows()) {
        if (m_items.fieldAt(index.row()))
            rows.push_back(index.row());
    }
    std::ranges::sort(rows);
    return rows;
}

void StateView::togglePins()
{
    // Unpinning may remove rows, so the names are read first.
    std::vector<std::string> names;
    for (const int row : selectedFieldRows())
        names.push_back(m_items.fieldAt(row)->name);
    for (const std::string& name : names)
        togglePinnedField(m_session, name);
}

void StateView::plotSelection()
{
    for (const int row : selectedFieldRows())
        m_session.addPlot(m_items.plotOf(row));
}

void StateView::copySelection()
{
    QStringList lines;
    for (const int row : selectedFieldRows()) {
        const FieldInfo& field = *m_items.fieldAt(row);
        lines.append(nameWithValues(m_session, ownerOfField(field, m_items.entity()), field));
    }
    copyToClipboard(lines.join('\n'));
}

void StateView::showField(const std::string& field)
{
    const int row = m_items.rowOf(field);
    if (row < 0)
        return;
    int heading = row;
    while (heading > 0 && m_items.fieldAt(heading))
        --heading;
    executeDelayedItemsLayout();
    selectionModel()->setCurrentIndex(m_items.index(row, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(m_items.index(heading, 0), PositionAtTop);
    scrollTo(m_items.index(row, 0));
}

void StateView::mouseReleaseEvent(QMouseEvent* event)
{
    QTableView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && index.column() > 0)
        pickValue(index);
}

void StateView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        return copySelection();
    const QModelIndex before = currentIndex();
    QTableView::keyPressEvent(event);
    if (currentIndex() != before) {
        scrollTo(currentIndex());
        viewport()->update();
    }
}

void StateView::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = byMouse ? indexAt(event->pos()) : currentIndex();
    openContextMenu(m_session, this, m_items.clickedAt(index),
                    byMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

void StateView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (!showsFocus(*this))
        return;
    QPainter painter(viewport());
    const int row = currentIndex().row();
    paintFocusRing(painter, row < 0 ? viewport()->rect()
                                    : QRect(0, rowViewportPosition(row), viewport()->width(), stateRowHeight));
}

void StateView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    shareWidth();
}

void StateView::bringIntoView(MachineId machine)
{
    for (int column = 2; column < m_items.columnCount(); ++column) {
        if (m_items.machineAt(column) == machine &&
            columnViewportPosition(column) + columnWidth(column) > viewport()->width())
            horizontalHeader()->moveSection(horizontalHeader()->visualIndex(column), 2);
    }
}

void StateView::measureNames()
{
    const QFontMetrics metrics(Theme::font(Theme::Font::Body));
    m_widestName = leastNameWidth;
    for (const QString& name : m_items.names())
        m_widestName = std::max(m_widestName, stateNameIndent + metrics.horizontalAdvance(name) + 2);
    shareWidth();
}

void StateView::shareWidth()
{
    const int machines = model()->columnCount() - 1;
    const int valueWidth =
        std::clamp((viewport()->width() - m_widestName) / std::max(machines, 1), leastValueWidth, mostValueWidth);
    for (int column = 1; column <= machines; ++column)
        setColumnWidth(column, valueWidth);
    setColumnWidth(0, std::max(leastNameWidth, viewport()->width() - machines * valueWidth));
}

} // namespace walkerscope::ui
