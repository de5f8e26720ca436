#include "inspector/views/panels/Panels.h"

#include "inspector/model/items/SceneItems.h"
#include "inspector/model/items/WhyItems.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/panels/RowView.h"

#include <QScrollBar>

namespace walkerscope::ui {

SearchablePanel::SearchablePanel(const QString& hint, const QString& command, const QString& title)
    : panel(new QWidget), search(new QLineEdit), searchRow(new QHBoxLayout), head(new QVBoxLayout),
      body(new QVBoxLayout(panel))
{
    search->setObjectName("search");
    search->setAccessibleName(title);
    search->setPlaceholderText(hint);
    search->setClearButtonEnabled(true);
    addCommand(*panel, command, title, [field = search] {
        field->setFocus();
        field->selectAll();
    });
    searchRow->setSpacing(4);
    searchRow->addWidget(search, 1);
    head->setContentsMargins(10, 3, 10, 4);
    head->setSpacing(4);
    head->addLayout(searchRow);
    body->setContentsMargins({});
    body->setSpacing(0);
    body->addLayout(head);
}

void SearchablePanel::addView(QWidget* view, const QString& accessibleName) const
{
    view->setAccessibleName(accessibleName);
    body->addWidget(view);
    panel->setFocusProxy(view);
    QObject::connect(search, &QLineEdit::returnPressed, view, qOverload<>(&QWidget::setFocus));
}

QWidget* makeScenePanel(Session& session)
{
    const SearchablePanel parts("Search", "searchScene", "Search the scene");
    auto* items = new SceneItems(session);
    auto* view = new RowView(session, *items, RowView::Details::OneLine, "sceneList");
    items->setParent(view);
    view->setUniformItemSizes(true);
    parts.addView(view, "Entities and machines");
    QObject::connect(parts.search, &QLineEdit::textChanged, items, &SceneItems::setSearch);
    onChangeWhileShown(session, Session::Playhead | Session::Selection | Session::Findings, *view,
                       [items] { items->refresh(); });
    return parts.panel;
}

QWidget* makeWhyPanel(Session& session)
{
    auto* items = new WhyItems(session);
    auto* view = new RowView(session, *items, RowView::Details::Wrapped, "whyList");
    items->setParent(view);
    view->setAccessibleName("Causes and effects");
    QObject::connect(view, &QListView::doubleClicked, items,
                     [items](const QModelIndex& index) { items->explain(index.row()); });
    // As much of the chain as fits stays in view while its effects arrive and the panel is resized, until the user
    // scrolls.
    const auto end = std::make_shared<int>(-1);
    const auto showEnd = [view, items, end] {
        view->scrollTo(items->index(*end), QAbstractItemView::PositionAtBottom);
    };
    session.onChange(Session::Focus, view, [view, items, end, showEnd] {
        *end = items->lastCauseRow();
        view->doItemsLayout();
        showEnd();
    });
    QObject::connect(view->verticalScrollBar(), &QScrollBar::rangeChanged, view, showEnd);
    QObject::connect(view->verticalScrollBar(), &QScrollBar::actionTriggered, view, [end] { *end = -1; });
    addCommand(*view, "copyCauses", "Copy the chain of causes", [items] {
        QStringList lines;
        for (const Row& row : items->rows())
            lines.append(row.text().replace('\n', " · "));
        copyToClipboard(lines.join('\n'));
    });
    return view;
}

} // namespace walkerscope::ui
