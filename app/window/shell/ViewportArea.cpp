#include "app/window/shell/ViewportArea.h"

#include "inspector/views/KindViews.h"
#include "inspector/views/cards/DeclaredCard.h"

#include <QEvent>
#include <QLayout>

namespace walkerscope::ui {

namespace {

constexpr int margin = 8;
constexpr int columnWidth = Card::cardWidth + 2 * margin;
/// The width of the viewport, in pixels, that must stay free between two columns of cards.
constexpr int leastOpening = 200;
constexpr int bannerWidth = 460;
constexpr std::size_t corners = 4;

} // namespace

ViewportArea::ViewportArea(Session& session, QMenu* more)
    : m_session(session), m_viewport(new Viewport(session, this)), m_bar(new ViewBar(session, more, this)),
      m_about(new Banner("about", this)), m_notice(new Banner("notice", this))
{
    setMinimumSize(480, 240);
    for (const auto& [name, kind] : KindViewTable::all()) {
        for (const Instrument& instrument : kind.instruments) {
            if (instrument.makeCard)
                addCard(instrument.makeCard(session, this));
        }
    }
    renewCards();
    session.onChange(Session::Selection, this, [this] { renewCards(); });
    connect(&session, &Session::instrumentWanted, this, [this](const std::string& instrument) {
        if (Card* wanted = card(instrument))
            wanted->setFolded(false);
    });
    connect(&session.notices(), &Notices::posted, m_notice, &Banner::post);
    connect(&session.notices(), &Notices::withdrawn, this, [this](const QString& message) {
        if (m_notice->text().endsWith(message))
            m_notice->hide();
    });
    session.onChange(Session::Playhead | Session::Selection | Session::Picture, this, [this] { arrange(); });
    session.onChange(Session::NewRecording, this, [this] {
        if (const auto& bundle = m_session.source().bundle)
            m_about->post({.text = qs(bundle->note), .title = qs(bundle->title)});
        else
            m_about->hide();
        // A live source opens twice: empty, and again with its first frames.
        if (!m_session.source().link || m_session.source().file.empty())
            m_notice->hide();
    });
}

void ViewportArea::addCard(Card* card)
{
    card->stackUnder(m_bar);
    card->setFolded(m_foldedAtFirst.removeAll(card->objectName()) > 0);
    m_cards.push_back(card);
    m_wanted.push_back(card);
    connect(card, &Card::foldingChanged, this, [this, card] { bringForward(card); });
}

void ViewportArea::renewCards()
{
    const std::vector<CardDeclaration>& declared = m_session.header().declarations.cards;
    if (m_declared == declared)
        return;
    for (std::size_t count = m_declared.size(); count > 0; --count, m_cards.pop_back()) {
        if (m_cards.back()->isFolded())
            m_foldedAtFirst.append(m_cards.back()->objectName());
        std::erase(m_wanted, m_cards.back());
        delete m_cards.back();
    }
    m_declared = declared;
    for (const CardDeclaration& card : declared)
        addCard(new DeclaredCard(m_session, card, this));
    // The cards that a game declares open first.
    std::ranges::rotate(m_wanted, m_wanted.end() - std::ssize(declared));
}

QStringList ViewportArea::instruments() const
{
    QStringList names;
    std::ranges::transform(m_cards, std::back_inserter(names), &Card::objectName);
    return names;
}

std::vector<Card*> ViewportArea::cardsInUse() const
{
    std::vector<Card*> cards(m_cards.begin(), m_cards.end() - std::ssize(m_declared));
    std::erase_if(cards, [this](const Card* card) {
        const KindViews& kind = KindViewTable::of(m_session.recording().kindOf(card->entity()));
        return std::ranges::count(kind.instruments, card->instrument(), &Instrument::name) == 0;
    });
    const auto isEmpty = [](const Card* card) { return card->content() == Card::Content::Nothing; };
    const std::size_t registered = cards.size();
    std::ranges::remove_copy_if(std::span(m_cards).last(m_declared.size()), std::back_inserter(cards), isEmpty);
    // If a game's own cards are shown, no corner is kept free for a card that has nothing to show.
    if (cards.size() > registered)
        std::erase_if(cards, isEmpty);
    return cards;
}

QStringList ViewportArea::folded() const
{
    QStringList names;
    for (const Card* card : m_cards) {
        if (card->isFolded())
            names.append(card->objectName());
    }
    return names;
}

void ViewportArea::setFolded(const QStringList& names)
{
    m_foldedAtFirst = names;
    m_foldedAtFirst.removeIf([this](const QString& name) { return card(name.toStdString()) != nullptr; });
    for (Card* card : m_cards) {
        if (card->isFolded() != names.contains(card->objectName()))
            card->setFolded(!card->isFolded());
    }
}

void ViewportArea::bringForward(Card* card)
{
    if (!card->isFolded()) {
        std::erase(m_wanted, card);
        m_wanted.insert(m_wanted.begin(), card);
        m_asked = card;
    }
    arrange();
}

bool ViewportArea::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        arrange();
    return QWidget::event(event);
}

