#include "inspector/views/controls/Banner.h"

#include "inspector/model/text/Strings.h"
#include "inspector/views/controls/Style.h"

#include <QHBoxLayout>
#include <QStyle>

#include <utility>

namespace walkerscope::ui {
namespace {

/// Truncates text for the banner. The tool tip shows the rest.
QString truncatedForBanner(const QString& text, int lines, int characters)
{
    const QString kept = text.section('\n', 0, lines - 1).left(characters);
    return kept.size() < text.size() ? kept + "…" : kept;
}

} // namespace

Banner::Banner(const char* name, QWidget* parent)
    : QFrame(parent), m_title(plainLabel({}, "title")), m_text(plainLabel({})),
      m_offer(button("Accept", "offer", [this] {
          hide();
          std::exchange(m_accept, nullptr)();
      }))
{
    setObjectName(name);
    setProperty("role", "card");
    QToolButton* close = toolButton("✕", "flat");
    close->setAccessibleName("Close the message");
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    for (QLabel* label : {m_title, m_text}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        words->addWidget(label);
    }
    words->addWidget(m_offer, 0, Qt::AlignLeft);
    auto* layout = new QHBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->setContentsMargins(12, 7, 4, 7);
    layout->addLayout(words, 1);
    layout->addWidget(close, 0, Qt::AlignTop);
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(7000);
    connect(&m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    hide();
}

void Banner::placeIn(const QRect& area)
{
    constexpr int margin = 8;
    const int wide = std::clamp(area.width() - 2 * margin, 340, 460);
    const int high = heightForWidth(wide);
    setGeometry(std::max(0, area.center().x() - wide / 2), std::max(0, area.bottom() - high - margin), wide, high);
    raise();
}

void Banner::post(const Notice& message)
{
    m_title->setText(truncatedForBanner(message.title, 1, 200));
    m_title->setVisible(!message.title.isEmpty());
    m_text->setText(truncatedForBanner(message.text, 6, 500));
    m_text->setVisible(!message.text.isEmpty());
    setToolTip(m_text->text() == message.text ? "" : plainToolTip(message.text.left(4000)));
    m_offer->setText(message.offer);
    m_offer->setVisible(!message.offer.isEmpty());
    m_accept = message.accept;
    setProperty("trouble", message.isTrouble);
    style()->polish(this);
    if (message.isTrouble || message.accept || !message.title.isEmpty())
        m_expiry.stop();
    else
        m_expiry.start();
    show();
    updateGeometry();
}

} // namespace walkerscope::ui
