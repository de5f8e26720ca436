#include "inspector/model/items/EventItems.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/RowView.h"

#include <QEvent>

namespace walkerscope::ui {
namespace {

/// Fills the box with the entry `all` followed by `names`, and keeps the current choice if it is still listed.
void offer(QComboBox& box, const QString& all, QStringList names)
{
    names.prepend(all);
    if (box.property("names") == names)
        return;
    const QSignalBlocker blocker(box);
    const QString chosen = box.currentText();
    box.setProperty("names", names);
    box.clear();
    box.addItems(names);
    box.setCurrentIndex(std::max<int>(0, names.indexOf(chosen)));
}

class EventsView : public RowView {
public:
    EventsView(Session& session, EventItems& items)
        : RowView(session, items, Details::OneLine, "eventsList"), m_items(items)
    {
        setUniformItemSizes(true);
        session.onChange(Session::Playhead, this, [this] { followPlayhead(); });
        connect(&items.worker(), &Worker::changed, this, [this] { followPlayhead(); });
    }

protected:
    void showEvent(QShowEvent* event) override
    {
        RowView::showEvent(event);
        m_items.setWatched(true);
    }

    void hideEvent(QHideEvent* event) override
    {
        RowView::hideEvent(event);
        m_items.setWatched(false);
    }

private:
    /// Scrolls to the playhead's row, except while the mouse is over the list, where rows must not move.
    void followPlayhead()
    {
        const int row = m_items.rowAtPlayhead();
        if (std::exchange(m_followed, row) != row && row >= 0 && isVisible() && !underMouse())
            scrollTo(m_items.index(row));
    }

    EventItems& m_items;
    int m_followed = -1;
};

} // namespace

QWidget* makeEventsPanel(Session& session)
{
    const SearchablePanel parts("Search events");
    auto* items = new EventItems(session);
    auto* view = new EventsView(session, *items);
    items->setParent(view);
    auto* note = plainLabel("Only events near the playhead are listed.", "muted");
    note->hide();

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    const auto addBox = [row](const char* name, int stretch) {
        QComboBox* box = comboBox(name);
        box->view()->setMinimumWidth(180);
        row->addWidget(box, stretch);
        return box;
    };
    QComboBox* kinds = addBox("kindFilter", 7);
    QComboBox* entities = addBox("walkerFilter", 9);
    QComboBox* machines = addBox("machineFilter", 10);
    parts.head->addLayout(row);
    parts.head->addWidget(note);
    parts.body->addWidget(view);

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
    session.onChange(Session::NewRecording | Session::Growth, items, [=, &session] {
        const Recording& recording = session.recording();
        QStringList names;
        for (const FieldInfo& field : recording.fields().all()) {
            if (field.type == FieldType::EventCount)
                names.append(qs(field.name));
        }
        names.sort();
        names.removeDuplicates();
        offer(*kinds, "Kind", std::exchange(names, {}));
        // Further entities can still be found with the search field.
        constexpr qsizetype mostOffered = 200;
        for (auto entity = recording.entities().begin();
             entity != recording.entities().end() && names.size() < mostOffered; ++entity) {
            if (!entity->isShot)
                names.append(qs(entity->name));
        }
        offer(*entities, "Entity", std::exchange(names, {}));
        for (const MachineId machine : recording.machineOrder())
            names.append(session.nameOf(machine));
        offer(*machines, "Machine", names);
        applyFilter();
    });
    return parts.panel;
}

} // namespace walkerscope::ui
