#include "inspector/model/NoteEdits.h"
#include "inspector/model/items/FindingItems.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/RowView.h"

namespace walkerscope::ui {
namespace {

void addGroupingChoice(Session& session, const SearchablePanel& parts, FindingItems& items)
{
    struct Choice {
        const char* entry;
        const char* command;
        const char* title;
    };
    // In the order of FindingItems::Grouping.
    constexpr std::array choices{Choice{"By time", "groupFindingsByTime", "List findings by time"},
                                 Choice{"By check", "groupFindingsByCheck", "Group findings by check"},
                                 Choice{"By entity", "groupFindingsByEntity", "Group findings by entity"},
                                 Choice{"By machine", "groupFindingsByMachine", "Group findings by machine"}};
    QComboBox* box = comboBox("findingsGrouping");
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    box->setAccessibleName("Group the findings");
    box->setToolTip(box->accessibleName());
    keepSpaceKey(*box);
    for (const Choice& choice : choices) {
        addCommand(*parts.panel, choice.command, choice.title,
                   [box, index = box->count()] { box->setCurrentIndex(index); });
        box->addItem(choice.entry);
    }
    QObject::connect(box, &QComboBox::currentIndexChanged, &items,
                     [&items](int index) { items.setGrouping(static_cast<FindingItems::Grouping>(index)); });
    parts.searchRow->addWidget(box);
    session.onChange(Session::NewRecording, box, [&session, box] { box->setVisible(!session.source().isMod); });
}

void addFindingButtons(Session& session, QWidget& panel, RowView& view)
{
    QAction* mark = addCommand(panel, "toggleKnown", "Mark the finding as known", [&session] {
        if (const auto finding = session.focusedFinding())
            toggleKnown(session, *finding);
    });
    QPushButton* replay =
        panelButton("Replay", "findingReplay", "compact", [&session] { emit session.commandWanted("replay"); });
    QPushButton* verify =
        panelButton("Verify", "findingVerify", "compact", [&session] { emit session.commandWanted("verify"); });
    QPushButton* known = panelButton("Mark as known", "findingKnown", "compact", [mark] { mark->trigger(); });
    replay->setToolTip("Loop from just before the cause until the difference is plain");
    verify->setToolTip("Check that the bug happens again");
    known->setToolTip("A known finding is dimmed, and still counted");
    view.setButtons({replay, verify, known});
    const auto refresh = [&session, mark, verify, known] {
        const auto& finding = session.focusedFinding();
        const bool isMarked = finding && isKnown(session, *finding);
        mark->setEnabled(finding.has_value());
        mark->setText(isMarked ? "Mark the finding as new" : "Mark the finding as known");
        known->setText(isMarked ? "Mark as new" : "Mark as known");
        verify->setEnabled(finding && finding->severity != analysis::Severity::Note);
    };
    session.onChange(Session::Focus | Session::Marks, &view, refresh);
    refresh();
}

/// Scrolls to the open finding, and makes the arrow keys go on from it.
void showOpenFinding(RowView& view, const FindingItems& items)
{
    const auto row = std::ranges::find(items.rows(), true, &Row::current);
    if (row == items.rows().end())
        return;
    const QModelIndex index = items.index(static_cast<int>(row - items.rows().begin()));
    view.doItemsLayout();
    view.setCurrentIndex(index);
    const bool fits = view.visualRect(index).height() <= view.viewport()->height();
    view.scrollTo(index, fits ? QAbstractItemView::EnsureVisible : QAbstractItemView::PositionAtTop);
}

/// Keeps the keyboard's cursor on the open finding when rows come or go above it.
void keepCursorOnOpenFinding(RowView& view, const FindingItems& items)
{
    const auto follow = [&view, &items, openRow = std::make_shared<int>(-1)] {
        const auto open = std::ranges::find(items.rows(), true, &Row::current);
        if (open == items.rows().end())
            return;
        const auto row = static_cast<int>(open - items.rows().begin());
        if (const int before = std::exchange(*openRow, row); before != row && before == view.currentIndex().row())
            view.setCurrentIndex(items.index(row));
    };
    QObject::connect(&items, &FindingItems::dataChanged, &view, follow);
    QObject::connect(&items, &FindingItems::rowsInserted, &view, follow);
}

} // namespace

QWidget* makeFindingsPanel(Session& session)
{
    const SearchablePanel parts("Filter", "filterFindings", "Filter the findings");
    auto* items = new FindingItems(session);
    auto* view = new RowView(session, *items, RowView::Details::Wrapped, "findingsList");
    items->setParent(view);
    addGroupingChoice(session, parts, *items);
    addFindingButtons(session, *parts.panel, *view);
    keepCursorOnOpenFinding(*view, *items);
    parts.addView(view, "Findings");
    addCommand(*parts.panel, "showIdleChecks", "Show or hide the checks that had nothing to judge",
               [items] { items->toggleIdleChecks(); });
    QObject::connect(parts.search, &QLineEdit::textChanged, items, &FindingItems::setFilter);
    session.onChange(Session::Focus, view, [&session, view, items, filter = parts.search] {
        // A finding that was picked elsewhere must not stay hidden by the filter.
        if (session.focusedFinding() && std::ranges::none_of(items->rows(), &Row::current))
            filter->clear();
        showOpenFinding(*view, *items);
    });
    QObject::connect(&session, &Session::sourceWanted, view, [view, items] {
        if (view->hasFocus())
            showOpenFinding(*view, *items);
    });
    return parts.panel;
}

} // namespace walkerscope::ui
