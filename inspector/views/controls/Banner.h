#pragma once

#include "inspector/model/Notices.h"

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace walkerscope::ui {

/// A message shown over a page. It never takes keyboard focus or blocks the user.
class Banner : public QFrame {
public:
    Banner(const char* name, QWidget* parent);

    /// Shows the message. It hides after a while, unless it is a problem or has a title or a button.
    void post(const Notice& message);
    /// Moves it to the bottom of an area of its parent, above all other widgets.
    void placeIn(const QRect& area);
    QString text() const { return isHidden() ? QString() : m_title->text() + '\n' + m_text->text(); }

private:
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_offer;
    std::function<void()> m_accept;
    QTimer m_expiry;
};

} // namespace walkerscope::ui
