#include "inspector/model/items/EventItems.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/Panels.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QTableView>

namespace walkerscope::ui {
namespace {

class EventsView : public QTableView {
public:
    EventsView(Session& session, EventItems& items) : m_session(session), m_items(items)
    {
        constexpr int eventHeight = 21;
        setObjectName("eventsList");
        setProperty("role", "columns");
        setModel(&items);
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(eventHeight);
        verticalHeader()->setDefaultSectionSize(eventHeight);
        horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        horizontalHeader()->setHighlightSections(false);
        horizontalHeader()->setSectionsClickable(false);
        horizontalHeader()->setSectionsMovable(true);
        horizontalHeader()->setStretchLastSection(true);
        for (const auto& [column, width] : {std::pair(EventItems::TimeColumn, 56),
                                            {EventItems::MachineColumn, 52},
                                            {EventItems::TitleColumn, 200},
                                            {EventItems::EntityColumn, 70},
                                            {EventItems::DetailColumn, 280}})
            setColumnWidth(column, width);
        setShowGrid(false);
        setWordWrap(false);
        setAutoScroll(false);
        setTabKeyNavigation(false);
        setSelectionBehavior(SelectRows);
        setSelectionMode(ExtendedSelection);
        setHorizontalScrollMode(ScrollPerPixel);
        const auto updateHint = addEmptyHint(*this, [&items]() -> QString {
            if (items.worker().isBusy())
                return "Reading the events…";
            return items.isFiltered() ? "No event matches the search and the filters." : "No events are recorded.";
        });
        watchOnScreen(*this, [&items](bool isShown) { items.setWatched(isShown); });
        onChangeWhileShown(session, Session::Playhead, *this, [this] { followPlayhead(); });
        onChangeWhileShown(session, Session::Focus, *this, [this] { selectFocusedEvent(); });
        connect(&items.worker(), &Worker::changed, this, [this, updateHint] {
            updateHint();
            if (m_items.worker().isBusy())
                return;
            followPlayhead();
            if (!selectionModel()->hasSelection())
                selectFocusedEvent();
        });
    }

    void keyboardSearch(const QString&) override {}

protected:
    void mouseReleaseEvent(QMouseEvent* event) override
    {
        QTableView::mouseReleaseEvent(event);
        if (event->button() == Qt::LeftButton && indexAt(event->pos()).isValid())
            focusSelectedEvent();
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->matches(QKeySequence::Copy))
            return copySelection();
        const QModelIndex before = currentIndex();
        QTableView::keyPressEvent(event);
        if (currentIndex().row() == before.row() && event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
            return;
        scrollToRow(currentIndex().row());
        focusSelectedEvent();
    }

    void contextMenuEvent(QContextMenuEvent* event) override
    {
        const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
        if (const QModelIndex index = byMouse ? indexAt(event->pos()) : currentIndex(); index.isValid())
            openContextMenu(m_session, this, {.event = m_items.eventAt(index.row())},
                            byMouse ? event->globalPos()
                                    : viewport()->mapToGlobal(QPoint(24, visualRect(index).bottom())));
    }

    void paintEvent(QPaintEvent* event) override
    {
        QTableView::paintEvent(event);
        if (const int row = currentIndex().row(); showsFocus(*this)) {
            QPainter painter(viewport());
            paintFocusRing(painter, row < 0 ? viewport()->rect()
                                            : QRect(0, rowViewportPosition(row), viewport()->width(), rowHeight(row)));
        }
    }

private:
    /// Does not scroll sideways.
    void scrollToRow(int row) { scrollTo(m_items.index(row, std::max(0, columnAt(0)))); }

    /// Scrolls to the playhead's row, except while the mouse is over the table, where rows must not move.
    void followPlayhead()
    {
        m_items.followPlayhead();
        const int row = m_items.rowAtPlayhead();
        if (std::exchange(m_followed, row) != row && row >= 0 && !underMouse())
            scrollToRow(row);
    }

