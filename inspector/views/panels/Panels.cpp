#include "inspector/views/panels/Panels.h"

#include "inspector/model/items/FindingItems.h"
#include "inspector/model/items/SceneItems.h"
#include "inspector/model/items/WhyItems.h"
#include "inspector/views/panels/RowView.h"

#include <QScrollBar>

namespace walkerscope::ui {

SearchablePanel::SearchablePanel(const QString& hint)
    : panel(new QWidget), search(new QLineEdit), head(new QVBoxLayout), body(new QVBoxLayout(panel))
{
    search->setObjectName("search");
    search->setPlaceholderText(hint);
    search->setClearButtonEnabled(true);
    search->setFocusPolicy(Qt::ClickFocus);
    // Enter returns the keyboard focus to the window.
    QObject::connect(search, &QLineEdit::returnPressed, search, &QWidget::clearFocus);
    head->setContentsMargins(10, 3, 10, 4);
    head->setSpacing(4);
    head->addWidget(search);
    body->setContentsMargins({});
    body->setSpacing(0);
    body->addLayout(head);
}

QWidget* makeScenePanel(Session& session)
{
    const SearchablePanel parts("Search");
    auto* items = new SceneItems(session);
    auto* view = new RowView(session, *items, RowView::Details::OneLine, "sceneList");
    items->setParent(view);
    view->setUniformItemSizes(true);
    parts.body->addWidget(view);
    QObject::connect(parts.search, &QLineEdit::textChanged, items, &SceneItems::setSearch);
    session.onChange(Session::Playhead | Session::Selection | Session::Findings, items, [items] { items->refresh(); });
    return parts.panel;
}

QWidget* makeFindingsPanel(Session& session)
{
    auto* items = new FindingItems(session);
    auto* view = new RowView(session, *items, RowView::Details::Wrapped, "findingsList");
    items->setParent(view);
    return view;
}

QWidget* makeWhyPanel(Session& session)
{
    auto* items = new WhyItems(session);
    auto* view = new RowView(session, *items, RowView::Details::Wrapped, "whyList");
    items->setParent(view);
    QObject::connect(view, &QListView::doubleClicked, items,
                     [items](const QModelIndex& index) { items->explain(index.row()); });
    // The chain's end stays in view as its effects arrive and as the panel is resized, until the user scrolls.
    const auto end = std::make_shared<int>(-1);
    const auto showEnd = [view, items, end] {
        view->scrollTo(items->index(*end), QAbstractItemView::PositionAtBottom);
    };
    session.onChange(Session::Focus, view, [view, items, end, showEnd] {
        *end = items->rowCount() - 1;
        view->doItemsLayout();
        showEnd();
    });
    QObject::connect(view->verticalScrollBar(), &QScrollBar::rangeChanged, view, showEnd);
    QObject::connect(view->verticalScrollBar(), &QScrollBar::actionTriggered, view, [end] { *end = -1; });
    return view;
}

} // namespace walkerscope::ui
