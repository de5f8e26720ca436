#include "inspector/views/panels/Panels.h"

#include "inspector/model/items/SceneItems.h"
#include "inspector/model/items/WhyItems.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/panels/RowView.h"

#include <QScrollBar>

namespace walkerscope::ui {

namespace {

class WhyView : public RowView {
public:
    WhyView(Session& session, WhyItems& items) : RowView(session, items, Details::Wrapped, "whyList"), m_items(items)
    {
        setAccessibleName("Causes and effects");
        connect(this, &QListView::doubleClicked, &items,
                [&items](const QModelIndex& index) { items.explain(index.row()); });
        connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_isScrolled = true; });
        session.onChange(Session::Focus, this, [this] {
            m_isScrolled = false;
            showChain();
        });
    }

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        RowView::resizeEvent(event);
        showChain();
    }

private:
    /// Shortens the causes until all of them fit. If they still do not, the last ones are in view.
    void showChain()
    {
        using enum WhyItems::Brevity;
        const QModelIndex last = m_items.index(m_items.lastCauseRow());
        for (const WhyItems::Brevity brevity : {Full, ReasonsOnly, TitlesOnly}) {
            m_items.setBrevity(brevity);
            doItemsLayout();
            if (rectForIndex(last).bottom() < viewport()->height())
                break;
        }
        if (!m_isScrolled)
            scrollTo(last, PositionAtBottom);
    }

    WhyItems& m_items;
    bool m_isScrolled = false; ///< Whether the user has scrolled since the chain was shown.
};

} // namespace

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
    auto* view = new WhyView(session, *items);
    items->setParent(view);
    addCommand(*view, "copyCauses", "Copy the chain of causes", [items] {
        QStringList lines;
        for (const Row& row : items->rows())
            lines.append(row.text().replace('\n', " · "));
        copyToClipboard(lines.join('\n'));
    });
    return view;
}

} // namespace walkerscope::ui