    void focusSelectedEvent()
    {
        if (const QModelIndexList rows = selectionModel()->selectedRows(); rows.size() == 1)
            m_session.focusOn(m_items.eventAt(rows.front().row()));
    }

    void selectFocusedEvent()
    {
        selectionModel()->setCurrentIndex(m_items.index(m_items.focusedRow(), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }

    /// Copies a line for each selected event, with tabs between its columns.
    void copySelection()
    {
        QModelIndexList rows = selectionModel()->selectedRows();
        std::ranges::sort(rows, {}, &QModelIndex::row);
        QStringList lines;
        for (const QModelIndex& row : rows) {
            QStringList cells;
            for (int column = 0; column < EventItems::ColumnCount; ++column)
                cells.append(row.siblingAtColumn(column).data().toString());
            lines.append(cells.join('\t'));
        }
        copyToClipboard(lines.join('\n'));
    }

    Session& m_session;
    EventItems& m_items;
    int m_followed = -1;
};

QStringList eventKindChoices(const Recording& recording)
{
    QStringList names;
    for (const FieldInfo& field : recording.fields().all()) {
        if (field.type == FieldType::EventCount)
            names.append(qs(field.name));
    }
    names.sort();
    names.removeDuplicates();
    return QStringList{"Kind"} + names;
}

QStringList eventEntityChoices(const Recording& recording)
{
    // Further entities can still be found with the search field.
    constexpr qsizetype mostOffered = 200;
    QStringList names{"Entity"};
    for (auto entity = recording.entities().begin();
         entity != recording.entities().end() && names.size() <= mostOffered; ++entity) {
        if (!entity->isShot)
            names.append(qs(entity->name));
    }
    return names;
}

} // namespace

QWidget* makeEventsPanel(Session& session)
{
    const SearchablePanel parts("Search events", "searchEvents", "Search the events");
    auto* items = new EventItems(session);
    auto* view = new EventsView(session, *items);
    items->setParent(view);
    auto* note = wrappedLabel("Only events near the playhead are listed.");
    note->hide();

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    const auto addBox = [row, &parts](const QString& name, const QString& title, int stretch) {
        QComboBox* box = comboBox(name);
        box->setAccessibleName(title);
        box->view()->setMinimumWidth(180);
        keepSpaceKey(*box);
        addCommand(*parts.panel, name + "Choose", title, [box] { box->showPopup(); });
        row->addWidget(box, stretch);
        return box;
    };
    QComboBox* kinds = addBox("kindFilter", "Filter the events by kind", 7);
    QComboBox* entities = addBox("walkerFilter", "Filter the events by entity", 9);
    QComboBox* machines = addBox("machineFilter", "Filter the events by machine", 10);
    parts.head->addLayout(row);
    parts.head->addWidget(note);
    parts.addView(view, "Events");

    const auto applyFilter = [=, search = parts.search] {
        const auto choice = [](const QComboBox* box) {
            return box->currentIndex() > 0 ? box->currentText().toStdString() : "";
        };
        items->setFilter({search->text(), choice(kinds), choice(entities), choice(machines)});
    };
    QObject::connect(parts.search, &QLineEdit::textChanged, items, applyFilter);
    for (QComboBox* box : {kinds, entities, machines})
        QObject::connect(box, &QComboBox::currentIndexChanged, items, applyFilter);
    QObject::connect(&items->worker(), &Worker::changed, note, [=] { note->setVisible(items->isPartial()); });
    onChangeWhileShown(session, Session::NewRecording | Session::Growth, *view, [=, &session] {
        offerChoices(*kinds, eventKindChoices(session.recording()));
        offerChoices(*entities, eventEntityChoices(session.recording()));
        QStringList names{"Machine"};
        for (const MachineId machine : session.recording().machineOrder())
            names.append(session.nameOf(machine));
        offerChoices(*machines, names);
        applyFilter();
    });
    return parts.panel;
}

} // namespace walkerscope::ui
