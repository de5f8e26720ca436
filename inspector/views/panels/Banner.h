#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace walkerscope::ui {

/// A message over the viewport. It never takes the keys or stops the work.
class Banner : public QFrame {
public:
    struct Message {
        QString text;
        bool isTrouble = false;
        QString title;
        QString offer; ///< A button's text, if there is something to do about it.
        std::function<void()> accept;
    };

    Banner(const char* name, QWidget* parent);

    /// Plain news goes away by itself.
    void post(const Message& message);
    QString text() const { return isHidden() ? QString() : m_title->text() + '\n' + m_text->text(); }

private:
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_offer;
    std::function<void()> m_accept;
    QTimer m_expiry;
};

} // namespace walkerscope::ui