void ViewportArea::fit(const std::vector<Card*>& column, int room)
{
    room -= static_cast<int>(column.size()) * (Card::titleHeight + margin) - margin;
    const int allRoom = room;
    std::vector<Card*> order = m_wanted;
    std::ranges::stable_sort(order, {}, [this](const Card* card) {
        return std::pair(card != m_asked, std::ranges::count(m_active, card) == 0);
    });
    for (Card* card : order) {
        if (std::ranges::count(column, card) == 0)
            continue;
        // A game's own card may be taller than any window, and then leaves out its last rows.
        const int body = std::min(card->bodyHeight(), std::max(allRoom, Card::fullHeight - Card::titleHeight));
        const bool opens = !card->isFolded() && room >= body && card->content() == Card::Content::Full;
        room -= opens ? body : 0;
        card->resize(Card::cardWidth, Card::titleHeight + (opens ? body : 0));
    }
}

void ViewportArea::arrange()
{
    m_viewport->setGeometry(rect());
    const bool split = m_session.view().mode == ViewMode::Split && m_session.shownMachines().size() > 1;
    const std::vector<Card*> cards = cardsInUse();
    std::vector<const Card*> active;
    std::ranges::copy_if(cards, std::back_inserter(active), &Card::isActive);
    if (std::exchange(m_active, active) != active)
        m_asked = nullptr;
    const auto cornerOf = [&cards](const Card* card) { return std::ranges::find(cards, card) - cards.begin(); };
    const bool stacked = split || width() < 2 * columnWidth + leastOpening;
    std::array<std::vector<Card*>, 2> columns;
    for (Card* card : m_cards) {
        card->setVisible(cornerOf(card) < std::ssize(cards) && card->content() != Card::Content::Nothing);
        if (!card->isHidden())
            columns[stacked ? 0 : cornerOf(card) % 2].push_back(card);
    }
    const int taken = columns[0].empty() && columns[1].empty() ? 0 : columnWidth;
    const QRect opening = rect().adjusted(taken, 0, stacked ? 0 : -taken, 0);

    m_bar->setVisible(m_session.machine() >= 0);
    m_bar->layout()->activate();
    const bool barFits = m_bar->width() <= opening.width();
    m_bar->move((barFits ? opening : rect()).center().x() - m_bar->width() / 2, margin);
    const int top = barFits ? margin : m_bar->geometry().bottom() + margin;

    for (std::size_t side = 0; side < columns.size(); ++side) {
        fit(columns[side], height() - margin - top);
        int y = top;
        for (Card* card : columns[side]) {
            const bool below = !stacked && cards.size() <= corners && cornerOf(card) >= 2;
            const int x = side == 0 ? margin : width() - margin - card->width();
            card->move(x, below ? height() - margin - card->height() : y);
            y += card->height() + margin;
        }
    }
    arrangeBanners(opening.adjusted(0, 0, 0, split ? -32 : 0));

    QRegion covered;
    for (const QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child != m_viewport && !child->isHidden())
            covered += child->geometry();
    }
    m_viewport->setCovered(covered, stacked ? opening : rect());
}

void ViewportArea::arrangeBanners(QRect area)
{
    const int wide = std::min(std::clamp(area.width() - 2 * margin, 340, bannerWidth), width() - 2 * margin);
    const int left = std::clamp(area.center().x() - wide / 2, margin, width() - margin - wide);
    int bottom = area.bottom();
    for (Banner* banner : {m_about, m_notice}) {
        if (banner->isHidden())
            continue;
        const int high = banner->heightForWidth(wide);
        bottom -= high + margin;
        banner->setGeometry(left, std::max(0, bottom), wide, high);
    }
}

} // namespace walkerscope::ui
