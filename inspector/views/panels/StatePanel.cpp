#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/StateView.h"

#include <QButtonGroup>

namespace walkerscope::ui {
namespace {

/// What tells the controls and commands of one State panel from those of the other.
struct StateNames {
    QString prefix; ///< The start of its object names.
    QString suffix; ///< The end of its commands' titles.
};

/// Adds the buttons All, Different, Changed and Pinned. Their ids are the values of StateItems::Shown.
QButtonGroup* addShownChoice(const SearchablePanel& parts, StateItems& items, const StateNames& names)
{
    struct Choice {
        const char* label;
        const char* command;
        const char* tip;
    };
    constexpr std::array choices{
        Choice{"All", "Show all values", "Every field"},
        Choice{"Different", "Show only different values",
               "The fields that differ from the server's or the other run's"},
        Choice{"Changed", "Show only changed values", "The fields that changed in this tick"},
        Choice{"Pinned", "Show only pinned values", "The fields that you pinned with a right-click"}};
    auto* group = new QButtonGroup(parts.panel);
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (int id = 0; id < std::ssize(choices); ++id) {
        const Choice& choice = choices[id];
        QPushButton* choose = panelButton(choice.label, names.prefix + choice.label, "choice", [&items, group, id] {
            for (QAbstractButton* each : group->buttons())
                each->setChecked(group->id(each) == id);
            items.setShown(static_cast<StateItems::Shown>(id));
        });
        choose->setMinimumWidth(28);
        choose->setCheckable(true);
        choose->setChecked(id == 0);
        choose->setToolTip(choice.tip);
        group->addButton(choose, id);
        row->addWidget(choose);
        addCommand(*parts.panel, names.prefix + "Show" + choice.label, choice.command + names.suffix,
                   [choose] { choose->click(); });
    }
    // Tab would pass over the buttons of an exclusive group, and the arrow keys belong to the playhead.
    group->setExclusive(false);
    row->addStretch();
    parts.head->addLayout(row);
    return group;
}

/// Adds the second panel's list of entities.
void addEntityChoice(const SearchablePanel& parts, Session& session)
{
    QComboBox* box = comboBox("secondStateEntity");
    box->setAccessibleName("The entity of the second State");
    box->setToolTip("The entity that this panel stays on");
    box->setMaxVisibleItems(20);
    keepSpaceKey(*box);
    parts.searchRow->addWidget(box, 1);
    addCommand(*parts.panel, "secondStateChoose", "Choose the second State's entity", [box] { box->showPopup(); });
    QObject::connect(box, &QComboBox::activated, box, [&session, box](int index) {
        session.edit(Session::Picture, [&](ViewState& view) {
            view.pinned.erase(std::string(secondStatePin));
            if (index > 0)
                view.pinned.emplace(secondStatePin, box->itemText(index).toStdString());
        });
    });
    onChangeWhileShown(session, Session::Selection | Session::Picture, *box, [&session, box] {
        // Any further entity can be pinned from its context menu.
        constexpr qsizetype mostOffered = 200;
        const auto pin = session.view().pinned.find(secondStatePin);
        const EntityInfo* pinned =
            pin == session.view().pinned.end() ? nullptr : session.recording().findEntity(pin->second);
        QStringList names{"The selection"};
        int chosen = 0;
        for (const EntityInfo& entity : session.recording().entities()) {
            chosen = &entity == pinned ? static_cast<int>(names.size()) : chosen;
            if (&entity == pinned || (!entity.isShot && names.size() < mostOffered))
                names.append(qs(entity.name));
        }
        offerChoices(*box, names);
        box->setCurrentIndex(chosen);
    });
}

/// Returns the field that shows the focused finding best; empty if there is none.
std::string fieldOfFinding(const Session& session)
{
    if (const FieldInfo* wrong = session.fault() ? session.fault()->firstWrongField() : nullptr)
        return wrong->name;
    const auto& finding = session.focusedFinding();
    return finding && !finding->fields.empty() ? finding->fields.front() : std::string();
}

void followFindings(Session& session, const SearchablePanel& parts, StateView& view, StateItems& items,
                    QAbstractButton& showAll)
{
    const auto show = [&session, &view, &items, &showAll, search = parts.search] {
        const std::string field = fieldOfFinding(session);
        if (field.empty())
            return;
        items.refresh();
        if (items.rowOf(field) < 0)
            search->clear();
        if (items.rowOf(field) < 0)
            showAll.click();
        view.showField(field);
    };
    // The finding's entity is selected just after it is focused.
    session.onChange(Session::Focus, &view, [&session, &view, show] {
        if (session.focusedFinding())
            QMetaObject::invokeMethod(&view, show, Qt::QueuedConnection);
    });
}

} // namespace

QWidget* makeStatePanel(Session& session, StatePanel which)
{
    const bool isSecond = which == StatePanel::Second;
    const StateNames names = isSecond ? StateNames{"secondState", " in the second State"} : StateNames{"state", ""};
    const SearchablePanel parts("Search fields", names.prefix + "Search", "Search the fields" + names.suffix);
    auto* items = new StateItems(session, isSecond ? secondStatePin : std::string_view());
    auto* view = new StateView(session, *items, isSecond ? "secondStateTable" : "stateTable");
    items->setParent(view);
    if (isSecond)
        addEntityChoice(parts, session);
    const QButtonGroup* choices = addShownChoice(parts, *items, names);
    parts.addView(view, "Values" + names.suffix);
    QObject::connect(parts.search, &QLineEdit::textChanged, items, &StateItems::setSearch);
    addCommand(*parts.panel, names.prefix + "Pin", "Pin or unpin the selected fields" + names.suffix,
               [view] { view->togglePins(); });
    addCommand(*parts.panel, names.prefix + "Plot", "Plot the selected fields" + names.suffix,
               [view] { view->plotSelection(); });
    if (!isSecond) {
        addCommand(*parts.panel, "stateWriter", "Go to the line that wrote the selected value",
                   [view] { view->pickValue(view->currentIndex()); });
        followFindings(session, parts, *view, *items, *choices->button(static_cast<int>(StateItems::Shown::All)));
    }
    return parts.panel;
}

} // namespace walkerscope::ui
